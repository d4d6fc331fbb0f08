#include "run/child/team.h"

#include "base/format.h"
#include "run/child/observer.h"
#include "run/child/spin.h"

static void wait_for_team(struct scalefit_worker *w)
{
    const char *phase = w->phase ? sf_observer_enter_barrier(w) : NULL;
    sf_barrier_wait(((SfWorker *)w)->barrier, (int)w->index);
    scalefit_phase(w, phase);
}

static void free_team(SfTeam *team)
{
    for (int i = 0; i < team->count; i++)
        g_free(team->workers[i].complaint);
    g_aligned_free(team->workers);
    g_free((void *)team->public.workers);
    sf_barrier_free(team->barrier);
    sf_memory_free(team->memory);
    g_free(team);
}

static void add_workers(SfTeam *team)
{
    struct scalefit_worker **list = g_new(struct scalefit_worker *, team->count);
    team->workers = g_aligned_alloc0(team->count, sizeof(SfWorker), SF_APART);
    team->public.shared = sf_memory_shared(team->memory);
    team->public.workers = list;
    for (int i = 0; i < team->count; i++) {
        list[i] = &team->workers[i].public;
        *list[i] = (struct scalefit_worker){.index = i,
                                            .count = team->count,
                                            .shared = team->public.shared,
                                            .local = sf_memory_local(team->memory, i),
                                            .params = team->public.params,
                                            .team = &team->public,
                                            .spin = sf_spin,
                                            .barrier = wait_for_team};
        team->workers[i].barrier = team->barrier;
    }
}

static void share_out_l3(SfTeam *team)
{
    g_autofree int *sharers = g_new0(int, SF_MOST_CPUS);
    for (int i = 0; i < (int)team->public.cpu_count; i++)
        sharers[sf_threads_cpu(team->threads, i)->l3]++;
    for (int i = 0; i < team->count; i++) {
        const SfCpu *cpu = sf_threads_cpu(team->threads, i);
        team->workers[i].public.l3_share_bytes = (size_t)cpu->l3_bytes / sharers[cpu->l3];
    }
}

static void set_up(void *context, int index)
{
    SfTeam *team = context;
    const struct scalefit_workload *code = &team->workload->code;
    SfWorker *worker = &team->workers[index];
    sf_barrier_wait(team->barrier, index);
    double start_s = sf_now_s();
    if (index == 0 && code->setup)
        worker->complaint = g_strdup(code->setup(&team->public));
    sf_barrier_wait(team->barrier, index);
    bool refused = team->workers[0].complaint;
    sf_barrier_wait(team->barrier, index);
    if (!refused && code->setup_worker)
        worker->complaint = g_strdup(code->setup_worker(&worker->public));
    if (index == 0)
        team->setup_s = sf_now_s() - start_s;
}

void sf_team_rest(SfTeam *team)
{
    team->has_threads |= sf_threads_have_company(team->threads);
    if (team->has_threads)
        sf_memory_abandon(team->memory);
    sf_memory_leave(team->memory);
}

static bool run_setup(SfTeam *team, uint32_t lot, GError **error)
{
    if (!sf_memory_enter(team->memory, lot, error) ||
        !sf_threads_run(team->threads, team->count, set_up, team, error))
        return false;
    sf_team_rest(team);
    for (int i = 0; i < team->count; i++)
        if (team->workers[i].complaint)
            return sf_fail_as(error, SF_ERROR_WORKLOAD, "set-up failed: %s",
                              team->workers[i].complaint);
    return true;
}

/* Past a container's limit, the kernel would kill the process as if it had crashed. */
static bool fits_in_memory(const struct scalefit_team *team, GError **error)
{
    double bytes = (double)team->shared_size + (double)team->local_size * team->count;
    return bytes <= (double)team->memory_bytes ||
           sf_fail(error, "it needs %s of memory and the machine or container has %s",
                   sf_bytes(bytes).text, sf_bytes((double)team->memory_bytes).text);
}

SfTeam *sf_team_new(const SfWorkload *workload, SfThreads *threads, int count, int arena,
                    uint32_t lot, GError **error)
{
    struct scalefit_team public;
    if (!sf_workload_configure(workload, threads, count, &public, error) ||
        !fits_in_memory(&public, error))
        return NULL;
    uint32_t flags = workload->code.flags;
    SfMemory *memory = sf_memory_new(public.shared_size, public.local_size, count,
                                     flags & SCALEFIT_FIXED_MEMORY ? -1 : arena, lot, error);
    if (!memory)
        return NULL;
    bool crowded = sf_threads_crowded(threads, count);
    SfTeam *team = g_new(SfTeam, 1);
    *team = (SfTeam){.public = public,
                     .workload = workload,
                     .threads = threads,
                     .memory = memory,
                     .barrier = sf_barrier_new(count, crowded || flags & SCALEFIT_WAITS),
                     .count = count,
                     .crowded = crowded};
    add_workers(team);
    share_out_l3(team);
    if (run_setup(team, lot, error))
        return team;
    free_team(team);
    return NULL;
}

bool sf_team_retire(SfTeam *team, GError **error)
{
    const struct scalefit_workload *code = &team->workload->code;
    bool sound = sf_memory_enter(team->memory, 0, error);
    if (sound) {
        const char *complaint = code->verify ? code->verify(&team->public) : NULL;
        sound = !complaint || sf_fail_as(error, SF_ERROR_WRONG, "%s", complaint);
        if (code->teardown)
            code->teardown(&team->public);
    }
    free_team(team);
    return sound;
}
