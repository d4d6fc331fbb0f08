/*
 * Default runs, one after another, on a scripted machine that is slow to wake, drifts, moves among
 * three states and loses a little of its own. It prints how often the intervals were right.
 */
#include "measure/precision.h"
#include "model/analyse.h"
#include "model/levels.h"
#include "model/statistics.h"
#include "scripted.h"

enum {
    RUNS = 200,
    STATES = 3,
};

typedef enum {
    SHARED_NOTHING,
    SERIAL,
    SHARING,
    KINDS
} Kind;

static const double SERIAL_FRACTION = 0.2;
static const double LATENCY_NS[STATES] = {32, 45, 220};
static const double SHARING_SPEEDUP[STATES] = {0.22, 0.15, 0.33};

typedef struct {
    double ramp_s;   /* a woken CPU runs at 80% for up to this long, three times in four */
    double own_loss; /* of the second CPU */
    double drift;    /* the standard deviation of that loss, which lasts for about a second */
    double state_s;  /* a state lasts this long on average */
} Traits;

static struct {
    Traits traits;
    GRand *rng;
    double drift;
    int state;
    double placement; /* what the cores of this spell do to shared lines */
} machine;

static void advance(double seconds)
{
    scripted_clock_s += seconds;
    double kept = exp(-seconds);
    machine.drift = machine.drift * kept +
                    machine.traits.drift * sqrt(1 - kept * kept) * scripted_normal(machine.rng);
    if (g_rand_double(machine.rng) < seconds / machine.traits.state_s) {
        machine.state = g_rand_int_range(machine.rng, 0, STATES);
        machine.placement = 0.03 * scripted_normal(machine.rng);
    }
}

static double draw_ramp_s(void)
{
    return g_rand_double(machine.rng) < 0.25
               ? 0
               : machine.traits.ramp_s * g_rand_double_range(machine.rng, 0.2, 1);
}

static void sample_wake(G_GNUC_UNUSED void *context, G_GNUC_UNUSED int cpu, double rest_s,
                        double length_s, GArray *slices_s)
{
    double ramp_s = draw_ramp_s();
    double done_s = 0;
    while (done_s < length_s) {
        double slice_s = 20e-6 / (done_s < ramp_s ? 0.8 : 1);
        slice_s *=
            g_rand_double(machine.rng) < 0.02 ? 1.5 : 1 + 0.002 * scripted_normal(machine.rng);
        g_array_append_val(slices_s, slice_s);
        done_s += slice_s;
    }
    advance(rest_s + length_s);
}

typedef struct {
    SfRunner runner;
    Kind kind;
    double fraction;
} Workload;

static bool run_trial(SfRunner *runner, const SfTrialRequest *request, SfWindow *window,
                      G_GNUC_UNUSED GError **error)
{
    const Workload *workload = (Workload *)runner;
    double slow_s = CLAMP(draw_ramp_s() - request->warmup_s, 0, request->window_s);
    double second =
        (1 - 0.2 * slow_s / request->window_s) * (1 - machine.traits.own_loss + machine.drift);
    double speedups[] = {[SHARED_NOTHING] = 1 + second,
                         [SERIAL] =
                             1 / (workload->fraction + (1 - workload->fraction) / (2 * second)),
                         [SHARING] = SHARING_SPEEDUP[machine.state] *
                                     exp(machine.placement + 0.07 * scripted_normal(machine.rng))};
    double rate = 1e6 * (request->n == 1 ? 1 : speedups[workload->kind]) *
                  exp(0.005 * scripted_normal(machine.rng));
    window->trial = (SfTrial){.operations = rate * request->window_s,
                              .seconds = request->window_s,
                              .latency_ns = (float)(LATENCY_NS[machine.state] *
                                                    exp(0.04 * scripted_normal(machine.rng)))};
    advance(request->warmup_s + request->window_s);
    return true;
}

static SfResult *run_once(void)
{
    SfResult *result = sf_result_new();
    SfWake wake = {.sample = sample_wake};
    Workload workloads[KINDS];
    Workload controls[KINDS];
    SfExperiment experiments[KINDS];
    for (Kind kind = 0; kind < KINDS; kind++) {
        SfRunner runner = {.trial = run_trial, .steady = true};
        workloads[kind] = (Workload){runner, kind, SERIAL_FRACTION};
        controls[kind] = (Workload){runner, kind == SERIAL ? SERIAL : SHARED_NOTHING, 0};
        SfSeries *series = sf_result_add_series(result, "scripted");
        series->state_bound = kind == SHARING;
        sf_series_point(series, 1);
        sf_series_point(series, 2);
        experiments[kind] =
            (SfExperiment){.arms = {{.runner = &workloads[kind].runner, .series = series}},
                           .arm_count = 1,
                           .control = &controls[kind].runner,
                           .wake = &wake};
    }
    SfSweep sweep = {.seed = g_rand_int(machine.rng),
                     .budget_s = 3.5,
                     .is_settled = sf_is_precise,
                     .settled_context = &(double){0.005},
                     .settle_together = true,
                     .now_s = scripted_now_s};
    assert_true(sf_sweep(&sweep, experiments, KINDS, NULL));
    sf_result_analyse(result, NULL);
    return result;
}

static GPtrArray *run_many(Traits traits, int runs)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(7);
    machine.traits = traits;
    machine.rng = rng;
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)sf_result_free);
    for (int i = 0; i < runs; i++)
        g_ptr_array_add(results, run_once());
    return results;
}

