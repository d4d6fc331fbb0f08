#include "measure/audit.h"

#include "model/statistics.h"

/* In logs: the gap that is let pass, and the most doubt with which that can be said. */
static const double TOLERANCE = 0.02;
static const double MOST_ERROR = 0.02;
/* That of a t-test for a gap. It is taken after every try, so it must be strict. */
static const double SURE = 0.99;
/* A long window lasts this many stalls, so that one more or fewer counts for little. */
static const double STALLS_IN_A_WINDOW = 25;
static const double LONGEST_WINDOW_S = 0.5;

enum {
    SHORT_WINDOWS = 5, /* of each side, in one try */
    FEWEST_TO_DIFFER = 3,
    /* More tries cost far less than measuring noisy work in long windows would. */
    MOST_TRIES = 20,
    MOST_DISTURBED_TRIES = 4,
};

typedef enum {
    AGREED,
    DIFFERED,
    DISTURBED,
    UNFINISHED,
} Outcome;

/* Of two sides only their ratio matters, in which whatever the machine does to both cancels. */
typedef struct {
    double level;   /* the log of the throughput, or of NEW's over BASE's; NaN if disturbed */
    double stall_s; /* the longest */
} Reading;

static Reading read_sides(SfExperiment *experiment, const SfTrialRequest *request, GRand *rng)
{
    Reading reading = {0};
    int first = g_rand_int_range(rng, 0, experiment->arm_count);
    for (int turn = 0; turn < experiment->arm_count; turn++) {
        int arm = (first + turn) % experiment->arm_count;
        SfWindow window;
        if (!sf_experiment_try(experiment, arm, request, &window))
            return (Reading){.level = NAN};
        const SfTrial *trial = &window.trial;
        double level = trial->disturbance ? NAN : log(trial->operations / trial->seconds);
        reading.level += arm == experiment->arm_count - 1 ? level : -level;
        reading.stall_s = fmax(reading.stall_s, trial->stall_s);
    }
    return reading;
}

/* Two sides give each other a rest. A series on its own gets one from its other cells. */
static void give_rest(SfExperiment *experiment, SfTrialRequest request)
{
    SfWindow window;
    if (experiment->arm_count > 1)
        return;
    sf_experiment_try(experiment, experiment->arm_count, &request, &window);
    if (!experiment->sizes->len)
        return;
    int smallest = g_array_index(experiment->sizes, int, 0);
    int largest = g_array_index(experiment->sizes, int, experiment->sizes->len - 1);
    request.n = request.n == smallest ? largest : smallest;
    if (smallest < largest)
        sf_experiment_try(experiment, 0, &request, &window);
}

/* The long window's level less the short ones'. */
typedef struct {
    double gap; /* NaN without clean windows of both kinds */
    double variance;
    double stall_s;
} Try;

/* In a new process and at one address, as the rounds of a block would be. */
static Try try_size(SfExperiment *experiment, int n, GRand *rng)
{
    SfTrialRequest request = sf_experiment_request(experiment, rng);
    request.n = n;
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 2 * SHORT_WINDOWS && count < SHORT_WINDOWS; i++) {
        double level = read_sides(experiment, &request, rng).level;
        count += isfinite(level);
        sum += isfinite(level) ? level : 0;
        squares += isfinite(level) ? sf_square(level) : 0;
        give_rest(experiment, request);
    }
    request.window_s = SF_LONG_WINDOW_S;
    Reading whole = read_sides(experiment, &request, rng);
    sf_experiment_end_block(experiment, rng);
    for (int arm = 0; isfinite(whole.level) && arm < experiment->arm_count; arm++)
        experiment->arms[arm].series->method.unbroken_s = SF_LONG_WINDOW_S;
    return (Try){count > 1 ? whole.level - sum / count : NAN,
                 fmax(squares - sf_square(sum) / count, 0) / (count - 1) / count, whole.stall_s};
}

