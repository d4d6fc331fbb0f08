/* The measurements of tools that give each benchmark a name, in which N is then found. */
#pragma once

#include "import/format.h"

typedef struct {
    char *name;
    SfWork work;
    char *failure; /* or NULL */
} SfRun;

/* An array of SfRun. */
GArray *sf_runs_new(void);
void sf_runs_add(GArray *runs, const char *name, SfWork work);
void sf_runs_fail(GArray *runs, const char *name, const char *message);

/* The label of N: that of --n, else `usual` if its number varies, else as sf_choose_label. */
char *sf_runs_label(const GArray *runs, const char *usual, const SfInput *source, GError **error);

/* Runs without the label are left out, and the account says so. */
bool sf_collect_runs(SfCollector *collector, const GArray *runs, const char *label,
                     const char *unit, GError **error);
