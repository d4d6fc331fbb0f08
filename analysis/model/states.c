#include "model/states.h"

#include "model/levels.h"
#include "model/summary.h"

/* In the log of a figure. */
static const double NOTABLE = 0.03;
static const double TOO_LARGE_TO_DISMISS = 0.15;
static const double FEWEST_OWN_BLOCKS = 3;

/* The point's throughput in that state, or with `base` its speed-up. */
static SfRate rate_in(const SfLevel *level, const SfPoint *point, const SfPoint *base)
{
    SfTrialFilter filter = {sf_level_holds, level};
    return base ? sf_rate_ratio(point, base, &filter) : sf_rate(point, &filter);
}

/* A state of a block or two cannot show how blocks scatter, so it borrows the commonest's. */
static SfRate state_rate(const SfLevel *level, const SfLevel *commonest, const SfPoint *point,
                         const SfPoint *base)
{
    SfRate rate = rate_in(level, point, base);
    double blocks = rate.df + 1;
    if (blocks >= FEWEST_OWN_BLOCKS || isnan(rate.value))
        return rate;
    SfRate usual = rate_in(commonest, point, base);
    if (usual.df <= rate.df)
        return rate;
    rate.block_deviation = fmax(rate.block_deviation, usual.block_deviation);
    rate.error = fmax(rate.error, rate.block_deviation / sqrt(blocks));
    rate.df = usual.df;
    return rate;
}

static SfState describe_state(const SfLevel *level, const SfLevel *commonest,
                              const SfSeries *series, const SfPoint *base)
{
    SfState state = {level->latency_ns, level->share, g_array_new(FALSE, FALSE, sizeof(SfEstimate)),
                     g_array_new(FALSE, FALSE, sizeof(SfEstimate))};
    for (guint i = 0; i < series->points->len; i++) {
        const SfPoint *point = sf_point_at(series, i);
        SfEstimate throughput =
            sf_point_estimate(series, point, state_rate(level, commonest, point, NULL));
        SfEstimate speedup =
            point == base
                ? base->speedup
                : sf_point_estimate(series, point, state_rate(level, commonest, point, base));
        g_array_append_val(state.throughput, throughput);
        g_array_append_val(state.speedup, speedup);
    }
    return state;
}

void sf_find_states(const SfSeries *series, const SfPoint *base, GArray *states)
{
    g_autoptr(GArray) levels = sf_find_levels(base);
    const SfLevel *all = (const SfLevel *)(void *)levels->data;
    guint commonest = 0;
    for (guint i = 1; i < levels->len; i++)
        commonest = all[i].share > all[commonest].share ? i : commonest;
    for (guint i = 0; levels->len > 1 && i < levels->len; i++) {
        SfState state = describe_state(&all[i], &all[commonest], series, base);
        g_array_append_val(states, state);
    }
}

/* `effect` if the two figures differ, with the log of their ratio in `gap`. */
static SfStateEffect differ(const GArray *one, const GArray *other, guint point,
                            SfStateEffect effect, double *gap)
{
    SfEstimate a = g_array_index(one, SfEstimate, point);
    SfEstimate b = g_array_index(other, SfEstimate, point);
    *gap = fabs(log(a.value / b.value));
    double margins = log(a.high / a.value) + log(b.high / b.value);
    if (!(*gap > NOTABLE))
        return SF_STATES_AGREE;
    if (*gap > margins)
        return effect;
    return isnan(margins) || *gap > TOO_LARGE_TO_DISMISS ? SF_STATES_UNCLEAR : SF_STATES_AGREE;
}

SfStateContrast sf_contrast_states(const SfSeries *series, const GArray *states)
{
    SfStateContrast strongest = {SF_STATES_AGREE, 0, NULL, NULL};
    double widest = 0;
    for (guint i = 0; i < states->len * states->len; i++) {
        const SfState *one = &g_array_index(states, SfState, i / states->len);
        const SfState *other = &g_array_index(states, SfState, i % states->len);
        for (guint point = 0; one < other && point < series->points->len; point++) {
            double gap = 0;
            SfStateEffect effect =
                differ(one->speedup, other->speedup, point, SF_STATES_SPEEDUP_DIFFERS, &gap);
            if (effect != SF_STATES_SPEEDUP_DIFFERS) {
                SfStateEffect on_throughput = differ(one->throughput, other->throughput, point,
                                                     SF_STATES_THROUGHPUT_DIFFERS, &gap);
                effect = MAX(effect, on_throughput);
            }
            if (effect > strongest.effect || (effect == strongest.effect && gap > widest)) {
                strongest = (SfStateContrast){effect, point, one, other};
                widest = gap;
            }
        }
    }
    return strongest;
}
