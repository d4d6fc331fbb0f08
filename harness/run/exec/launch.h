/* Starts one command, times it, and ends all that it started. Only for use in a keeper. */
#pragma once

#include "run/exec/output.h"

typedef struct {
    int lifeline; /* becomes readable once scalefit has gone, or wants to stop */
    int children; /* becomes readable when a child ends or stops */
    int null;
} SfLauncher;

typedef struct {
    char *const *argv;
    char *const *environment;
    bool shell;      /* its statuses for a missing command are a fault of the input */
    const int *cpus; /* to confine it to */
    int cpu_count;   /* 0 to leave it free */
    double timeout_s;
    SfOutput *out; /* NULL to discard standard output */
    SfOutput *err;
} SfLaunch;

/* Processor times are those of the command and of the children that it waited for. */
typedef struct {
    double wall_s;
    double user_s;
    double system_s;
} SfCost;

/* Makes this process deaf to signals, and the parent of any orphan among its descendants. */
SfLauncher sf_launcher_open(int lifeline);

/* Fails unless the command exits with status 0. What it left in the background still runs. */
bool sf_launch(const SfLauncher *launcher, const SfLaunch *launch, SfCost *cost, GError **error);

/* Kills every descendant of this process, in whatever group or session. */
void sf_end_descendants(void);