static const SfPoint *pair_of(const GPtrArray *results, guint run, Kind kind)
{
    return sf_point_at(sf_series_at(results->pdata[run], kind), 1);
}

typedef struct {
    double median;
    double held;       /* the share of the intervals that hold the truth, or else the median */
    double half_width; /* the median */
} Tally;

static Tally tally(const char *name, const GArray *estimates, double truth)
{
    guint count = estimates->len;
    g_autofree double *values = g_new(double, count);
    g_autofree double *widths = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        SfEstimate estimate = g_array_index(estimates, SfEstimate, i);
        values[i] = estimate.value;
        widths[i] = (estimate.high - estimate.low) / 2 / estimate.value;
    }
    Tally sum = {sf_median(values, count), 0, sf_median(widths, count)};
    truth = isnan(truth) ? sum.median : truth;
    for (guint i = 0; i < count; i++) {
        SfEstimate estimate = g_array_index(estimates, SfEstimate, i);
        sum.held += (double)(estimate.low <= truth && truth <= estimate.high) / count;
    }
    print_message("%-22s median %.4f, held by %.0f%% of %u, at ±%.2f%%\n", name, sum.median,
                  100 * sum.held, count, 100 * sum.half_width);
    return sum;
}

static Tally tally_points(const char *name, const GPtrArray *results, Kind kind, size_t member,
                          double truth)
{
    g_autoptr(GArray) estimates = g_array_new(FALSE, FALSE, sizeof(SfEstimate));
    for (guint i = 0; i < results->len; i++)
        g_array_append_vals(estimates, (const char *)pair_of(results, i, kind) + member, 1);
    return tally(name, estimates, truth);
}

static bool is_near(double latency_ns, int state)
{
    return fabs(log(latency_ns / LATENCY_NS[state])) < 0.1;
}

/* The speed-ups that were reported for a state. Even a brief one has an interval. */
static GArray *list_in_state(const GPtrArray *results, int state)
{
    GArray *estimates = g_array_new(FALSE, FALSE, sizeof(SfEstimate));
    for (guint i = 0; i < results->len; i++) {
        const GArray *states = sf_series_at(results->pdata[i], SHARING)->analysis->states;
        const SfPoint *point = pair_of(results, i, SHARING);
        if (!states->len && is_near(sf_point_probed_ns(point), state))
            g_array_append_val(estimates, point->speedup);
        for (guint s = 0; s < states->len; s++) {
            const SfState *found = &g_array_index(states, SfState, s);
            SfEstimate speedup = g_array_index(found->speedup, SfEstimate, 1);
            if (is_near(found->latency_ns, state)) {
                assert_false(isnan(speedup.low));
                g_array_append_val(estimates, speedup);
            }
        }
    }
    return estimates;
}

TEST(intervals_hold_what_other_runs_find)
{
    g_autoptr(GPtrArray) results =
        run_many((Traits){.ramp_s = 0.0015, .own_loss = 0.02, .drift = 0.006, .state_s = 2}, RUNS);
    for (Kind kind = SHARED_NOTHING; kind <= SERIAL; kind++) {
        Tally speedups = tally_points(kind ? "serial" : "shared-nothing", results, kind,
                                      offsetof(SfPoint, speedup), NAN);
        assert_true(speedups.held >= 0.9);
        assert_true(speedups.half_width <= 0.015);
    }
    for (int i = 0; i < STATES; i++) {
        g_autoptr(GArray) estimates = list_in_state(results, i);
        g_autofree char *name = g_strdup_printf("sharing at %.0f ns", LATENCY_NS[i]);
        Tally speedups = tally(name, estimates, NAN);
        assert_true(estimates->len > RUNS / 4 && speedups.held >= 0.85);
        assert_close(speedups.median / SHARING_SPEEDUP[i], 1, 0.02);
    }
    Tally net = tally_points("net serial fraction", results, SERIAL,
                             offsetof(SfPoint, net_serial_fraction), SERIAL_FRACTION);
    assert_close(net.median, SERIAL_FRACTION, 0.002);
    assert_true(net.held >= 0.9);
    assert_close(tally_points("machine efficiency", results, SERIAL,
                              offsetof(SfPoint, machine_efficiency), 0.98)
                     .median,
                 0.98, 0.002);
}

TEST(the_warm_up_follows_the_machine)
{
    const double ramps_s[] = {0, 0.001, 0.015};
    for (size_t i = 0; i < G_N_ELEMENTS(ramps_s); i++) {
        g_autoptr(GPtrArray) results = run_many((Traits){.ramp_s = ramps_s[i], .state_s = 1e9}, 21);
        double wakes_s[21];
        for (guint run = 0; run < results->len; run++)
            wakes_s[run] = sf_series_at(results->pdata[run], SERIAL)->method.wake_s;
        assert_close(sf_median(wakes_s, results->len), 1.25 * ramps_s[i],
                     0.25 * ramps_s[i] + 0.0003);
        Tally implied = tally_points("serial fraction", results, SERIAL,
                                     offsetof(SfPoint, serial_fraction), SERIAL_FRACTION);
        assert_close(implied.median, SERIAL_FRACTION, 0.002);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_hold_what_other_runs_find),
        cmocka_unit_test(the_warm_up_follows_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
