/* An external command as something to measure: one run is one trial. */
#pragma once

#include "measure/host.h"
#include "measure/runner.h"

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

/* Fails if the program that would run first is not there. */
bool sf_external_check(const SfExternal *external, GError **error);

typedef struct {
    GArray *cpus;     /* int: size N gets the first N; NULL to leave the command free */
    double timeout_s; /* 0 to follow the runs so far */
    /* Holds what followed the first figure that any command printed, which all must keep to. */
    char **metric_unit;
} SfExternalSettings;

/* Describes the command in the series, and honours its `weak`. All must outlive the runner. */
SfRunner *sf_external_runner_new(SfHost *host, const SfExternal *external,
                                 SfExternalSettings settings, SfSeries *series);
