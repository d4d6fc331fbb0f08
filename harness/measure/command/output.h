/* One stream of a command's output, of any length, in bounded memory. */
#pragma once

#include "measure/command/sense.h"
#include "process/supervisor.h"

/* The unit that follows a metric, such as "ms" or "Gbits"; empty for any other word. */
typedef struct {
    char text[16];
} SfMetricUnit;

typedef struct {
    int inlet; /* the pipe's end for the command */
    int outlet;
    const GRegex *metric; /* or NULL */
    GString *opening;     /* the first few lines */
    GString *text;        /* the latest part */
    gsize searched;       /* how much of `text` the metric was already sought in */
    char *match;          /* of the last match: its first group, or all of it; or NULL */
    bool match_is_cut;    /* it is part of a number such as 1.2e+06, 1,990 or 1:10 */
    SfMetricUnit unit;
    SfMetricSense sense;
} SfOutput;

SfOutput *sf_output_new(const GRegex *metric, GError **error);
void sf_output_free(SfOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfOutput, sf_output_free)

/* Takes some of what is in the pipe, without blocking. Returns how many bytes. */
gsize sf_output_read(SfOutput *output);
/* Does that whenever there is something, during a wait. */
SfWatch sf_output_watch(SfOutput *output);
/* Takes the rest, once the command has ended, and completes `match`. */
void sf_output_finish(SfOutput *output);

/* Whether its start or its latest part holds `text`. */
bool sf_output_holds(const SfOutput *output, const char *text);

/* The number in `match`, which is not NULL. */
bool sf_output_number(const SfOutput *output, double *value, GError **error);

/* Adds to an error "; `label`: " and the first and last lines as one line of UTF-8, if there are
 * any. */
void sf_output_quote(const SfOutput *output, const char *label, GError *error);
