/* The verdict of a gate. In a comparison, series 2i and 2i + 1 are scenario i's BASE and NEW. */
#pragma once

#include "data/estimate.h"

#include <glib.h>
#include <stdbool.h>

/* In ascending gravity: the whole takes the gravest of its parts. */
typedef enum {
    SF_PASS,
    SF_INCONCLUSIVE,
    SF_REGRESSION,
    SF_FAILED,
} SfVerdict;

/* "pass", "inconclusive", "regression", "failed", then NULL. */
extern const char *const sf_verdict_names[];

typedef struct {
    char *name; /* NULL if there is only this one */
    double threshold;
} SfScenario;

/* Throughput at one size. */
typedef struct {
    int scenario;
    double n;
    SfEstimate change; /* NEW/BASE - 1; the intervals of all sizes hold together at 95% */
    SfVerdict verdict;
    bool improved; /* confidently faster by more than the threshold */
} SfChange;

/* A limit on fairness or latency at one size, or a failure. */
typedef struct {
    char *name;    /* such as "mutex at N = 2: p99" */
    char *message; /* what was measured, against what limit */
    SfVerdict verdict;
} SfCheck;

typedef struct {
    SfVerdict verdict;
    char *conclusion;  /* one sentence; if inconclusive, it says what would settle it */
    GArray *scenarios; /* SfScenario; empty when `run` only checks limits */
    GArray *changes;   /* SfChange, by scenario and then size */
    GArray *checks;    /* SfCheck */
    GPtrArray *notes;  /* char *: what else the reader should know */
} SfComparison;

SfComparison *sf_comparison_new(void);
void sf_comparison_free(SfComparison *comparison);

void sf_comparison_add_scenario(SfComparison *comparison, const char *name, double threshold);
void sf_comparison_add_check(SfComparison *comparison, SfVerdict verdict, const char *name,
                             const char *format, ...) G_GNUC_PRINTF(4, 5);
/* A note that is already there is not added again. */
void sf_comparison_add_note(SfComparison *comparison, const char *format, ...) G_GNUC_PRINTF(2, 3);
