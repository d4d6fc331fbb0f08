/* A lesson: a teacher's texts, the series that it measures, and what it claims they will show. */
#pragma once

#include "data/result.h"

enum {
    SF_MOST_LAW_PARAMETERS = 2
};

typedef struct {
    const char *name;
    const char *title;                                  /* as the subject of a sentence */
    const char *parameters[SF_MOST_LAW_PARAMETERS + 1]; /* ends with NULL */
    bool durations; /* the parameters are in ns; otherwise they are fractions */
    double (*speedup)(const double *parameters, double n);
    double (*ceiling)(const double *parameters); /* NULL if the law has none */
} SfLessonLaw;

/* Ends with a NULL name. */
extern const SfLessonLaw sf_lesson_laws[];

typedef enum {
    SF_CLAIM_LAW,     /* the speed-up follows a law at every size */
    SF_CLAIM_BEATS,   /* at the largest common size, throughput is `factor` times a rival's */
    SF_CLAIM_AT_MOST, /* at the largest size, the speed-up is no more than `factor` */
    SF_CLAIM_PEAK,    /* the USL, fitted to the first sizes, finds the peak */
} SfClaimKind;

typedef enum {
    SF_CLAIM_UNMEASURED, /* not yet, the workload failed, time ran out, or nothing was forecast */
    SF_CLAIM_HELD,
    SF_CLAIM_MISSED,
    SF_CLAIM_UNCLEAR,
    SF_CLAIM_DISTURBED,
    SF_CLAIM_TOO_SMALL, /* the machine is */
} SfClaimOutcome;

typedef struct {
    SfClaimKind kind;
    SfSeries *series; /* borrowed, as is the rival */
    const SfSeries *rival;
    bool remedy;
    double tolerance; /* as a fraction of the prediction */
    double factor;
    const SfLessonLaw *law; /* for a peak: NULL until the first sizes have given one */
    double parameters[SF_MOST_LAW_PARAMETERS];
    SfEstimate peak_n;

    double n;          /* the largest size that was planned, and that a rival has too */
    bool one_size;     /* the machine has room for no more */
    char *expectation; /* as it was stated before measuring */
    char *forecast;    /* of a peak: as it was stated between the two measurements */
    SfClaimOutcome outcome;
    char *message; /* what was seen, with its figures */
} SfClaim;

typedef struct {
    char *name;
    char *title;
    char *question;
    /* These three may be NULL. */
    char *reasoning;
    char *explanation;
    char *remedy;
    GPtrArray *series; /* SfSeries, borrowed */
    GPtrArray *specs;  /* char *: the workload of each series, as it was typed */
    GArray *claims;    /* SfClaim */
    double elapsed_s;  /* NaN until it is measured */
} SfLesson;

SfLesson *sf_lesson_new(void);
void sf_lesson_free(SfLesson *lesson);

static inline SfClaim *sf_claim_at(const SfLesson *lesson, guint index)
{
    return &g_array_index(lesson->claims, SfClaim, index);
}

/* NULL for an unknown name. */
const SfLessonLaw *sf_lesson_law(const char *name);

/* The speed-up that the claim's law gives, over the smallest size of its series. */
double sf_claim_speedup(const SfClaim *claim, double n);

/* The speed-up that the claim's law never passes; infinite if there is none. */
double sf_claim_ceiling(const SfClaim *claim);

/* Whether the sizes go far enough to show that ceiling. */
bool sf_claim_nears_ceiling(const SfClaim *claim);

/* The first claim that gives the series a curve to follow, or NULL. */
const SfClaim *sf_lesson_curve(const SfLesson *lesson, const SfSeries *series);

/* Whether the series is there only to test the remedy. */
bool sf_lesson_is_remedy(const SfLesson *lesson, const SfSeries *series);

/* Words the expectation of each claim, from the sizes that are planned. */
void sf_lesson_expect(SfLesson *lesson);

/* Sets the outcome and the message of each claim. The series must be analysed. */
void sf_lesson_judge(SfLesson *lesson);

/* The judged lesson, as docs/teaching.md describes it. `result` holds its series. */
json_t *sf_lesson_json(const SfLesson *lesson, const SfResult *result);
