/* One summary a size: what the fits and the search for shapes work on. */
#pragma once

#include "data/result.h"

typedef struct {
    double n;
    double speedup; /* over the first sample; positive */
    double error;   /* the standard error of the log of this size's throughput; NaN if unknown */
    const SfPoint *point;
} SfSample;

typedef struct {
    SfSample *samples; /* in ascending n; the first is the series' baseline */
    size_t count;
    double df; /* of the errors; 0 unless every sample has one */
    /*
     * Measured by scalefit. The errors then hold everything accidental, whereas another tool's
     * repeats may share an offset. They are those of speed-ups, so each includes the baseline's.
     */
    bool paired;
    double shared_variance; /* the baseline's part of each, if paired */
    double set_aside;       /* the largest share of any size's rounds left out as disturbed */
    bool tainted;           /* some size had too few undisturbed blocks */
    bool weak;              /* the work grows with N */
    bool timed;             /* throughput is one over the seconds of a job */
    bool whole;             /* every size is a whole number */
} SfCurve;

/* Of a summarised series, without the sizes that are oversubscribed or did no work. Where there are
 * thousands, close neighbours are pooled. */
SfCurve sf_curve_of(const SfSeries *series);
/* A copy of some of the samples, with the first of them as its baseline. */
SfCurve sf_curve_part(const SfCurve *curve, const SfSample *first, size_t count);
void sf_curve_clear(SfCurve *curve);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SfCurve, sf_curve_clear)

/* Of the log of this size's throughput alone. */
static inline double sf_own_variance(const SfCurve *curve, size_t index)
{
    double error = curve->samples[index].error;
    if (!curve->paired)
        return error * error;
    return index == 0 ? curve->shared_variance : error * error - curve->shared_variance;
}

/* The geometric middle of two sizes, whole if the curve's are; NaN if none lies between them. */
double sf_size_between(const SfCurve *curve, double one, double other);

static inline const SfSample *sf_curve_last(const SfCurve *curve)
{
    return &curve->samples[curve->count - 1];
}
