/* Series with known curves and seeded noise. */
#pragma once

#include "model/analyse.h"
#include "model/laws.h"
#include "support/check.h"

#define WINDOW_S 0.002

/* A run as the harness would record it. Noise is the standard deviation of a log. */
typedef struct {
    const double *sizes; /* ends with 0 */
    double alpha;
    double beta;
    int short_blocks; /* of 4 rounds */
    int long_blocks;  /* of 60 */
    double window_noise;
    double block_noise;  /* an offset that each process keeps at each size */
    double stall_chance; /* that a window does a fifth of its work */
} Script;

#define SIZES(...) ((const double[]){__VA_ARGS__, 0})

static inline double gaussian(GRand *random)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

static inline void add_window(SfPoint *point, int block, int round, double throughput)
{
    SfTrial trial = {.operations = throughput * WINDOW_S,
                     .seconds = WINDOW_S,
                     .round = round,
                     .block = block,
                     .latency_ns = NAN};
    g_array_append_val(point->trials, trial);
}

static inline void script_point(SfPoint *point, const Script *script, GRand *random)
{
    double truth = 1e6 * sf_usl_speedup(script->alpha, script->beta, point->n);
    int round = 0;
    for (int block = 0; block < script->short_blocks + script->long_blocks; block++) {
        double offset = script->block_noise * gaussian(random);
        for (int end = round + (block < script->short_blocks ? 4 : 60); round < end; round++) {
            double stall = g_rand_double(random) < script->stall_chance ? 0.2 : 1;
            add_window(point, block, round,
                       truth * stall * exp(offset + script->window_noise * gaussian(random)));
        }
    }
}

static inline SfSeries *scripted(SfResult *result, const Script *script, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    SfSeries *series = sf_result_add_series(result, "scripted");
    for (const double *n = script->sizes; *n > 0; n++)
        script_point(sf_series_point(series, *n), script, random);
    return series;
}

/* An analysed series with one value a size. */
static inline SfSeries *table_of(SfResult *result, const double *sizes, const double *throughputs,
                                 size_t count)
{
    SfSeries *series = sf_result_add_series(result, "table");
    for (size_t i = 0; i < count; i++)
        sf_point_add_throughput(sf_series_point(series, sizes[i]), throughputs[i]);
    sf_series_analyse(series, NULL);
    return series;
}

#define table(result, sizes, values) table_of(result, sizes, values, G_N_ELEMENTS(values))
#define VALUES(...) ((const double[]){__VA_ARGS__})

static inline bool covers(SfEstimate estimate, double truth)
{
    return estimate.low <= truth && truth <= estimate.high;
}

/* The message of the finding, or "" if there is none. */
static inline const char *finding(const SfSeries *series, const char *code)
{
    const GArray *findings = series->analysis->findings;
    for (guint i = 0; i < findings->len; i++)
        if (g_str_equal(g_array_index(findings, SfFinding, i).code, code))
            return g_array_index(findings, SfFinding, i).message;
    return "";
}

#define assert_finds(series, code) assert_true(sf_analysis_has_finding((series)->analysis, code))
#define assert_omits(series, code) assert_string_equal(finding(series, code), "")
