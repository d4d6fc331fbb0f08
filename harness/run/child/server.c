#include "run/child/server.h"

#include "data/json.h"
#include "run/child/probe.h"
#include "run/child/window.h"

#include <string.h>
#include <sys/prctl.h>

static const double LEAST_WARMUP_S = 200e-6;
static const double MOST_WARMUP_S = 0.1;
static const double WARMING_BYTES_PER_S = 2e9;
/* Several of the scheduler's slices, so that workers who share a CPU all get turns. */
static const double CROWDED_WINDOW_S = 0.05;
/* A window should hold this many operations of each worker, or a few if they are slow. */
static const double ENOUGH_OPERATIONS = 32;
static const double FEWEST_OPERATIONS = 3;
static const double SLOW_WINDOW_S = 0.05;
/* Teams of other sizes are kept between windows while they hold less than both of these. */
static const double MOST_KEPT_BYTES = 0x1p30;
static const double MOST_KEPT_SHARE = 0.125;

static bool start(SfServer *server, GError **error)
{
    /* Threads inherit this. The default lengthens every sleep by 50 us. */
    prctl(PR_SET_TIMERSLACK, 1);
    server->threads = sf_threads_new(server->host->topology, server->cpus);
    server->teams = g_hash_table_new(NULL, NULL);
    return sf_workload_load(&server->workload, &server->source, error);
}

static bool describe(const SfServer *server, GByteArray *reply, GError **error)
{
    struct scalefit_team team;
    if (!sf_workload_configure(&server->workload, server->threads, 1, &team, error))
        return false;
    g_autoptr(json_t) description = sf_workload_describe(&server->workload);
    json_object_set_new(description, "shares", json_boolean(team.shared_size > 0));
    json_object_set_new(description, "locks", json_boolean(server->workload.lock.name));
    g_autofree char *text = sf_json_text(description);
    g_byte_array_append(reply, (guint8 *)text, (guint)strlen(text));
    return true;
}

static bool retire(SfServer *server, int n, GError **error)
{
    void *team = NULL;
    g_hash_table_steal_extended(server->teams, GINT_TO_POINTER(n), NULL, &team);
    return !team || sf_team_retire(team, error);
}

static bool make_room(SfServer *server, GError **error)
{
    g_autoptr(GList) teams = g_hash_table_get_values(server->teams);
    double most_bytes = fmin(MOST_KEPT_BYTES, MOST_KEPT_SHARE * server->source.memory_bytes);
    double bytes = 0;
    for (GList *item = teams; item; item = item->next) {
        const SfTeam *team = item->data;
        int n = team->count;
        bytes += (double)sf_memory_size(team->memory);
        if (bytes > most_bytes && !retire(server, n, error)) {
            g_prefix_error(error, "the work done before at N = %d failed its check: ", n);
            return false;
        }
    }
    return true;
}

static SfTeam *find_team(SfServer *server, const SfTrialRequest *request, GError **error)
{
    SfTeam *team = g_hash_table_lookup(server->teams, GINT_TO_POINTER(request->n));
    if (team || !make_room(server, error))
        return team;
    team = sf_team_new(&server->workload, server->threads, request->n, server->host->arena,
                       request->block_lot, error);
    if (team)
        g_hash_table_insert(server->teams, GINT_TO_POINTER(request->n), team);
    return team;
}

/* Other sizes have run since this one did. A slow set-up is a sign of state that we cannot see. */
static double warmup_s(const SfServer *server, const SfTeam *team)
{
    double bytes = (double)team->public.shared_size + (double)team->public.local_size;
    double refill_s = fmin(fmax(bytes / WARMING_BYTES_PER_S, team->setup_s), MOST_WARMUP_S);
    if (team->public.warmup_s > 0)
        refill_s = team->public.warmup_s;
    return fmax(fmax(LEAST_WARMUP_S, refill_s), server->host->settle_s);
}

static double least_window_s(const SfServer *server, const SfTeam *team)
{
    bool contends = team->crowded && !(server->workload.code.flags & SCALEFIT_WAITS);
    return fmax(fmax(team->public.window_s, server->host->settle_s),
                contends ? CROWDED_WINDOW_S : 0);
}

