/* A few cells of tests/bench/intervals.py. */
#include "scripted.h"

enum {
    RUNS = 1000
};

static const double ALPHA = 0.05;
static const double BETA = 0.002;

typedef struct {
    const double *sizes;
    int repeats;
    double offset; /* shared by a size's repeats */
    double growth; /* the noise goes as this power of N */
} Design;

static SfSeries *simulate(SfResult *result, const Design *design, double beta, GRand *random)
{
    SfSeries *series = sf_result_add_series(result, "simulated");
    for (const double *n = design->sizes; *n > 0; n++) {
        double noise = 0.05 * pow(*n / 32, design->growth);
        double level = sf_usl_speedup(ALPHA, beta, *n) * exp(design->offset * gaussian(random));
        for (int i = 0; i < design->repeats; i++)
            sf_point_add_throughput(sf_series_point(series, *n),
                                    level * exp(noise * gaussian(random)));
    }
    sf_series_analyse(series, NULL);
    return series;
}

static void check_design(const Design *design, GRand *random)
{
    int covered[3] = {0};
    int rising = 0;
    int poor = 0;
    for (int run = 0; run < RUNS; run++) {
        g_autoptr(SfResult) result = sf_result_new();
        const SfFit *fit = &simulate(result, design, BETA, random)->analysis->fit;
        covered[0] += covers(fit->alpha, ALPHA);
        covered[1] += covers(fit->beta, BETA);
        covered[2] += covers(fit->peak_n, sf_usl_peak(ALPHA, BETA));
        const SfAnalysis *amdahl = simulate(result, design, 0, random)->analysis;
        rising += sf_analysis_has_finding(amdahl, "rising-serial-fraction");
        poor += sf_analysis_has_finding(amdahl, "poor-fit");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(covered); i++)
        assert_in_range(covered[i], 920, 995);
    assert_in_range(rising, 0, 50);
    assert_in_range(poor, 0, 50);
}

TEST(intervals_cover_and_false_findings_are_rare)
{
    const double *four = SIZES(1, 4, 16, 32);
    const double *six = SIZES(1, 2, 4, 8, 16, 32);
    const double *ten = SIZES(1, 2, 3, 4, 6, 8, 12, 16, 24, 32);
    const Design designs[] = {{four, 1, 0, 0},  {ten, 1, 0, 0},    {six, 1, 0, 0.5},
                              {ten, 1, 0, 0.5}, {six, 5, 0.05, 0}, {ten, 5, 0, 0.5}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        check_design(&designs[i], random);
}

TEST(measured_intervals_cover_and_are_not_needlessly_wide)
{
    Script script = {.sizes = SIZES(1, 2, 4, 8, 16, 32),
                     .alpha = ALPHA,
                     .beta = BETA,
                     .short_blocks = 10,
                     .window_noise = 0.02,
                     .block_noise = 0.02};
    int covered = 0;
    double half_widths = 0;
    double squares = 0;
    for (guint32 seed = 0; seed < RUNS; seed++) {
        g_autoptr(SfResult) result = sf_result_new();
        SfSeries *series = scripted(result, &script, seed);
        sf_series_analyse(series, NULL);
        SfEstimate beta = series->analysis->fit.beta;
        covered += covers(beta, BETA);
        half_widths += (beta.high - beta.low) / 2;
        squares += pow(beta.value - BETA, 2);
    }
    assert_in_range(covered, 920, 995);
    assert_true(half_widths / RUNS < 1.5 * 1.96 * sqrt(squares / RUNS));
}

TEST(gustafsons_interval_covers)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
        g_autoptr(SfResult) result = sf_result_new();
        SfSeries *series = sf_result_add_series(result, "weak");
        series->weak = true;
        for (int n = 1; n <= 64; n *= 2)
            sf_point_add_throughput(sf_series_point(series, n),
                                    sf_gustafson_speedup(0.2, n) * exp(0.03 * gaussian(random)));
        sf_series_analyse(series, NULL);
        covered += covers(series->analysis->fit.gustafson_serial, 0.2);
    }
    assert_in_range(covered, 920, 995);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_and_false_findings_are_rare),
        cmocka_unit_test(measured_intervals_cover_and_are_not_needlessly_wide),
        cmocka_unit_test(gustafsons_interval_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
