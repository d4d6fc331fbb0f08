/* What `machine` and `survey` have in common. */
#pragma once

#include "cli/measure.h"
#include "cli/present.h"

/* Adds its ID, its distortions and the pairs of CPUs to visit to the session's machine. */
void sf_examine_machine(SfSession *session);

/*
 * Measures a planned session, saves it unless `store` is NULL, and presents it. All of that takes
 * until `end_s` on the clock of sf_now_s.
 */
void sf_carry_out_survey(SfSession *session, SfTextOf text_of, const SfArgs *args, SfStore *store,
                         double end_s, GError **error);
