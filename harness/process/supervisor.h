/*
 * The one way to start, watch and end another program: a worker, a command or a compiler.
 *
 * A supervisor has a keeper, a process of its own that starts the programs and adopts whatever they
 * leave behind. The keeper outlives scalefit, even after a kill -9, for long enough to end it all.
 */
#pragma once

#include "base/error.h"

typedef struct SfSupervisor SfSupervisor;

typedef struct {
    char *const *argv;        /* the program is looked for on PATH */
    char *const *environment; /* NULL for scalefit's own */
    const int *files;         /* become its descriptors 0, 1, 2 and so on; -1 is /dev/null */
    int file_count;
    const int *cpus; /* to confine it to */
    int cpu_count;   /* 0 to leave it free */
    /* It may write to the terminal. Otherwise that, like reading, can stop and so end it. */
    bool shares_terminal;
    /* If it must be ended, it first gets SIGTERM and a moment to end what it runs elsewhere. */
    bool gently;
} SfLaunch;

/* Processor times are those of the program and of the children that it waited for. */
typedef struct {
    int status; /* as from waitpid; "stopped" if it wanted the terminal */
    double wall_s;
    double user_s;
    double system_s;
} SfEnding;

/* Something to read while waiting. */
typedef struct {
    int file;
    bool (*on_ready)(void *context); /* returns whether the wait is over */
    void *context;
} SfWatch;

enum {
    SF_MOST_WATCHES = 2
};

typedef enum {
    SF_WAIT_FAILED, /* it could not be started, or a signal came; the error says which */
    SF_WAIT_ENDED,
    SF_WAIT_READY, /* a watch ended the wait */
    SF_WAIT_LATE,
} SfWait;

/* The caller must have no other threads. */
SfSupervisor *sf_supervisor_new(GError **error);
/* Returns once nothing is left. */
void sf_supervisor_free(SfSupervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfSupervisor, sf_supervisor_free)

/* A new private folder under $TMPDIR, which goes with the supervisor. At most once; for g_free. */
char *sf_supervisor_make_folder(SfSupervisor *supervisor, GError **error);

/* The program before must have ended, though what it left in the background may still run. */
void sf_supervisor_start(SfSupervisor *supervisor, const SfLaunch *launch);

/* Time for which scalefit is stopped, as by Ctrl-Z, does not count towards `timeout_s`. */
SfWait sf_supervisor_wait(SfSupervisor *supervisor, const SfWatch *watches, int count,
                          double timeout_s, SfEnding *ending, GError **error);

/* Ends every process that was started, and all their descendants, in whatever group or session. */
void sf_supervisor_end_all(SfSupervisor *supervisor);
