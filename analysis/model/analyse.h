/* From trials to figures, fits, findings and a conclusion. */
#pragma once

#include "data/result.h"

typedef enum {
    SF_LOSS_RELATIVE, /* least squares on logs: every size counts alike */
    SF_LOSS_ABSOLUTE, /* least squares on throughput: the fastest sizes count most */
} SfLoss;

typedef struct {
    SfLoss loss;

    /* Sizing questions. Zero, or NULL, asks nothing. */
    const GArray *predict; /* double: sizes above 0 */
    double target;         /* a throughput to reach */
    double least_efficiency;
    double think_s; /* between a worker's requests */
} SfAnalysisOptions;

/* Fills in the points' figures and replaces series->analysis. `options` may be NULL. */
void sf_series_analyse(SfSeries *series, const SfAnalysisOptions *options);
void sf_result_analyse(SfResult *result, const SfAnalysisOptions *options);
