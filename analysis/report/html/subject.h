/* The series that a page is about, each with a name that tells it from the others. */
#pragma once

#include "data/result.h"

/* An analysed result. */
typedef struct {
    const SfResult *result;
    const char *name; /* of its file, or whatever tells it from other sources; may be NULL */
} SfSource;

typedef struct {
    const SfSource *source;
    guint source_index;
    const SfSeries *series;
    char *workload;       /* the series' name with all its settings */
    char *short_name;     /* with only the settings that tell it from others of that name */
    char *label;          /* unique; with the source's name if there are several sources */
    const char *side;     /* "BASE" or "NEW" in a comparison; otherwise NULL */
    bool distrusted;      /* other work disturbed so much of it that nothing is fitted */
    double last_fitted_n; /* larger sizes are oversubscribed, or got nothing done; NaN if all are */
    GPtrArray *points;    /* SfPoint: those to show, which are all unless there are very many */
} SfSubject;

enum {
    SF_MOST_SUBJECTS = 400
};

/*
 * SfSubject, for each series that has a curve to draw, up to SF_MOST_SUBJECTS. They borrow the
 * sources. `left_out`, unless it is NULL, receives the number of series beyond that.
 */
GPtrArray *sf_subjects_new(const SfSource *sources, size_t count, guint *left_out);

static inline const SfSubject *sf_subject_at(const GPtrArray *subjects, guint index)
{
    return g_ptr_array_index(subjects, index);
}

static inline const SfPoint *sf_shown_point(const SfSubject *subject, guint index)
{
    return g_ptr_array_index(subject->points, index);
}

/* The size that speed-ups are relative to, and the best one. NULL if nothing got done. */
const SfPoint *sf_subject_baseline(const SfSubject *subject);
const SfPoint *sf_subject_best(const SfSubject *subject);

/* Whether its name only says what was measured, as a table's heading "throughput" does. */
bool sf_subject_is_unnamed(const SfSubject *subject);

/* Such as "ops/s"; NULL if the unit, and so the period too, is unknown. */
char *sf_subject_unit(const SfSubject *subject);
