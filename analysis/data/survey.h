/* What makes a result the survey of a machine, and the answers that its series give. */
#pragma once

#include "data/estimate.h"

#include <glib.h>
#include <stdbool.h>

/* The `role` of a series: the question that it is there to answer. */
#define SF_ROLE_COMPUTE "compute"
#define SF_ROLE_MEMORY "memory"
#define SF_ROLE_ATOMIC "atomic"
#define SF_ROLE_FALSE_SHARING "false-sharing"
#define SF_ROLE_LOCK "lock"
#define SF_ROLE_STRIDE "stride" /* one of the stride sweep, at N = 1 and 2: no curve to draw */

/* One line of the summary. */
typedef struct {
    char *code;       /* such as "smt-gain" */
    char *label;      /* a word or two, such as "SMT" */
    char *message;    /* whole sentences, with the figures and their intervals */
    bool answered;    /* if not, the message says why this machine or this run cannot show it */
    SfEstimate value; /* the main figure, if there is one */
    double n;         /* the size that it is about, or NaN */
    GStrv names;      /* the locks or series that it is about, or NULL */
} SfAnswer;

typedef struct {
    double budget_s; /* of all sittings together; NaN for `scalefit machine` */
    GArray *answers; /* SfAnswer, in reading order; from analysis */
} SfSurvey;

SfSurvey *sf_survey_new(void);
void sf_survey_free(SfSurvey *survey);

/* Adds an unanswered line without figures, which is valid until the next is added. */
SfAnswer *sf_survey_add(SfSurvey *survey, const char *code, const char *label, const char *format,
                        ...) G_GNUC_PRINTF(4, 5);
