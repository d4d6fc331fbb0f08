#include "measure/endurance.h"

#include "model/statistics.h"
#include "worker/pace.h"

#include <float.h>

/* NEW runs longest. BASE runs a fifth as long, unless either gives cause for more. */
static const double LENGTH_S = 1.8;
static const double BRIEF_SHARE = 0.2;
static const double WINDOW_S = 0.03;
/* A change, in logs, and a share of the time in pauses, that could sway a verdict. */
static const double NOTABLE = 0.015;
static const double NOISE_LEVELS = 3;
/* A change this large, which a new process does not show, is not looked for twice. */
static const double BEYOND_DOUBT = 0.15;
static const double LAPSES_IN_A_WINDOW = 3;
/* The machine has slow spells too. A side's own must cost so many times what the other's do. */
static const double OWN_SPELLS = 2;

/* With the ten pairs that every size gets, so many runs meet a one-in-50 event 19 times in 20. */
static const double ENOUGH_RUNS = 130;
static const double RUNS_S = 2.4;
static const double SLOW_RUN = 1.5; /* times the usual */
static const double SLOW_RUNS_TO_MEET = 6;

enum {
    FEWEST_WINDOWS = 4,
    FEWEST_SPELLS = 3,
    MOST_TRIES = 2,
};

typedef struct {
    SfExperiment *experiment;
    int n;
    double window_s;
    int group; /* so many windows give a level */
    int skip;  /* so many pass before the age at which rounds are timed */
    GRand *rng;
} Test;

/* Pauses or slow spells. */
typedef struct {
    double count;
    double lost; /* as a share of the time */
} Lapses;

typedef struct {
    double seconds;
    double trend;     /* the log of the last level over the first; 0 if that is within the noise */
    double tolerance; /* of the trend */
    double settled_s; /* from when it stays at its last level */
    Lapses pauses;
    Lapses spells;
} Course;

/* The log of each window's throughput, in a new process. Returns false if that failed. */
static bool run_new(Test test, int arm, int count, SfWindow *windows, double *levels)
{
    SfTrialRequest request = sf_experiment_request(test.experiment, test.rng);
    request.n = test.n;
    request.warmup_s = fmin(request.warmup_s, test.window_s);
    request.window_s = test.window_s;
    request.windows = count;
    /* The same addresses every time, since they can sway the figure more than age does. */
    request.block_seed = request.round_seed = 0;
    bool ran = sf_experiment_try(test.experiment, arm, &request, windows);
    sf_experiment_end_block(test.experiment, test.rng);
    for (int i = 0; ran && i < count; i++)
        levels[i] = log(fmax(windows[i].trial.operations, DBL_MIN) / windows[i].trial.seconds);
    return ran;
}

static double median_of(const double *values, int count)
{
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);
    return sf_median(copy, count);
}

/* Of the windows that other work left alone, if there are any. */
static double level_of(const SfWindow *windows, const double *levels, int first, int count)
{
    double clean[SF_MOST_WINDOWS];
    int kept = 0;
    for (int i = first; i < first + count; i++)
        if (!windows[i].trial.disturbance)
            clean[kept++] = levels[i];
    return kept ? sf_median(clean, kept) : median_of(levels + first, count);
}

/* A worker that an unfair lock keeps waiting pauses too, but then the others make up for it. */
static void find_pauses(Course *course, const SfWindow *windows, const double *levels, int count,
                        int n)
{
    double pauses_s[SF_MOST_WINDOWS];
    for (int i = 0; i < count; i++)
        pauses_s[i] = windows[i].pause_s;
    double usual_s = median_of(pauses_s, count);
    double usual_level = median_of(levels, count);
    for (int i = 0; i < count; i++) {
        double excess = (pauses_s[i] - usual_s) / windows[i].trial.seconds;
        if (excess > NOTABLE && -expm1(levels[i] - usual_level) > fmin(excess, 1.0 / n) / 2) {
            course->pauses.lost += (pauses_s[i] - usual_s) / course->seconds;
            course->pauses.count++;
        }
    }
}

/* A spell starts well below the usual level and lasts until most of the way back. */
static void find_spells(Course *course, const SfWindow *windows, const double *levels, int count,
                        double usual)
{
    Lapses spells = {0};
    bool slow = false;
    for (int i = 0; i < count; i++) {
        if (windows[i].trial.disturbance)
            continue;
        bool was_slow = slow;
        slow = usual - levels[i] > course->tolerance / (was_slow ? NOISE_LEVELS : 1);
        spells.count += slow && !was_slow;
        if (slow)
            spells.lost -= expm1(levels[i] - usual) * windows[i].trial.seconds / course->seconds;
    }
    course->spells = spells;
}

