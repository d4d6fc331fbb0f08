#include "measure/workload/teams.h"

#include "base/format.h"
#include "measure/workload/window.h"

static const double USUAL_TIMEOUT_S = 10;
/* For each turn that a waiter may need on a shared CPU, and for all of them. */
static const double TURN_S = 0.01;
static const double LONGEST_TURNS_S = 290;
/* Teams of other sizes are kept between windows while they hold less than both of these. */
static const double MOST_KEPT_BYTES = 0x1p30;
static const double MOST_KEPT_SHARE = 0.125;

/* A fair lock goes to each worker in turn, who first waits for all the others on its CPU. */
double sf_usual_timeout_s(int lock_waiters, int cpus)
{
    int rivals = (lock_waiters - 1) / cpus;
    return USUAL_TIMEOUT_S + fmin(TURN_S * lock_waiters * MAX(rivals, 0), LONGEST_TURNS_S);
}

static double timeout_at(const SfTeams *teams, int n)
{
    bool has_lock = teams->code && teams->code->lock_name;
    return teams->timeout_s > 0 ? teams->timeout_s
                                : sf_usual_timeout_s(has_lock ? n : 0, (int)teams->places->len);
}

static bool load(SfTeams *teams, GError **error)
{
    const SfHost *host = teams->link.host;
    SfSetting setting = {.place_count = (int)teams->places->len,
                         .param_count = (int)teams->code->params->len,
                         .memory_bytes = (size_t)host->memory_bytes,
                         .weak = teams->weak,
                         .has_arena = host->arena >= 0};
    SfMessage *message = sf_link_begin(&teams->link, (SfRequest){.kind = SF_REQUEST_LOAD});
    sf_put(message, &setting, sizeof setting);
    sf_put(message, teams->places->data, teams->places->len * sizeof(SfPlace));
    sf_code_put(teams->code, message);
    g_array_set_size(teams->alive, 0);
    if (sf_link_ask(&teams->link, timeout_at(teams, 0), error))
        return true;
    sf_teams_renew(teams);
    return false;
}

static bool ask(SfTeams *teams, SfRequest request, GError **error)
{
    if (!teams->link.supervisor && !(sf_link_start(&teams->link, error) && load(teams, error)))
        return false;
    sf_link_begin(&teams->link, request);
    double expected_s = request.warmup_s + 2 * request.window_s * request.windows;
    return sf_link_ask(&teams->link, timeout_at(teams, request.n) + expected_s, error);
}

static double bytes_of(const SfTeamFacts *facts, int n)
{
    return (double)facts->shared_size + (double)facts->local_size * n;
}

const SfTeamFacts *sf_teams_facts(SfTeams *teams, int n, GError **error)
{
    SfTeamFacts *facts = g_hash_table_lookup(teams->facts, GINT_TO_POINTER(n));
    if (facts || !ask(teams, (SfRequest){.kind = SF_REQUEST_CONFIGURE, .n = n}, error))
        return facts;
    facts = g_memdup2(sf_take(&teams->link.message, sizeof *facts), sizeof *facts);
    g_hash_table_insert(teams->facts, GINT_TO_POINTER(n), facts);
    return facts;
}

static int find_alive(const SfTeams *teams, int n)
{
    for (guint i = 0; teams->link.supervisor && i < teams->alive->len; i++)
        if (g_array_index(teams->alive, int, i) == n)
            return (int)i;
    return -1;
}

bool sf_teams_has(const SfTeams *teams, int n)
{
    return find_alive(teams, n) >= 0;
}

bool sf_teams_retire(SfTeams *teams, int n, GError **error)
{
    if (!sf_teams_has(teams, n))
        return true;
    g_array_remove_index(teams->alive, find_alive(teams, n));
    return ask(teams, (SfRequest){.kind = SF_REQUEST_RETIRE, .n = n}, error);
}

/* Past a container's limit, the kernel would kill the process as if it had crashed. */
static bool make_room(SfTeams *teams, double wanted_bytes, GError **error)
{
    double memory_bytes = teams->link.host->memory_bytes;
    if (wanted_bytes > memory_bytes)
        return sf_fail(error, "it needs %s of memory and the machine or container has %s",
                       sf_bytes(wanted_bytes).text, sf_bytes(memory_bytes).text);
    double kept_bytes = 0;
    for (guint i = teams->link.supervisor ? teams->alive->len : 0; i-- > 0;) {
        int n = g_array_index(teams->alive, int, i);
        kept_bytes += bytes_of(sf_teams_facts(teams, n, NULL), n);
        if (kept_bytes > fmin(MOST_KEPT_BYTES, MOST_KEPT_SHARE * memory_bytes) &&
            !sf_teams_retire(teams, n, error)) {
            g_prefix_error(error, "the work done before at N = %d failed its check: ", n);
            return false;
        }
    }
    return true;
}

