#include "model/insight.h"
#include "model/statistics.h"

/* Of an equal share. */
static const double STARVED_BELOW = 0.2;

static SfEstimate at_most_whole(SfEstimate estimate)
{
    if (estimate.low < 0)
        estimate.low = 0;
    if (estimate.high > 1)
        estimate.high = 1;
    return estimate;
}

static bool has_clean_trial(const SfPoint *point)
{
    for (guint i = 0; i < point->trials->len; i++)
        if (!sf_trial_at(point, i)->disturbance)
            return true;
    return false;
}

/* Judged window by window, since a lock that starves each worker in turn has fair totals. */
SfFairness sf_point_fairness(const SfPoint *point, double confidence)
{
    SfFairness fairness = {.jain = SF_UNKNOWN, .least_share = SF_UNKNOWN};
    if (point->n < 2 || !has_clean_trial(point))
        return fairness;
    guint count = (guint)point->n;
    g_autoptr(GArray) shares = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), count);
    SfBlockMean jain = {0};
    SfBlockMean least_share = {0};
    double total = 0;
    for (guint i = 0; i < point->trials->len; i++) {
        const SfTrial *trial = sf_trial_at(point, i);
        if (trial->disturbance || !trial->workers)
            continue;
        double sum = 0;
        double squares = 0;
        double least = INFINITY;
        for (guint worker = 0; worker < count; worker++) {
            sum += trial->workers[worker];
            squares += sf_square(trial->workers[worker]);
            least = fmin(least, trial->workers[worker]);
            g_array_index(shares, double, worker) += trial->workers[worker];
        }
        total += sum;
        if (squares > 0) {
            sf_block_mean_add(&jain, trial->block, sf_square(sum) / (count * squares), 1);
            sf_block_mean_add(&least_share, trial->block, least * count / sum, 1);
        }
    }
    if (total <= 0)
        return fairness;
    for (guint worker = 0; worker < count; worker++)
        g_array_index(shares, double, worker) /= total;
    fairness.shares = g_steal_pointer(&shares);
    fairness.jain = at_most_whole(sf_block_mean(jain, confidence));
    fairness.least_share = at_most_whole(sf_block_mean(least_share, confidence));
    fairness.starved = fairness.least_share.value < STARVED_BELOW;
    return fairness;
}
