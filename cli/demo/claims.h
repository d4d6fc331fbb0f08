/* The entries of a lesson's "predictions". */
#pragma once

#include "cli/options.h"
#include "lesson/lesson.h"

extern const SfOption sf_claim_keys[];

/* Adds a claim about the lesson's series, which must be planned already. */
bool sf_read_claim(const SfArgs *entry, SfLesson *lesson, GError **error);
