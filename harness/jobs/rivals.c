#include "jobs/rivals.h"

#include "base/notice.h"
#include "machine/ranges.h"

/* Everyone can read it, and scalefit opens it nowhere else. The notices are CPU numbers. */
static const char BOARD[] = "/sys/devices/system";

struct SfRivals {
    const SfResult *result;
    int board;
    GArray *cpus;  /* SfRange */
    guint *trials; /* of each series, at the last check */
    bool present;  /* at the last check */
};

static void mark_cpus(const SfSeries *series, const SfTopology *topology, bool *used)
{
    if (!series->points->len)
        return;
    const GArray *cpus = sf_point_at(series, series->points->len - 1)->cpus;
    for (guint i = 0; cpus && i < cpus->len; i++)
        used[g_array_index(cpus, int, i)] = true;
    for (int i = 0; !cpus && i < sf_topology_cpu_count(topology); i++)
        used[sf_topology_cpu_at(topology, i)->os] = true;
}

static GArray *list_cpus(const SfSession *session)
{
    bool used[SF_MOST_CPUS] = {false};
    for (guint i = 0; i < session->result->series->len; i++)
        mark_cpus(sf_series_at(session->result, i), session->host->topology, used);
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(SfRange));
    for (int cpu = 0; cpu < SF_MOST_CPUS; cpu++) {
        if (used[cpu] && cpu > 0 && used[cpu - 1])
            g_array_index(ranges, SfRange, ranges->len - 1).last = cpu;
        else if (used[cpu])
            g_array_append_vals(ranges, &(SfRange){cpu, cpu}, 1);
    }
    return ranges;
}

static guint count_trials(const SfSeries *series)
{
    guint count = 0;
    for (guint i = 0; i < series->points->len; i++)
        count += sf_point_at(series, i)->trials->len;
    return count;
}

static bool find_rival(const SfRivals *rivals)
{
    for (guint i = 0; i < rivals->cpus->len; i++) {
        SfRange range = g_array_index(rivals->cpus, SfRange, i);
        if (sf_notice_is_posted(rivals->board, range.first, range.last - range.first + 1))
            return true;
    }
    return false;
}

SfRivals *sf_rivals_new(const SfSession *session)
{
    const SfResult *result = session->result;
    /* Under `scalefit exec` this process is the workload, and the outer one keeps watch. */
    bool nested = g_getenv("SCALEFIT_N") != NULL;
    SfRivals *rivals = g_new(SfRivals, 1);
    *rivals = (SfRivals){.result = result,
                         .board = nested ? -1 : sf_noticeboard_open(BOARD),
                         .cpus = list_cpus(session),
                         .trials = g_new(guint, result->series->len)};
    for (guint i = 0; i < rivals->cpus->len; i++) {
        SfRange range = g_array_index(rivals->cpus, SfRange, i);
        sf_notice_post(rivals->board, range.first, range.last - range.first + 1);
    }
    for (guint i = 0; i < result->series->len; i++)
        rivals->trials[i] = count_trials(sf_series_at(result, i));
    rivals->present = find_rival(rivals);
    return rivals;
}

void sf_rivals_free(SfRivals *rivals)
{
    sf_noticeboard_close(rivals->board);
    g_array_unref(rivals->cpus);
    g_free(rivals->trials);
    g_free(rivals);
}

void sf_rivals_check(SfRivals *rivals)
{
    bool was_present = rivals->present;
    rivals->present = find_rival(rivals);
    for (guint i = 0; i < rivals->result->series->len; i++) {
        SfSeries *series = sf_series_at(rivals->result, i);
        guint trials = count_trials(series);
        series->shared_cpus |= (was_present || rivals->present) && trials > rivals->trials[i];
        rivals->trials[i] = trials;
    }
}
