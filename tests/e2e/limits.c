/* A limit that nothing could break is refused, since it would always pass. */
#include "support/program.h"

#define TOO_FEW "at a size of 2 or more"

TEST(a_limit_on_shares_needs_two_workers)
{
    const char *const limits[] = {"--min-share 99%", "--min-fairness 0.99"};
    expect(0, "scalefit run mutex -t 1 --budget 50ms -o one.json");
    write_file("table.csv", "n,tps\n1,10\n2,19\n");
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        expect_refusal(TOO_FEW, "scalefit run mutex -t 1 %s", limits[i]);
        expect_refusal(TOO_FEW, "scalefit compare mutex mutex -t 1 %s", limits[i]);
        expect_refusal(TOO_FEW, "scalefit compare one.json one.json %s", limits[i]);
        assert_contains(expect(2, "scalefit compare table.csv table.csv %s", limits[i])->err,
                        TOO_FEW);
        expect(0, "scalefit run mutex -t 1,2 --plan --topology pu:2 %s", limits[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_on_shares_needs_two_workers),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
