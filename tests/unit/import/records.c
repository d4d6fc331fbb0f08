#include "import/records.h"
#include "support/check.h"

enum {
    COUNT = 20000
};

TEST(records_sort_by_series_then_size_and_ties_keep_their_order)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autofree SfRecord *records = g_new(SfRecord, COUNT);
    const int series_counts[] = {1, 3, 5000};
    for (size_t kind = 0; kind < 2 * G_N_ELEMENTS(series_counts); kind++) {
        double sum = 0;
        for (guint i = 0; i < COUNT; i++) {
            double n =
                kind % 2 ? g_rand_int_range(dice, 1, 9) : exp(g_rand_double_range(dice, -9, 9));
            records[i] = (SfRecord){
                .n = n, .series = g_rand_int_range(dice, 0, series_counts[kind / 2]), .failure = i};
            sum += i;
        }
        sf_sort_records(records, COUNT);
        sum -= records->failure;
        for (const SfRecord *r = records + 1; r < records + COUNT; r++) {
            assert_true(r->series >= r[-1].series);
            assert_true(r->series > r[-1].series || r->n > r[-1].n ||
                        (r->n == r[-1].n && r->failure > r[-1].failure));
            sum -= r->failure;
        }
        assert_close(sum, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_sort_by_series_then_size_and_ties_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
