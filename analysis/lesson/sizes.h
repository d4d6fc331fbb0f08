/* The sizes at which claims are stated and judged. */
#pragma once

#include "lesson/lesson.h"

/* The series must have a point. */
static inline const SfPoint *sf_largest_point(const SfSeries *series)
{
    return sf_point_at(series, series->points->len - 1);
}

/* The point of the claim's series at the largest size that its rival has too; or NULL. */
static inline const SfPoint *sf_contested_point(const SfClaim *claim)
{
    for (guint i = claim->series->points->len; i-- > 0;)
        if (sf_series_find(claim->rival, sf_point_at(claim->series, i)->n))
            return sf_point_at(claim->series, i);
    return NULL;
}
