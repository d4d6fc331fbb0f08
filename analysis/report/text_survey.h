/* What `survey` and `machine` print. */
#pragma once

#include "data/result.h"
#include "report/style.h"

/* The machine and the summary, on one screen. */
char *sf_text_survey(const SfResult *result, SfStyle style);

/* The machine in full, what was measured of it, and its distortions with their remedies. */
char *sf_text_examination(const SfResult *result, SfStyle style);

/* The lines of the summary alone. */
void sf_append_survey(GString *out, SfStyle style, const SfSurvey *survey);