/* By their medians, so that one try during which the machine changed does no harm. */
static bool tries_agree(const Try *tries, int count)
{
    double gaps[MOST_TRIES];
    double variances[MOST_TRIES];
    for (int i = 0; i < count; i++) {
        gaps[i] = tries[i].gap;
        variances[i] = tries[i].variance;
    }
    double gap = sf_median(gaps, count);
    double error = sqrt(sf_median(variances, count) / count);
    double misses[MOST_TRIES];
    for (int i = 0; i < count; i++)
        misses[i] = fabs(gaps[i] - gap);
    /* Large gaps of mixed sign have a small median, and show nothing. */
    error = fmax(error, sf_median(misses, count) / sqrt(count));
    return error <= MOST_ERROR && fabs(gap) <= TOLERANCE + error;
}

static bool tries_differ(const Try *tries, int count)
{
    if (count < FEWEST_TO_DIFFER)
        return false;
    double mean = 0;
    double within = 0;
    double squares = 0;
    for (int i = 0; i < count; i++) {
        mean += tries[i].gap / count;
        within += tries[i].variance / count;
    }
    for (int i = 0; i < count; i++)
        squares += sf_square(tries[i].gap - mean);
    /* A few tries can lie closer together, by luck, than their own windows allow. */
    double error = sqrt(fmax(squares / (count - 1), within) / count);
    return fabs(mean) > fmax(TOLERANCE, sf_student_t(SURE, count - 1) * error);
}

static bool has_time(const SfExperiment *experiment, SfDeadline deadline)
{
    deadline.at_s -= experiment->arm_count * SF_LONG_WINDOW_S;
    return !sf_deadline_passed(deadline);
}

static Outcome audit_size(SfExperiment *experiment, int n, SfDeadline deadline, double *stall_s,
                          GRand *rng)
{
    Try tries[MOST_TRIES];
    for (int count = 0, disturbed = 0; count < MOST_TRIES && !tries_differ(tries, count);) {
        if (!has_time(experiment, deadline))
            return UNFINISHED;
        tries[count] = try_size(experiment, n, rng);
        if (!sf_experiment_is_live(experiment, n))
            return UNFINISHED;
        if (!isfinite(tries[count].gap)) {
            if (++disturbed == MOST_DISTURBED_TRIES + count)
                return DISTURBED;
            continue;
        }
        *stall_s = fmax(*stall_s, tries[count].stall_s);
        if (tries_agree(tries, ++count))
            return AGREED;
    }
    return DIFFERED;
}

static bool has_helpers(const SfExperiment *experiment)
{
    return experiment->arms[0].runner->has_helpers ||
           experiment->arms[experiment->arm_count - 1].runner->has_helpers;
}

/* Workers that share CPUs have long windows already, and swing too far to be audited. */
static bool needs_audit(const SfExperiment *experiment, int n)
{
    const SfPoint *point = sf_series_find(experiment->arms[0].series, n);
    return experiment->window_s < SF_LONG_WINDOW_S && point && !point->oversubscribed;
}

static bool has_failed(const SfExperiment *experiment, int n)
{
    for (guint i = 0; i < experiment->sizes->len; i++)
        if (g_array_index(experiment->sizes, int, i) == n)
            return false;
    return true;
}

void sf_audit(SfExperiment *experiment, SfDeadline deadline, GRand *rng)
{
    g_autoptr(GArray) sizes = g_array_copy(experiment->sizes);
    Outcome worst = AGREED;
    double stall_s = 0;
    for (guint i = sizes->len; worst == AGREED && !has_helpers(experiment) && i-- > 0;) {
        int n = g_array_index(sizes, int, i);
        if (needs_audit(experiment, n))
            worst = audit_size(experiment, n, deadline, &stall_s, rng);
        worst = has_failed(experiment, n) ? AGREED : worst;
    }
    /* Helpers work between the windows too, so short ones are never right. */
    if (has_helpers(experiment))
        worst = DIFFERED;
    if (worst == DIFFERED)
        experiment->long_s =
            CLAMP(STALLS_IN_A_WINDOW * stall_s, SF_LONG_WINDOW_S, LONGEST_WINDOW_S);
    if (worst == UNFINISHED)
        sf_experiment_cut_short(experiment);
    for (int arm = 0; arm < experiment->arm_count; arm++)
        experiment->arms[arm].series->method.audit_disturbed = worst == DISTURBED;
}