/* Lockstep operations are counted whole, so one is enough. */
static double window_for_operations_s(const SfTeam *team, const SfTrial *trial)
{
    if (team->workload->code.flags & SCALEFIT_LOCKSTEP || team->crowded)
        return 0;
    double each_s = trial->seconds / fmax(trial->operations / team->public.work / team->count, 1);
    return fmin(ENOUGH_OPERATIONS * each_s, fmax(SLOW_WINDOW_S, FEWEST_OPERATIONS * each_s));
}

static bool probe(SfServer *server, SfTrialReply *answer, GError **error)
{
    static _Alignas(SF_APART) char line[SF_APART];
    if (server->workload.code.flags & SCALEFIT_WAITS)
        return true;
    double latency_ns = NAN;
    if (server->largest_n > 1 && server->cpus->len > 1 &&
        !sf_probe_latency(server->threads, line, &latency_ns, error))
        return false;
    answer->trial.latency_ns = (float)round(latency_ns);
    return sf_probe_spin_rate(server->threads, 0, &answer->steps_per_ns, error);
}

static bool run_window(SfServer *server, SfTeam *team, SfWindowKind kind,
                       const SfTrialRequest *request, SfTrial *trial, SfDetail *detail,
                       GError **error)
{
    if (!sf_memory_enter(team->memory, request->round_lot, error))
        return false;
    double window_s = fmax(request->window_s, least_window_s(server, team));
    double lead_s = request->warmup_s > 0 ? request->warmup_s : warmup_s(server, team);
    bool measured = sf_window_measure(team, kind, lead_s, window_s, trial, detail, error);
    sf_team_rest(team);
    return measured;
}

static bool run_trial(SfServer *server, const SfTrialRequest *request, GByteArray *reply,
                      GError **error)
{
    SfTeam *team = find_team(server, request, error);
    SfTrialReply answer = {.trial.latency_ns = NAN};
    bool measured =
        team && run_window(server, team, SF_WINDOW_PLAIN, request, &answer.trial, NULL, error);
    g_autofree double *workers = g_steal_pointer(&answer.trial.workers);
    if (!measured || (request->probe && !probe(server, &answer, error)))
        return false;
    answer.warmup_s = warmup_s(server, team);
    answer.has_threads = team->has_threads;
    answer.wanted_window_s =
        fmax(least_window_s(server, team), window_for_operations_s(team, &answer.trial));
    g_byte_array_append(reply, (guint8 *)&answer, sizeof answer);
    g_byte_array_append(reply, (guint8 *)workers, (guint)(team->count * sizeof(double)));
    return true;
}

static bool run_profile(SfServer *server, const SfTrialRequest *request, GByteArray *reply,
                        GError **error)
{
    SfTeam *team = find_team(server, request, error);
    SfWindowKind kind = server->explain ? SF_WINDOW_PHASES : SF_WINDOW_WAITS;
    SfTrial trial = {0};
    SfProfileReply answer = {0};
    bool measured = team && run_window(server, team, kind, request, &trial, &answer.detail, error);
    g_free(trial.workers);
    answer.disturbed = trial.disturbance != SF_UNDISTURBED;
    g_byte_array_append(reply, (guint8 *)&answer, sizeof answer);
    return measured;
}

static bool run_stress(SfServer *server, const SfTrialRequest *request, GError **error)
{
    SfTeam *team = find_team(server, request, error);
    SfTrial trial = {0};
    bool survived =
        team && run_window(server, team, SF_WINDOW_STRESS, request, &trial, NULL, error);
    g_free(trial.workers);
    return survived;
}

bool sf_serve(void *context, const void *message, GByteArray *reply, GError **error)
{
    SfServer *server = context;
    const SfRequest *request = message;
    if (!server->threads && !start(server, error))
        return false;
    if (request->kind == SF_DESCRIBE)
        return describe(server, reply, error);
    if (request->kind == SF_RETIRE)
        return retire(server, request->trial.n, error);
    if (request->kind == SF_STRESS)
        return run_stress(server, &request->trial, error);
    if (request->kind == SF_PROFILE)
        return run_profile(server, &request->trial, reply, error);
    return run_trial(server, &request->trial, reply, error);
}
