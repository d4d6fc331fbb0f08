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
    double set_aside; /* the largest share of any size's rounds left out as disturbed */
    bool tainted;     /* some size had too few undisturbed blocks */
} SfCurve;

/* Of a summarised series, without the sizes that are oversubscribed or did no work. */
SfCurve sf_curve_of(const SfSeries *series);
void sf_curve_clear(SfCurve *curve);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SfCurve, sf_curve_clear)

static inline const SfSample *sf_curve_last(const SfCurve *curve)
{
    return &curve->samples[curve->count - 1];
}
