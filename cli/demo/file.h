/* Lesson files: the built-in ones, and a teacher's own. */
#pragma once

#include "base/embedded.h"
#include "cli/config.h"
#include "jobs/session.h"
#include "lesson/lesson.h"

/* The files of configs/lessons, in a lecture's order. Each is named NUMBER-NAME.json. */
extern const SfEmbedded sf_lesson_files[];

typedef struct {
    char *origin;        /* its path, or the name of a built-in lesson */
    GBytes *text;        /* ends with a NUL */
    SfConfig *workloads; /* its `args` also hold the lesson's texts and settings */
    SfConfig *predictions;
    SfLesson *lesson; /* has only its texts, until it is added to a session */
    guint first;      /* its first experiment in that session */
} SfLessonFile;

/*
 * SfLessonFile for each operand: a built-in lesson, a path, or "all". Without operands, the
 * built-in ones.
 */
GPtrArray *sf_lesson_files_load(const SfArgs *args, GError **error);

/* Adds its workloads, at the sizes that suit the machine, and states its claims about them. */
bool sf_lesson_file_add(SfLessonFile *file, SfSession *session, GError **error);
