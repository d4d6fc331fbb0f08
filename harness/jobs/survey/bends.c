#include "jobs/survey/bends.h"

#include "model/analyse.h"

enum {
    MOST_NEW_SIZES = 4
};

typedef struct {
    int n;
    double votes;
} Candidate;

static void vote(GArray *candidates, const SfSeries *series, double size, double votes)
{
    double largest = sf_point_at(series, series->points->len - 1)->n;
    if (!(size >= 1 && size < largest) || sf_series_find(series, floor(size)))
        return;
    Candidate candidate = {(int)size, votes};
    for (guint i = 0; i < candidates->len; i++) {
        if (g_array_index(candidates, Candidate, i).n == candidate.n) {
            g_array_index(candidates, Candidate, i).votes += votes;
            return;
        }
    }
    g_array_append_val(candidates, candidate);
}

/* For the middle of the gap below `n`, or above it. */
static void vote_beside(GArray *candidates, const SfSeries *series, double n, bool above,
                        double votes)
{
    for (guint i = 1; i < series->points->len; i++) {
        double low = sf_point_at(series, i - 1)->n;
        double high = sf_point_at(series, i)->n;
        if (n == (above ? low : high))
            vote(candidates, series, (low + high) / 2, votes);
    }
}

static void vote_for_bends(GArray *candidates, const SfSeries *series)
{
    const SfAnalysis *analysis = series->analysis;
    for (guint i = 0; i < analysis->steps->len; i++) {
        const SfStep *step = &g_array_index(analysis->steps, SfStep, i);
        vote(candidates, series, (step->from_n + step->to_n) / 2, 3);
    }
    vote_beside(candidates, series, analysis->saturation_n, false, 3);
    /* On a plateau the best size is an accident. */
    if (sf_analysis_has_finding(analysis, "retrograde")) {
        vote_beside(candidates, series, analysis->best_n, false, 2);
        vote_beside(candidates, series, analysis->best_n, true, 2);
    }
    if (analysis->fit.model != SF_MODEL_LINEAR)
        vote(candidates, series, analysis->sizing.next_n, 1);
}

static int most_votes_first(const void *left, const void *right)
{
    double lead = ((const Candidate *)left)->votes - ((const Candidate *)right)->votes;
    return (lead < 0) - (lead > 0);
}

GArray *sf_sizes_at_bends(SfSeries *const *series, size_t count)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (size_t i = 0; i < count; i++) {
        if (series[i]->points->len < 2)
            continue;
        sf_series_analyse(series[i], NULL);
        vote_for_bends(candidates, series[i]);
        /* It would not match the points for long, and a checkpoint would write it. */
        g_clear_pointer(&series[i]->analysis, sf_analysis_free);
    }
    g_array_sort(candidates, most_votes_first);
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < MIN(candidates->len, MOST_NEW_SIZES); i++)
        g_array_append_val(sizes, g_array_index(candidates, Candidate, i).n);
    return sizes;
}
