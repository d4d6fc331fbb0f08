/* Running a team through a warm-up and its windows, and reporting what each worker did. */
#pragma once

#include "worker/team.h"

/* Puts the answer to SF_REQUEST_RUN: its shares are by worker, and then by window. */
bool sf_team_run(SfTeam *team, const SfRequest *request, SfMessage *reply, SfFault *fault);
