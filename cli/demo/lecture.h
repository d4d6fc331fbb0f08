/* Giving a lesson: say what is expected, measure, and say what was seen. */
#pragma once

#include "cli/demo/file.h"
#include "cli/store.h"
#include "measure/sweep.h"

typedef struct {
    SfSession *session;
    SfStore *store;
    bool spoken; /* the text goes to standard output as it happens */
} SfLecture;

/* The lesson's seed, its budget, which is hard, and its precision. */
bool sf_lesson_read_sweep(const SfLessonFile *file, SfSweep *sweep, double *precision,
                          GError **error);

/* Leaves the lesson judged, even if a workload fails. It must have been added to the session. */
bool sf_lecture_give(const SfLecture *lecture, const SfLessonFile *file, GError **error);

/* Prints and frees `text`, at once; or only frees it if the lecture is not spoken. */
void sf_lecture_say(const SfLecture *lecture, char *text);
