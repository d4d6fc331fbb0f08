#include "worker/server.h"

#include "worker/probe.h"
#include "worker/run.h"

#include <stdio.h>
#include <string.h>

enum {
    PROBED_LINES = 64
};

typedef struct {
    SfMessage loaded; /* holds the workload's places and texts */
    SfWorkload workload;
    SfThreads *threads;
    SfTeam *teams;
} Server;

static bool load(Server *server, SfMessage *request, SfFault *fault)
{
    server->loaded = *request;
    *request = (SfMessage){0};
    if (!sf_workload_load(&server->workload, &server->loaded, fault))
        return false;
    server->threads = sf_threads_new(server->workload.places, server->workload.setting.place_count);
    return true;
}

static bool configure(const Server *server, int n, SfMessage *reply, SfFault *fault)
{
    struct scalefit_team team;
    if (!sf_workload_configure(&server->workload, n, &team, fault))
        return false;
    SfTeamFacts facts = {team.shared_size, team.local_size, team.work, team.window_s,
                         team.warmup_s};
    sf_put(reply, &facts, sizeof facts);
    return true;
}

/* Where the team of size `n` is in the list, or would be added. */
static SfTeam **find_team(Server *server, int n)
{
    SfTeam **link = &server->teams;
    while (*link && (*link)->count != n)
        link = &(*link)->next;
    return link;
}

static bool run(Server *server, const SfRequest *request, SfMessage *reply, SfFault *fault)
{
    SfTeam **team = find_team(server, request->n);
    if (!*team)
        *team =
            sf_team_new(&server->workload, server->threads, request->n, request->block_seed, fault);
    return *team && sf_team_run(*team, request, reply, fault);
}

static bool retire(Server *server, int n, SfFault *fault)
{
    SfTeam **link = find_team(server, n);
    SfTeam *team = *link;
    if (team)
        *link = team->next;
    return !team || sf_team_retire(team, fault);
}

/* Another line each round, so that the probes show how much latency owes to the address alone. */
static bool probe(const Server *server, const SfRequest *request, SfMessage *reply, SfFault *fault)
{
    static _Alignas(SF_APART) char lines[PROBED_LINES][SF_APART];
    SfProbeReport report = {0};
    bool apart = request->n > 1 && server->workload.setting.place_count > 1;
    if ((apart && !sf_probe_latency(server->threads, lines[request->round_seed % PROBED_LINES],
                                    &report.latency_ns, fault)) ||
        !sf_probe_spin_rate(server->threads, &report.steps_per_ns, fault))
        return false;
    sf_put(reply, &report, sizeof report);
    return true;
}

static bool answer(Server *server, SfMessage *message, SfMessage *reply, SfFault *fault)
{
    SfRequest request = *(const SfRequest *)sf_take(message, sizeof request);
    switch (request.kind) {
    case SF_REQUEST_DESCRIBE:
    case SF_REQUEST_DESCRIBE_LOCK:
        return sf_workload_describe(sf_take_text(message), request.kind == SF_REQUEST_DESCRIBE_LOCK,
                                    reply, fault);
    case SF_REQUEST_LOAD:
        return load(server, message, fault);
    case SF_REQUEST_CONFIGURE:
        return configure(server, request.n, reply, fault);
    case SF_REQUEST_RUN:
        return run(server, &request, reply, fault);
    case SF_REQUEST_PROBE:
        return probe(server, &request, reply, fault);
    case SF_REQUEST_RETIRE:
        return retire(server, request.n, fault);
    }
    return false;
}

void sf_serve(int socket)
{
    Server server = {0};
    SfMessage request = {0};
    SfMessage reply = {0};
    while (sf_receive(socket, &request)) {
        SfFault fault = {0};
        sf_message_reset(&reply);
        sf_put(&reply, &fault, sizeof fault);
        if (!answer(&server, &request, &reply, &fault))
            memcpy(reply.data, &fault, sizeof fault);
        (void)fflush(stdout);
        sf_send(socket, &reply);
    }
}
