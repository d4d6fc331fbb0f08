/* Lessons for a terminal, in the order in which they happen, and as a handout. */
#pragma once

#include "lesson/lesson.h"
#include "report/style.h"

/* The title, the question and the prediction. */
char *sf_text_lesson_opening(const SfLesson *lesson, SfStyle style);

/* The first sizes of a claim about a peak, and its forecast. */
char *sf_text_lesson_forecast(const SfLesson *lesson, const SfClaim *claim, SfStyle style);

/* The measurement, the explanation and the remedy of a judged lesson. */
char *sf_text_lesson_closing(const SfLesson *lesson, SfStyle style);

/* A page of judged lessons (SfLesson), whose series `result` holds. */
char *sf_lesson_handout(const GPtrArray *lessons, const SfResult *result);
