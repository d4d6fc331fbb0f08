#include "worker/team.h"

#include "bare/basics.h"
#include "worker/helpers.h"
#include "worker/spin.h"

static void wait_for_team(struct scalefit_worker *w)
{
    const char *phase = w->phase ? sf_observer_enter_barrier(w) : NULL;
    sf_barrier_wait(((SfWorker *)w)->barrier, (int)w->index);
    scalefit_phase(w, phase);
}

static size_t team_bytes(int count)
{
    return sizeof(SfTeam) + count * sizeof(SfWorker);
}

static void free_team(SfTeam *team)
{
    sf_pages_free((void *)team->public.workers, team->count * sizeof(void *));
    sf_barrier_free(team->barrier);
    sf_memory_clear(&team->memory);
    sf_pages_free(team, team_bytes(team->count));
}

static void add_workers(SfTeam *team)
{
    struct scalefit_worker **list = sf_pages_new(team->count * sizeof(void *));
    const SfPlace *places = team->workload->places;
    int cpus = (int)team->public.cpu_count;
    team->public.shared = sf_memory_shared(&team->memory);
    team->public.workers = list;
    for (int i = 0; i < team->count; i++) {
        const SfPlace *place = &places[i % cpus];
        list[i] = &team->workers[i].public;
        *list[i] = (struct scalefit_worker){.index = i,
                                            .count = team->count,
                                            .shared = team->public.shared,
                                            .local = sf_memory_local(&team->memory, i),
                                            .params = team->public.params,
                                            .team = &team->public,
                                            .spin = sf_spin,
                                            .barrier = wait_for_team,
                                            .l3_share_bytes = place->l3_bytes /
                                                              sf_l3_sharers(places, cpus, place)};
        team->workers[i].barrier = team->barrier;
    }
}

static void note_complaint(SfWorker *worker, const char *complaint)
{
    if (complaint)
        sf_fault_set(&worker->fault, SF_FAULT_SETUP, "set-up failed: %s", complaint);
}

static void set_up(void *context, int index)
{
    SfTeam *team = context;
    const struct scalefit_workload *code = &team->workload->code;
    SfWorker *worker = &team->workers[index];
    if (index == 0 && code->setup)
        note_complaint(worker, code->setup(&team->public));
    sf_barrier_wait(team->barrier, index);
    bool refused = team->workers[0].fault.kind;
    sf_barrier_wait(team->barrier, index);
    if (!refused && code->setup_worker)
        note_complaint(worker, code->setup_worker(&worker->public));
}

bool sf_team_rest(SfTeam *team)
{
    bool has_helpers = sf_has_helpers(sf_threads_started(team->threads));
    if (has_helpers)
        sf_memory_abandon(&team->memory);
    sf_memory_leave(&team->memory);
    return has_helpers;
}

static bool run_setup(SfTeam *team, uint32_t seed, SfFault *fault)
{
    if (!sf_memory_enter(&team->memory, seed, fault) ||
        !sf_threads_run(team->threads, team->count, set_up, team, fault))
        return false;
    sf_team_rest(team);
    for (int i = 0; i < team->count && !fault->kind; i++)
        *fault = team->workers[i].fault;
    return !fault->kind;
}

SfTeam *sf_team_new(const SfWorkload *workload, SfThreads *threads, int count, uint32_t seed,
                    SfFault *fault)
{
    uint32_t flags = workload->code.flags;
    bool movable = workload->setting.has_arena && !(flags & SCALEFIT_FIXED_MEMORY);
    struct scalefit_team public;
    SfMemory memory;
    if (!sf_workload_configure(workload, count, &public, fault) ||
        !sf_memory_init(&memory, public.shared_size, public.local_size, count,
                        movable ? SF_WORKER_ARENA : -1, seed, fault))
        return NULL;
    SfTeam *team = sf_pages_new(team_bytes(count));
    team->public = public;
    team->workload = workload;
    team->threads = threads;
    team->memory = memory;
    team->count = count;
    team->crowded = count > workload->setting.place_count;
    team->barrier = sf_barrier_new(count, team->crowded || flags & SCALEFIT_WAITS);
    add_workers(team);
    if (run_setup(team, seed, fault))
        return team;
    free_team(team);
    return NULL;
}

bool sf_team_retire(SfTeam *team, SfFault *fault)
{
    const struct scalefit_workload *code = &team->workload->code;
    bool sound = sf_memory_enter(&team->memory, 0, fault);
    if (sound) {
        const char *complaint = code->verify ? code->verify(&team->public) : NULL;
        sound = !complaint || sf_fault(fault, SF_FAULT_WRONG, "%s", complaint);
        if (code->teardown)
            code->teardown(&team->public);
    }
    free_team(team);
    return sound;
}