static double asked_for_bytes(SfTeams *teams)
{
    double bytes = 0;
    for (guint i = 0; i < teams->alive->len; i++) {
        int n = g_array_index(teams->alive, int, i);
        bytes += bytes_of(sf_teams_facts(teams, n, NULL), n);
    }
    return bytes;
}

bool sf_teams_run(SfTeams *teams, SfRunKind kind, const SfTrialRequest *request, SfWindow *windows,
                  SfDetail *detail, GError **error)
{
    int n = request->n;
    const SfTeamFacts *facts = sf_teams_facts(teams, n, error);
    bool is_first = !sf_teams_has(teams, n);
    if (!facts || (is_first && !make_room(teams, bytes_of(facts, n), error)) ||
        !ask(teams,
             (SfRequest){SF_REQUEST_RUN, n, kind, request->warmup_s, request->window_s,
                         request->windows, request->block_seed, request->round_seed},
             error))
        return false;
    if (is_first)
        g_array_append_val(teams->alive, n);

    SfMessage *answer = &teams->link.message;
    const SfRunReport *report = sf_take(answer, sizeof *report);
    teams->has_helpers |= report->has_helpers;
    SfTeamRun run = {.count = n,
                     .flags = teams->code->flags,
                     .work = facts->work,
                     .crowded = n > (int)teams->places->len,
                     .is_first = is_first,
                     .window_s = request->window_s,
                     .windows = request->windows,
                     .shares = sf_take(answer, sizeof(SfShare) * n * request->windows),
                     .helper_cpu_s = report->has_helpers ? report->helper_cpu_s : 0};
    if (detail)
        *detail = *(const SfDetail *)sf_take(answer, sizeof *detail);
    for (int i = 0; i < request->windows; i++) {
        windows[i].grown_pages = report->grown_pages / request->windows;
        windows[i].has_untouched = report->resident_bytes < asked_for_bytes(teams);
    }
    return sf_add_up_windows(&run, windows, error);
}

bool sf_teams_probe(SfTeams *teams, const SfTrialRequest *request, SfProbeReport *report,
                    GError **error)
{
    SfRequest probe = {
        .kind = SF_REQUEST_PROBE, .n = request->n, .round_seed = request->round_seed};
    if (!ask(teams, probe, error))
        return false;
    *report = *(const SfProbeReport *)sf_take(&teams->link.message, sizeof *report);
    return true;
}

void sf_teams_renew(SfTeams *teams)
{
    sf_link_end(&teams->link);
}

static GArray *list_places(const SfTopology *topology, const GArray *cpus)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(SfPlace));
    for (guint i = 0; i < cpus->len; i++) {
        const SfCpu *cpu = sf_topology_find_cpu(topology, g_array_index(cpus, int, i));
        SfPlace place = {cpu->os, cpu->l3, (size_t)cpu->l1_bytes, (size_t)cpu->l2_bytes,
                         (size_t)cpu->l3_bytes};
        g_array_append_val(places, place);
    }
    return places;
}

SfTeams *sf_teams_new(SfHost *host, const char *spec, const GArray *cpus, bool weak,
                      double timeout_s, GError **error)
{
    g_autoptr(SfTeams) teams = g_new(SfTeams, 1);
    *teams = (SfTeams){.link = {.host = host, .loading = sf_loading_new()},
                       .places = list_places(host->topology, cpus),
                       .weak = weak,
                       .timeout_s = timeout_s,
                       .facts = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .alive = g_array_new(FALSE, FALSE, sizeof(int))};
    teams->code = sf_code_new(spec, &teams->link, timeout_at(teams, 0), error);
    if (!teams->code)
        return NULL;
    bool sound = (!weak || teams->code->flags & SCALEFIT_WEAK ||
                  sf_fail(error, "--weak needs a workload whose operations can grow with N")) &&
                 load(teams, error) && sf_teams_facts(teams, 1, error);
    sf_teams_renew(teams);
    if (sound)
        return g_steal_pointer(&teams);
    g_prefix_error(error, "%s: ", teams->code->spec->name);
    return NULL;
}

void sf_teams_free(SfTeams *teams)
{
    sf_link_clear(&teams->link);
    g_clear_pointer(&teams->code, sf_code_free);
    g_array_unref(teams->places);
    g_hash_table_unref(teams->facts);
    g_array_unref(teams->alive);
    g_free(teams);
}