static bool recur(Lapses spells)
{
    return spells.count >= FEWEST_SPELLS && spells.lost > NOTABLE;
}

/* The machine may have changed meanwhile. If so, a new process is now like the old one. */
static double confirm_trend(Test test, int arm, double trend, double last)
{
    SfWindow windows[SF_MOST_WINDOWS];
    double levels[SF_MOST_WINDOWS];
    if (!run_new(test, arm, test.skip + test.group, windows, levels))
        return 0;
    double again = last - level_of(windows, levels, test.skip, test.group);
    return again * trend <= 0 ? 0 : fabs(again) < fabs(trend) ? again : trend;
}

static Course follow(Test test, int arm, int count)
{
    SfWindow windows[SF_MOST_WINDOWS];
    double levels[SF_MOST_WINDOWS];
    Course course = {0};
    if (!run_new(test, arm, count, windows, levels))
        return course;
    for (int i = 0; i < count; i++)
        course.seconds += windows[i].trial.seconds;
    SfMethod *method = &test.experiment->arms[arm].series->method;
    method->unbroken_s = fmax(method->unbroken_s, round(course.seconds * 1e3) / 1e3);
    find_pauses(&course, windows, levels, count, test.n);

    course.tolerance = fmax(NOTABLE, NOISE_LEVELS * sf_step_deviation(levels, count, 1));
    double first = level_of(windows, levels, test.skip, test.group);
    double last = level_of(windows, levels, count - test.group, test.group);
    find_spells(&course, windows, levels, count, fmax(first, level_of(windows, levels, 0, count)));
    double trend = last - first;
    if (fabs(trend) > course.tolerance)
        trend = confirm_trend(test, arm, trend, last);
    course.trend = fabs(trend) > course.tolerance ? trend : 0;
    int settled = count - test.group;
    while (settled > 0 &&
           fabs(level_of(windows, levels, settled - 1, test.group) - last) <= course.tolerance)
        settled--;
    course.settled_s = course.trend != 0 ? course.seconds * (settled + test.group) / count : 0;
    return course;
}

static bool is_remarkable(Course course)
{
    return course.trend != 0 || course.pauses.lost > NOTABLE || recur(course.spells);
}

static void record_ageing(const Test *test, int arm, Course course)
{
    SfMethod *method = &test->experiment->arms[arm].series->method;
    method->aged_ratio = course.trend != 0 ? round(exp(course.trend) * 1e4) / 1e4 : 0;
    method->least_change = round(-expm1(-course.tolerance) * 1e4) / 1e4;
    method->still_changing = course.settled_s > course.seconds * (1 - BRIEF_SHARE);
}

static bool has_own_spells(Course course, Course other)
{
    return recur(course.spells) && course.spells.lost > OWN_SPELLS * other.spells.lost + NOTABLE;
}

/* How many lapses one side has that the other does not; 0 if they are alike in that. */
static double count_own_lapses(Course base, Course candidate)
{
    if (fabs(candidate.pauses.lost - base.pauses.lost) > NOTABLE)
        return (candidate.pauses.lost > base.pauses.lost ? candidate : base).pauses.count;
    if (has_own_spells(candidate, base))
        return candidate.spells.count;
    return has_own_spells(base, candidate) ? base.spells.count : 0;
}

static void adapt(Test test, Course base, Course candidate, bool ages, double lapses)
{
    SfExperiment *experiment = test.experiment;
    if (ages) {
        experiment->age_s = round(fmax(base.settled_s, candidate.settled_s) * 1e3) / 1e3;
        /* What slows down with use, such as a queue that fills, may recover in a rest. */
        experiment->ages_unbroken = fmin(base.trend, candidate.trend) < 0;
        if (experiment->ages_unbroken)
            experiment->long_s = fmax(experiment->long_s, SF_LONG_WINDOW_S);
    }
    if (lapses > 0)
        experiment->long_s =
            fmax(experiment->long_s, CLAMP(LAPSES_IN_A_WINDOW * candidate.seconds / lapses,
                                           SF_LONG_WINDOW_S, candidate.seconds));
    /* Rounds are slow from now on, and this size alone may well decide a comparison. */
    if (experiment->arm_count > 1 && experiment->sizes->len > 1)
        experiment->only_n = test.n;
}

