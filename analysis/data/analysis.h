/* What analysis concludes about a series. All of it can be worked out again from the trials. */
#pragma once

#include "data/estimate.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SF_MODEL_NONE, /* too few sizes, or no law fits */
    SF_MODEL_LINEAR,
    SF_MODEL_AMDAHL,
    SF_MODEL_USL,
    SF_MODEL_GUSTAFSON, /* weak scaling only */
} SfModel;

#define SF_MISFIT_SIGNIFICANCE 0.01

/* The test of whether the full USL, or for weak scaling Gustafson's law, describes the curve. */
typedef struct {
    const char *test; /* "repeats", "pattern", "scatter" or "shape"; NULL if none was possible */
    double p_value;   /* of "repeats" and "pattern" */
    double scatter;   /* the typical miss, as a fraction */
    double worst;     /* measured over fitted, less 1, where they are furthest apart */
    double worst_n;
    bool poor;
} SfLackOfFit;

typedef struct {
    SfModel model; /* the simplest that the data support */

    /* Of the full USL. */
    SfEstimate alpha;
    SfEstimate beta;
    SfEstimate gamma;
    SfEstimate peak_n;
    SfEstimate ceiling; /* on speed-up, from contention alone: 1/alpha */

    /* Of Amdahl's law alone. With two sizes this is all that is known: alpha + 2 beta. */
    SfEstimate amdahl_serial;
    SfEstimate amdahl_gamma;

    /* Of timed, fixed work that follows Amdahl's law: T = serial + parallel / N. */
    SfEstimate serial_s;
    SfEstimate parallel_s;

    /* Of Gustafson's law. */
    SfEstimate gustafson_serial;
    double gustafson_n;          /* the baseline size */
    double gustafson_throughput; /* fitted, at that size */

    SfLackOfFit lack_of_fit;
} SfFit;

/* A lasting jump between neighbouring sizes that the trend on neither side explains. */
typedef struct {
    double from_n;
    double to_n;
    double change;        /* -0.3 is 30% below that trend; for a cliff, the whole drop */
    bool cliff;           /* a fall steeper than any USL's */
    const char *boundary; /* the kind of the series' boundary that lies there, borrowed; or NULL */
} SfStep;

typedef enum {
    SF_TREND_RISING,
    SF_TREND_SUPERLINEAR,
    SF_TREND_LEVEL,
    SF_TREND_FALLING,
    SF_TREND_PEAKED, /* rises, then falls */
} SfTrend;

/* A stretch of sizes that behave alike. Neighbours share a size unless a step parts them. */
typedef struct {
    double from_n;
    double to_n;
    SfTrend trend;
    double exponent; /* throughput goes as N to this power */
    SfFit fit;       /* of these sizes alone; its model is none if they do not allow one */
} SfRegime;

typedef struct {
    double n;
    SfEstimate throughput;
    SfEstimate response_s; /* by Little's law, less the think time; a timed job's duration */
    const char *basis;     /* "interpolated" or "extrapolated"; NULL without a forecast */
} SfPrediction;

typedef enum {
    SF_REACH_NOT_ASKED, /* or nothing can be predicted */
    SF_REACH_MEASURED,  /* within the measured sizes */
    SF_REACH_PREDICTED, /* only by extrapolation */
    SF_REACH_UNLIKELY,  /* only the top of the band does */
    SF_REACH_NEVER,     /* not even that */
} SfReach;

/* NaN where a question was not asked or has no answer. */
typedef struct {
    double target; /* a throughput */
    SfReach reach;
    SfEstimate target_n; /* the smallest size that gives it */
    double horizon_n;    /* the largest size that was considered */

    double least_efficiency;
    SfEstimate efficient_n; /* the largest size that keeps it; infinite past the horizon */

    double think_s;

    double next_n;           /* the unmeasured size that would narrow the answers most */
    const char *next_reason; /* such as "to place the peak" */
} SfSizing;

/* What sf_predict works from: one allocation, private to model/forecast.c. */
typedef struct SfForecast SfForecast;

typedef struct {
    char *code;    /* such as "retrograde" */
    char *message; /* for the reader: what was seen and what it means */
} SfFinding;

/* A stretch of the run in which the core-to-core latency held steady. */
typedef struct {
    double latency_ns;
    double share;       /* of the rounds */
    GArray *throughput; /* SfEstimate, one for each point of the series */
    GArray *speedup;    /* likewise */
} SfState;

typedef struct {
    SfFit fit;
    double best_n;    /* the best measured size */
    GArray *findings; /* SfFinding */
    GArray *states;   /* SfState; empty unless the machine changed state */
    char *conclusion; /* one plain sentence */

    double plateau_n;    /* from here to the last size, throughput is level; or NaN */
    double saturation_n; /* the smallest size within 5% of the best; NaN if still rising */
    double capacity_n;   /* the smallest size that failed above the largest that ran; or NaN */
    GArray *steps;       /* SfStep, in ascending n */
    GArray *regimes;     /* SfRegime, in ascending n; empty if one law fits or nothing parts them */
    GArray *predictions; /* SfPrediction, in the order asked */
    SfSizing sizing;
    SfForecast *forecast; /* NULL if nothing can be predicted */
} SfAnalysis;

/* A fit in which nothing is known yet. */
SfFit sf_fit_unknown(void);

/* An analysis in which nothing is known yet. */
SfAnalysis *sf_analysis_new(void);
void sf_analysis_free(SfAnalysis *analysis);

void sf_analysis_add_finding(SfAnalysis *analysis, const char *code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool sf_analysis_has_finding(const SfAnalysis *analysis, const char *code);

/* "linear", "amdahl", "usl", "gustafson", or NULL. */
const char *sf_model_name(SfModel model);
/* "rising", "superlinear", "level", "falling" or "peaked". */
const char *sf_trend_name(SfTrend trend);
/* "measured", "predicted", "unlikely", "never", or NULL. */
const char *sf_reach_name(SfReach reach);
