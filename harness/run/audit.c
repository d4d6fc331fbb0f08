#include "run/audit.h"

#include "model/stalls.h"
#include "model/statistics.h"
#include "run/interrupt.h"

/* In logs. Between these, the tolerance follows the noise of the short windows. */
static const double LEAST_TOLERANCE = 0.02;
static const double MOST_TOLERANCE = 0.04;
/* A long window lasts this many stalls, so that one more or fewer counts for little. */
static const double STALLS_IN_A_WINDOW = 25;
static const double LONGEST_WINDOW_S = 0.5;

enum {
    /* In a row and on the same side, which a change of the machine's state seldom is. */
    STRIKES = 3,
    MOST_TRIES = 6,
    MOST_DISTURBED_TRIES = 3,
    LEAST_STALLS = 2,
};

/* A size that has not yet been cleared. */
typedef struct {
    int n;
    int strikes; /* negative where long windows were slower */
    int tries;
    int disturbed_tries;
} Suspect;

/* The log of the long window's throughput over the short ones'. */
typedef struct {
    double gap; /* NaN without clean windows of both kinds */
    double variance;
} Finding;

typedef struct {
    int count;
    double seconds;
} Stalls;

static double window_for(double stall_s)
{
    return CLAMP(STALLS_IN_A_WINDOW * stall_s, SF_LONG_WINDOW_S, LONGEST_WINDOW_S);
}

double sf_needed_window_s(const SfExperiment *experiment)
{
    double window_s = 0;
    for (int arm = 0; arm < experiment->arm_count; arm++) {
        double stall_s = sf_series_stalls(experiment->arms[arm].series).mean_s;
        if (stall_s > 0 || experiment->arms[arm].runner->has_threads)
            window_s = fmax(window_s, window_for(stall_s));
    }
    return window_s;
}

double sf_audit_cost_s(const SfExperiment *experiment)
{
    guint sizes = (experiment->suspects ? experiment->suspects : experiment->sizes)->len;
    return sizes * experiment->arm_count * (experiment->warmup_s + SF_LONG_WINDOW_S);
}

static Finding set_against_block(const SfTrial *whole, const SfPoint *point, int32_t block)
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (guint i = point->trials->len; i-- > 0 && sf_trial_at(point, i)->block == block;) {
        const SfTrial *trial = sf_trial_at(point, i);
        double gap = log(whole->operations / whole->seconds * trial->seconds / trial->operations);
        if (trial->disturbance == SF_UNDISTURBED && isfinite(gap)) {
            count++;
            sum += gap;
            squares += sf_square(gap);
        }
    }
    if (count == 0 || whole->disturbance != SF_UNDISTURBED)
        return (Finding){NAN, NAN};
    return (Finding){sum / count,
                     fmax(squares - sf_square(sum) / count, 0) / fmax(count - 1, 1) / count};
}

/* Of two sides only their ratio matters, in which whatever the machine does to both cancels. */
static Finding examine(SfExperiment *experiment, int n, Stalls *stalls, GRand *dice)
{
    SfTrialRequest request = {.n = n,
                              .window_s = SF_LONG_WINDOW_S,
                              .warmup_s = experiment->warmup_s,
                              .block_lot = experiment->block_lot,
                              .round_lot = g_rand_int(dice)};
    Finding both = {0};
    int first = g_rand_int_range(dice, 0, experiment->arm_count);
    for (int turn = 0; turn < experiment->arm_count; turn++) {
        int arm = (first + turn) % experiment->arm_count;
        SfTrial trial;
        if (!sf_experiment_try(experiment, arm, &request, &trial))
            return (Finding){0};
        g_free(trial.workers);
        if (trial.stall_s > LEAST_TOLERANCE * trial.seconds)
            *stalls = (Stalls){stalls->count + 1, stalls->seconds + trial.stall_s};
        Finding own = set_against_block(&trial, sf_series_find(experiment->arms[arm].series, n),
                                        experiment->next_block);
        both = (Finding){both.gap + (arm ? -own.gap : own.gap), both.variance + own.variance};
    }
    return both;
}

/* Returns whether the size is still in doubt. */
static bool weigh(SfExperiment *experiment, Suspect *suspect, Finding finding)
{
    if (isnan(finding.gap)) {
        bool hopeless = ++suspect->disturbed_tries == MOST_DISTURBED_TRIES;
        experiment->unaudited |= hopeless;
        return !hopeless;
    }
    if (fabs(finding.gap) <= fmin(LEAST_TOLERANCE + 2 * sqrt(finding.variance), MOST_TOLERANCE))
        return false;
    int side = finding.gap > 0 ? 1 : -1;
    suspect->strikes = side * suspect->strikes > 0 ? suspect->strikes + side : side;
    return ++suspect->tries < MOST_TRIES;
}

/* Workers that share CPUs have long windows already, and swing too far to be audited. */
static GArray *list_suspects(const SfExperiment *experiment)
{
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    for (guint i = 0; experiment->window_s < SF_LONG_WINDOW_S && i < experiment->sizes->len; i++) {
        Suspect suspect = {.n = g_array_index(experiment->sizes, int, i)};
        if (!sf_series_find(experiment->arms[0].series, suspect.n)->oversubscribed)
            g_array_append_val(suspects, suspect);
    }
    return suspects;
}

double sf_audit(SfExperiment *experiment, GRand *dice)
{
    if (!experiment->suspects)
        experiment->suspects = list_suspects(experiment);
    Stalls stalls = {0};
    bool misjudged = false;
    for (guint i = experiment->suspects->len; !misjudged && i-- > 0;) {
        Suspect *suspect = &g_array_index(experiment->suspects, Suspect, i);
        bool doubtful = weigh(experiment, suspect, examine(experiment, suspect->n, &stalls, dice));
        misjudged = ABS(suspect->strikes) == STRIKES || stalls.count >= LEAST_STALLS;
        if (!doubtful)
            g_array_remove_index(experiment->suspects, i);
    }
    experiment->matured =
        experiment->suspects->len == 0 && !experiment->unaudited && !sf_interrupt_signal();
    return misjudged ? window_for(stalls.seconds / MAX(stalls.count, 1)) : 0;
}
