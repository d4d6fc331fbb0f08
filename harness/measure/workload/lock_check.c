#include "measure/workload/lock_check.h"

static const double BURST_S = 0.002;
static const double RESTS_S = 0.1;
/* Two workers that have a CPU each get through the most rests. */
static const double PAIR_RESTS_S = 0.25;

enum {
    /* Some wake-ups are lost only when a waiter is woken while another still sleeps. */
    SEVERAL = 4
};

static bool provoke(SfTeams *teams, SfRunKind kind, int n, double *operations, GError **error)
{
    SfTrialRequest request = {.n = n,
                              .window_s = kind != SF_RUN_RESTS ? BURST_S
                                          : n == 2             ? PAIR_RESTS_S
                                                               : RESTS_S,
                              .windows = 1};
    SfWindow window = {0};
    bool survived = sf_teams_run(teams, kind, &request, &window, NULL, error);
    g_free(window.trial.workers);
    if (operations)
        *operations += window.trial.operations / n;
    return survived;
}

/* One worker cannot break a lock, and those that share a CPU seldom do. */
static bool can_race(const SfTeams *teams, int n)
{
    return n > 1 && n <= (int)teams->places->len;
}

bool sf_lock_check_size(SfTeams *teams, int n, GError **error)
{
    return (!sf_teams_has(teams, n) || !can_race(teams, n) ||
            provoke(teams, SF_RUN_STRESS, n, NULL, error)) &&
           sf_teams_retire(teams, n, error);
}

static bool check_with(SfTeams *teams, SfRunKind kind, int n, double *operations, GError **error)
{
    if (teams->has_helpers)
        sf_teams_renew(teams);
    g_autoptr(GError) cause = NULL;
    if (provoke(teams, kind, n, operations, &cause) && sf_teams_retire(teams, n, &cause))
        return true;
    g_autofree char *count = n == 2 ? g_strdup("two") : g_strdup_printf("%d", n);
    if (kind == SF_RUN_RESTS && cause->code == SF_ERROR_HANG)
        return sf_fail_as(error, SF_ERROR_HANG,
                          "it hung when %s workers each took the lock once and then waited for one "
                          "another, which points to a lost wake-up",
                          count);
    return sf_fail_as(error, cause->code, "when checked with %s workers, %s", count,
                      cause->message);
}

bool sf_lock_check_beyond(SfTeams *teams, int largest_n, bool any_size, SfSeries *series,
                          GError **error)
{
    SfPlugin *plugin = teams->code->lock_plugin;
    int cpus = (int)teams->places->len;
    if (!can_race(teams, largest_n) && !check_with(teams, SF_RUN_STRESS, 2, NULL, error))
        return false;
    const int sizes[] = {2, any_size && cpus > 1 ? SEVERAL : MIN(largest_n, SEVERAL),
                         MIN(largest_n, cpus)};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        if (sizes[i] <= plugin->rested_workers || sizes[i] < 2)
            continue;
        if (!check_with(teams, SF_RUN_RESTS, sizes[i], &plugin->rests, error))
            return false;
        plugin->rested_workers = sizes[i];
    }
    series->method.rests = round(plugin->rests);
    series->method.lock_workers = plugin->rested_workers;
    return true;
}
