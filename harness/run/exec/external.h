/* An external command as something to measure: one run is one trial. */
#pragma once

#include "run/session.h"

/* In every word of `argv` and `prepare`, this stands for the size. */
#define SF_SIZE_MARK "{n}"

typedef struct {
    char *name; /* as the user wrote it */
    GStrv argv;
    GStrv prepare;        /* run, untimed, before every run; or NULL */
    bool shell;           /* both are calls of a shell */
    GRegex *metric;       /* finds the throughput in the output; NULL to time the command */
    double metric_unit_s; /* above 0 if the metric is a time instead */
    int warmups;          /* runs at each size that are not kept */
} SfExternal;

void sf_external_free(SfExternal *external);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfExternal, sf_external_free)

/* For `metric`. */
GRegex *sf_external_metric(const char *pattern, GError **error);

/* An SfRunnerMaker whose subject is an SfExternal, which must last until the sweep has ended. */
SfRunner *sf_make_external(SfSession *session, const void *external, const SfSettings *settings,
                           const SfPlacement *placement, SfSeries *series, GError **error);
