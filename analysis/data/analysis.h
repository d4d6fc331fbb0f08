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
} SfModel;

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
} SfFit;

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
} SfAnalysis;

/* An analysis in which nothing is known yet. */
SfAnalysis *sf_analysis_new(void);
void sf_analysis_free(SfAnalysis *analysis);

void sf_analysis_add_finding(SfAnalysis *analysis, const char *code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool sf_analysis_has_finding(const SfAnalysis *analysis, const char *code);

/* "linear", "amdahl", "usl", or NULL. */
const char *sf_model_name(SfModel model);