/* Returns whether it should be tried again, before the experiment is changed for it. */
static bool examine(Test test, int count, bool last_try)
{
    int newer = test.experiment->arm_count - 1;
    int brief = MAX((int)(BRIEF_SHARE * count), test.skip + 2 * test.group);
    Course candidate = follow(test, newer, count);
    Course base = {0};
    if (newer && !is_remarkable(candidate))
        base = follow(test, 0, MIN(MAX(brief, FEWEST_WINDOWS), count));
    if (newer && (is_remarkable(candidate) || is_remarkable(base)))
        base = follow(test, 0, count);
    record_ageing(&test, 0, base);
    record_ageing(&test, newer, candidate);

    double gap = fabs(candidate.trend - base.trend);
    bool ages = gap > fmax(base.tolerance, candidate.tolerance);
    double lapses = count_own_lapses(base, candidate);
    if (!ages && lapses == 0)
        return false;
    bool often_pauses = candidate.pauses.count >= FEWEST_WINDOWS &&
                        candidate.pauses.lost - base.pauses.lost > NOTABLE;
    if (!last_try && !(ages && gap > BEYOND_DOUBT) && !often_pauses)
        return true;
    adapt(test, base, candidate, ages, lapses);
    return false;
}

/* Workers that share CPUs swing too far for a trend to show. */
static int largest_size(const SfExperiment *experiment)
{
    for (guint i = experiment->sizes->len; i-- > 0;) {
        int n = g_array_index(experiment->sizes, int, i);
        if (!sf_series_find(experiment->arms[0].series, n)->oversubscribed)
            return n;
    }
    return 0;
}

static double time_left_s(SfDeadline deadline)
{
    return deadline.at_s - deadline.now_s();
}

void sf_test_endurance(SfExperiment *experiment, SfDeadline deadline, GRand *rng)
{
    Test test = {experiment, largest_size(experiment), fmax(WINDOW_S, experiment->window_s), 1, 0,
                 rng};
    test.group = MAX((int)round(SF_LONG_WINDOW_S / test.window_s), 1);
    test.skip = experiment->long_s > 0 ? test.group / 2 : 0;
    int fewest = MAX(test.skip + 2 * test.group, FEWEST_WINDOWS);
    double length_s = fmax(LENGTH_S, fewest * test.window_s);
    for (int arm = 0; test.n && arm < experiment->arm_count; arm++)
        length_s = fmin(length_s, sf_growth_allows_s(&experiment->arms[arm].growth,
                                                     experiment->arms[arm].runner, test.n));
    if (!test.n || round(length_s / test.window_s) < fewest)
        return;
    length_s = CLAMP(time_left_s(deadline) / (1 + BRIEF_SHARE), 0, length_s);
    int count = (int)round(length_s / test.window_s);
    if (count < fewest) {
        sf_experiment_cut_short(experiment);
        return;
    }
    for (int tries = 1;
         examine(test, count, tries == MOST_TRIES || time_left_s(deadline) < 3 * length_s);)
        tries++;
}

void sf_seek_slow_runs(SfExperiment *experiment, SfDeadline deadline, GRand *rng)
{
    int arm = experiment->arm_count - 1;
    SfTrialRequest request = sf_experiment_request(experiment, rng);
    request.n = largest_size(experiment);
    deadline.at_s = fmin(deadline.at_s, deadline.now_s() + RUNS_S);
    /* No run is begun that would end well past the deadline. */
    deadline.at_s -= experiment->round_s / MAX(sf_experiment_slots(experiment), 1);
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(double));
    SfWindow window;
    for (int i = 0; i < ENOUGH_RUNS && !sf_deadline_passed(deadline) &&
                    sf_experiment_try(experiment, arm, &request, &window);
         i++)
        if (!window.trial.disturbance)
            g_array_append_val(costs, (double){window.trial.seconds / window.trial.operations});
    experiment->arms[arm].series->method.extra_runs = costs->len;
    if (!costs->len)
        return;
    double usual = sf_median((double *)(void *)costs->data, costs->len);
    double slow_runs = 0;
    double lost = 0;
    for (guint i = 0; i < costs->len; i++) {
        double times = g_array_index(costs, double, i) / usual;
        slow_runs += times > SLOW_RUN;
        lost += times > SLOW_RUN ? (times - 1) / costs->len : 0;
    }
    if (lost > NOTABLE)
        experiment->least_trials = SLOW_RUNS_TO_MEET * costs->len / slow_runs;
}
