/* What the terminal, the handout and the JSON all say about a judged lesson. */
#pragma once

#include "lesson/lesson.h"
#include "report/grid.h"

typedef struct {
    const char *code;  /* for JSON */
    const char *label; /* a sentence, to stand before the claim's message */
    SfInk ink;
} SfOutcomeWords;

SfOutcomeWords sf_outcome_words(SfClaimOutcome outcome);

/* How the claims about the problem, or those about the remedy, came out together. */
typedef struct {
    bool confirmed; /* all that this machine could test held, and there was one at least */
    SfInk ink;
    const char *text;
} SfTally;

SfTally sf_lesson_tally(const SfLesson *lesson, bool remedy);

/* The explanation, marked as theory unless the measurement bore it out; or NULL. */
char *sf_lesson_explanation(const SfLesson *lesson);

/* The name, marked if the series is timed waits. */
char *sf_lesson_series_label(const SfSeries *series);

/* The name, and the workload as `scalefit run` would take it. */
char *sf_lesson_series_title(const SfLesson *lesson, const SfSeries *series);

/* The conditions of measurement that a reader must know: const char *, borrowed. */
GPtrArray *sf_lesson_cautions(const SfSeries *series);

/* Whether series like this one are drawn as throughput: speed-ups would hide a gap between rivals.
 */
bool sf_lesson_shows_throughput(const SfLesson *lesson, const SfSeries *like);

/* Predicted and measured figures at each size. With `bars`, on a scale that the lesson shares. */
SfGrid *sf_lesson_grid(const SfLesson *lesson, const SfSeries *series, bool bars);
