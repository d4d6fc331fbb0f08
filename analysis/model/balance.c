#include "model/balance.h"

#include "model/statistics.h"

/* In standard errors; high, because the two workers were picked for being the extremes. */
static const double CONSISTENT_GAP = 4;

static bool counts(const SfTrial *trial, bool clean_only)
{
    return trial->workers && (!clean_only || trial->disturbance == SF_UNDISTURBED);
}

static double count_trials(const SfPoint *point, bool clean_only)
{
    double count = 0;
    for (guint i = 0; i < point->trials->len; i++)
        count += counts(sf_trial_at(point, i), clean_only);
    return count;
}

static bool gap_recurs(const SfPoint *point, bool clean_only, SfBalance balance)
{
    double sum = 0;
    double squares = 0;
    for (guint i = 0; i < point->trials->len; i++) {
        const SfTrial *trial = sf_trial_at(point, i);
        if (!counts(trial, clean_only))
            continue;
        double gap = trial->workers[balance.busiest] - trial->workers[balance.idlest];
        sum += gap;
        squares += sf_square(gap);
    }
    double count = count_trials(point, clean_only);
    double variance = (squares - sf_square(sum) / count) / (count - 1);
    return count > 1 && sf_square(sum) > sf_square(CONSISTENT_GAP) * variance * count;
}

SfBalance sf_point_balance(const SfPoint *point)
{
    SfBalance balance = {.ratio = NAN};
    if (point->n < 1 || count_trials(point, false) == 0)
        return balance;
    bool clean_only = count_trials(point, true) > 0;
    size_t workers = (size_t)point->n;
    g_autofree double *totals = g_new0(double, workers);
    for (guint i = 0; i < point->trials->len; i++) {
        const SfTrial *trial = sf_trial_at(point, i);
        if (counts(trial, clean_only))
            for (size_t w = 0; w < workers; w++)
                totals[w] += trial->workers[w];
    }
    for (size_t w = 1; w < workers; w++) {
        if (totals[w] > totals[balance.busiest])
            balance.busiest = w;
        if (totals[w] < totals[balance.idlest])
            balance.idlest = w;
    }
    balance.ratio = totals[balance.busiest] / totals[balance.idlest];
    balance.consistent = gap_recurs(point, clean_only, balance);
    return balance;
}
