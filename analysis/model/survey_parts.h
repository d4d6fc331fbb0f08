/* Inside this module only: the questions of a survey, and what answering them needs. */
#pragma once

#include "data/result.h"
#include "model/phrase.h"
#include "model/rate.h"
#include "model/statistics.h"

/* Each adds its lines to result->survey. */
void sf_answer_latency(const SfResult *result);
void sf_answer_stride(const SfResult *result);
void sf_answer_compute(const SfResult *result);
void sf_answer_smt(const SfResult *result);
void sf_answer_memory(const SfResult *result);
void sf_answer_sharing(const SfResult *result);
void sf_answer_crossings(const SfResult *result);
void sf_answer_spread(const SfResult *result);
void sf_answer_steps(const SfResult *result);
void sf_answer_locks(const SfResult *result);

/* The series with this role and placement, in order. The array borrows them. */
GPtrArray *sf_survey_rivals(const SfResult *result, const char *role, const char *placement);
/* The first of them, or NULL. */
const SfSeries *sf_survey_series(const SfResult *result, const char *role, const char *placement);

/* Its lock, if it has one, or else its workload. */
const char *sf_curve_name(const SfSeries *series);
/* The size above which the series crosses a boundary of this kind, or NaN. */
double sf_boundary_n(const SfSeries *series, const char *kind);
/* NaN for NULL, or without points. */
double sf_largest_n(const SfSeries *series);

/*
 * The throughput at size `n`, and that over the throughput at `base_n`. The value is NaN unless it
 * can be relied on: measured in undisturbed blocks, enough for an interval. `series` may be NULL.
 */
SfRate sf_sure_rate(const SfSeries *series, double n);
SfRate sf_sure_ratio(const SfSeries *series, double n, double base_n);

static inline SfEstimate sf_usual_estimate(SfRate rate)
{
    return sf_rate_estimate(rate, SF_CONFIDENCE);
}

/* "1.92× (1.90 to 1.94)". */
SfPhrase sf_phrase_factor(SfEstimate factor);
/* "45.2 GB/s (±0.4%)", for the unit "B/s". */
SfPhrase sf_phrase_rate(SfEstimate rate, const char *unit);

/* Marks an answer as given. */
void sf_settle(SfAnswer *answer, SfEstimate value, double n);
/* Adds the line for a question whose figures are missing. */
void sf_answer_unmeasured(const SfResult *result, const char *code, const char *label);
