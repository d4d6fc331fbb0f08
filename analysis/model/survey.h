/* The summary of a survey, from its series and latencies. */
#pragma once

#include "data/result.h"

/* Replaces the answers of result->survey, if there is one. The series must have been analysed. */
void sf_summarise_survey(SfResult *result);
