/* Answers to "how many workers?", from the forecast. */
#pragma once

#include "model/evidence.h"

/* Sets the analysis's predictions and sizing. Without a forecast the answers are unknown. */
void sf_answer_sizing(const SfEvidence *evidence, const SfAnalysisOptions *options,
                      SfAnalysis *analysis);

/* Sets `next_n` and `next_reason`, once the other answers are in. The curve has samples. */
void sf_choose_next_size(const SfEvidence *evidence, SfAnalysis *analysis);
