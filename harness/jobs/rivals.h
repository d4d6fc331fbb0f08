/* Noticing another scalefit, of any user, that measures on the same CPUs at the same time. */
#pragma once

#include "jobs/session.h"

typedef struct SfRivals SfRivals;

/* Lets others know of the CPUs that the session's series use, until it is freed. */
SfRivals *sf_rivals_new(const SfSession *session);
void sf_rivals_free(SfRivals *rivals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfRivals, sf_rivals_free)

/*
 * If there is a rival, or was at the last call, sets `shared_cpus` in each series that has gained
 * trials since then.
 */
void sf_rivals_check(SfRivals *rivals);
