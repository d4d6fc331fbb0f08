/* A workload in its worker program: starting that when need be, and making, running and ending
 * teams. */
#pragma once

#include "measure/runner.h"
#include "measure/workload/code.h"

typedef struct {
    SfLink link;
    SfCode *code;
    GArray *places; /* SfPlace */
    bool weak;
    double timeout_s; /* 0 for the usual */

    GHashTable *facts; /* SfTeamFacts by size, once asked for */
    GArray *alive;     /* int: the sizes of the worker's teams, oldest first */
    bool has_helpers;
} SfTeams;

/* Has a worker check the spec. Worker i will run on cpus[i % cpus->len]. */
SfTeams *sf_teams_new(SfHost *host, const char *spec, const GArray *cpus, bool weak,
                      double timeout_s, GError **error);
void sf_teams_free(SfTeams *teams);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfTeams, sf_teams_free)

/* What the team of size `n` asks for. NULL if it refuses its parameters. */
const SfTeamFacts *sf_teams_facts(SfTeams *teams, int n, GError **error);

bool sf_teams_has(const SfTeams *teams, int n);

/* Makes the team if need be. The windows are as for SfRunner; `detail` is for observed kinds. */
bool sf_teams_run(SfTeams *teams, SfRunKind kind, const SfTrialRequest *request, SfWindow *windows,
                  SfDetail *detail, GError **error);

/* Straight after a run, while its CPUs are at full speed. */
bool sf_teams_probe(SfTeams *teams, const SfTrialRequest *request, SfProbeReport *report,
                    GError **error);

/* Verifies and ends the team of size `n`, if there is one. */
bool sf_teams_retire(SfTeams *teams, int n, GError **error);

/* Ends the worker, so that the next request gets a new process. */
void sf_teams_renew(SfTeams *teams);

/* The silence that is a hang, when so many workers on `cpus` CPUs queue for a lock. */
double sf_usual_timeout_s(int lock_waiters, int cpus);
