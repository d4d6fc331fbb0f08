/* The subjects of the result file. Each has one source file, which both writes and reads it. */
#pragma once

#include "base/drain.h"
#include "data/json_fields.h"
#include "data/result.h"

/* The "machine" member. A NULL machine is null. */
void sf_json_put_machine(SfJsonWriter *writer, const SfMachine *machine);
bool sf_json_get_machine(const json_t *document, SfMachine **machine, GError **error);

/* The "core_to_core" member of the machine and the "survey" member; absent for NULL. */
void sf_json_put_latencies(SfJsonWriter *writer, const SfLatencies *latencies);
bool sf_json_get_latencies(const json_t *machine, SfLatencies **latencies, GError **error);
void sf_json_put_survey(SfJsonWriter *writer, const SfSurvey *survey);
bool sf_json_get_survey(const json_t *document, SfSurvey **survey, GError **error);

/* The "series" member. */
void sf_json_put_series(SfJsonWriter *writer, const SfResult *result, SfDrain drain);
bool sf_json_get_series(const json_t *document, SfResult *result, GError **error);

/* The "points" member of a series. */
void sf_json_put_points(SfJsonWriter *writer, const SfSeries *series);
bool sf_json_get_points(const json_t *object, SfSeries *series, GError **error);

/* The "trials" member of a point. */
void sf_json_put_trials(SfJsonWriter *writer, const SfPoint *point);
bool sf_json_read_trial(const json_t *object, void *target, GError **error);
bool sf_json_get_trials(const json_t *object, SfPoint *point, GError **error);

/* The "profiles" member of a point, and the members that are worked out from them. */
void sf_json_put_profiles(SfJsonWriter *writer, const SfPoint *point);
bool sf_json_get_profiles(const json_t *object, SfPoint *point, GError **error);
void sf_json_put_insight(SfJsonWriter *writer, const SfInsight *insight);

/* "verdict" and the members that go with it. Read them after the series. */
void sf_json_put_comparison(SfJsonWriter *writer, const SfComparison *comparison);
bool sf_json_get_comparison(const json_t *document, SfResult *result, GError **error);

/* The members of a series that come from analysis, which are never read back. */
void sf_json_put_analysis(SfJsonWriter *writer, const SfSeries *series);

/* Borrows the array under `key`, if any, having checked that it has a count for each worker. */
bool sf_json_get_per_worker(const json_t *object, const char *key, double n, json_t **array,
                            GError **error);
