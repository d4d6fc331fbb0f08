#include "model/insight.h"
#include "model/statistics.h"

#include <string.h>

/*
 * In core-to-core latencies, each of which is a write and then a read of one line. Handing over
 * takes a whole one for the lock, and only the read for the data.
 */
static const double HAND_OVER = 1.5;

/* The names are those of <scalefit/workload.h>. Any other is a kind of work. */
static SfCause cause_of(const char *phase)
{
    if (strcmp(phase, "serial") == 0)
        return SF_CAUSE_SERIAL;
    if (strcmp(phase, "lock") == 0 || strcmp(phase, "unlock") == 0)
        return SF_CAUSE_LOCK;
    return strcmp(phase, "barrier") == 0 ? SF_CAUSE_BARRIER : SF_CAUSE_SLOWER;
}

static void add_phase(GArray *phases, const SfPhase *phase)
{
    guint index = 0;
    while (index < phases->len &&
           strcmp(g_array_index(phases, SfPhaseShare, index).name, phase->name) != 0)
        index++;
    if (index == SF_MOST_PHASES)
        return;
    g_array_set_size(phases, MAX(phases->len, index + 1));
    SfPhaseShare *total = &g_array_index(phases, SfPhaseShare, index);
    memcpy(total->name, phase->name, sizeof total->name);
    total->share += phase->seconds;
}

/* Sleep that is part of a wait belongs to that wait. Returns all the seconds. */
static double divide_profile(const SfProfile *profile, double seconds[SF_CAUSES], GArray *phases)
{
    double total_s = 0;
    for (guint i = 0; i < profile->phases->len; i++) {
        const SfPhase *phase = &g_array_index(profile->phases, SfPhase, i);
        SfCause cause = cause_of(phase->name);
        double off_cpu_s = cause == SF_CAUSE_SLOWER ? phase->off_cpu_s : 0;
        seconds[cause] += phase->seconds - off_cpu_s;
        seconds[SF_CAUSE_OFF_CPU] += off_cpu_s;
        total_s += phase->seconds;
        add_phase(phases, phase);
    }
    return total_s;
}

/* Sets each cause's share of the workers' time, and the phases and counters; false without any. */
static bool divide_time(const SfPoint *point, SfEstimate shares[SF_CAUSES], SfExplanation *into)
{
    if (!point->profiles)
        return false;
    g_autoptr(GArray) phases = g_array_new(FALSE, TRUE, sizeof(SfPhaseShare));
    SfBlockMean means[SF_CAUSES] = {0};
    double counts[SF_COUNTERS] = {0};
    double operations = 0;
    double all_s = 0;
    for (guint i = 0; i < point->profiles->len; i++) {
        const SfProfile *profile = &g_array_index(point->profiles, SfProfile, i);
        if (profile->disturbed)
            continue;
        double seconds[SF_CAUSES] = {0};
        double total_s = divide_profile(profile, seconds, phases);
        for (int cause = 0; total_s > 0 && cause < SF_CAUSES; cause++)
            sf_block_mean_add(&means[cause], profile->block, seconds[cause] / total_s, total_s);
        for (int counter = 0; counter < SF_COUNTERS; counter++)
            counts[counter] += profile->counters[counter];
        operations += profile->operations;
        all_s += total_s;
    }
    if (all_s <= 0)
        return false;
    for (int cause = 0; cause < SF_CAUSES; cause++)
        shares[cause] = sf_block_mean(means[cause], SF_CONFIDENCE);
    for (guint i = 0; i < phases->len; i++)
        g_array_index(phases, SfPhaseShare, i).share /= all_s;
    for (int counter = 0; into && counter < SF_COUNTERS; counter++)
        into->per_operation[counter] = counts[counter] / operations;
    if (into)
        into->phases = g_steal_pointer(&phases);
    return true;
}

/* Uses no measured throughput, and assumes waiters that spin. */
static double lock_throughput(double hold_ns, double think_ns, double latency_ns, double n)
{
    /* An empty critical section does not wait for the data. */
    double held_ns = hold_ns + (hold_ns > 0 ? HAND_OVER : 1) * latency_ns;
    return 1e9 * fmin(n / (held_ns + think_ns), 1 / held_ns);
}

/* Round by round, since the latency may have changed during the run. */
static double predict_lock(const SfSeries *series, const SfPoint *point)
{
    const json_t *hold = json_object_get(series->achieved, "hold_ns");
    const json_t *think = json_object_get(series->achieved, "think_ns");
    if (!hold || !think || point->n < 2 || point->oversubscribed ||
        !json_object_get(series->params, "lock") || json_object_get(series->params, "shards") ||
        json_number_value(json_object_get(series->params, "reads")) > 0)
        return NAN;
    double sum = 0;
    for (guint i = 0; i < point->trials->len; i++)
        sum += lock_throughput(json_number_value(hold), json_number_value(think),
                               sf_trial_at(point, i)->latency_ns, point->n);
    return isfinite(sum) ? sum / point->trials->len : NAN;
}

/*
 * If a cause takes a share f of the workers' time, and took f0 at the baseline, then f0 times the
 * efficiency is what the same work would have needed. The rest is lost to it.
 */
void sf_explain_point(const SfSeries *series, const SfPoint *point, SfExplanation *explanation)
{
    const SfPoint *base = sf_point_at(series, 0);
    SfEstimate shares[SF_CAUSES];
    SfEstimate base_shares[SF_CAUSES];
    if (!divide_time(point, shares, explanation))
        return;
    explanation->predicted_throughput = predict_lock(series, point);
    if (point == base || !divide_time(base, base_shares, NULL))
        return;
    SfEstimate efficiency = point->efficiency;
    for (int cause = 0; cause < SF_CAUSES; cause++) {
        SfEstimate own = shares[cause];
        SfEstimate before = base_shares[cause];
        double value = own.value - efficiency.value * before.value;
        double margin =
            hypot(hypot(own.high - own.value, efficiency.value * (before.high - before.value)),
                  before.value * (efficiency.high - efficiency.value));
        explanation->shortfall[cause] = (SfEstimate){value, value - margin, value + margin};
    }
}
