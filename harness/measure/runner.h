/* Something that yields a trial at size N: all that the sweep knows of what it measures. */
#pragma once

#include "base/error.h"
#include "data/result.h"

typedef struct {
    int n;
    double window_s; /* at least this long */
    double warmup_s; /* likewise */
    int windows;     /* one straight after another, with no rest; from 1 to SF_MOST_WINDOWS */
    bool probe;      /* then probe the machine's state */
    bool pilot;      /* a warm-up: the trial is not kept */
    /* For whatever is accidental, such as addresses. Both sides of a pair get the same. */
    uint32_t block_seed;
    uint32_t round_seed;
} SfTrialRequest;

/* A trial, and what else was seen of it that only decides how to measure. */
typedef struct {
    SfTrial trial;  /* without its round and block; its latency is NaN unless it was probed */
    double pause_s; /* a worker's longest pause that was its own doing, as a mean over workers */
    double grown_pages; /* the rise in resident memory, warm-up included */
    bool has_untouched; /* the team has not yet touched all the memory that it asked for */
} SfWindow;

typedef struct SfRunner SfRunner;

/* An implementation puts this first in its own struct. Only `trial` and `free` are required. */
struct SfRunner {
    /* Fills in as many zeroed `windows` as were asked for. */
    bool (*trial)(SfRunner *self, const SfTrialRequest *request, SfWindow *windows, GError **error);
    /* Looks inside the workload, in a window of its own. Fills in an empty profile. */
    bool (*profile)(SfRunner *self, const SfTrialRequest *request, SfProfile *profile,
                    GError **error);
    /* Whether the next trial at size `n` would be the first of a new team. */
    bool (*is_new)(SfRunner *self, int n);
    /* At the end of a block, checks the work done at size `n`. */
    bool (*verify)(SfRunner *self, int n, GError **error);
    /* Then drops whatever could tie the next block to this one. */
    void (*renew)(SfRunner *self);
    /* For a control: makes one operation on one worker take about so long. */
    void (*imitate)(SfRunner *self, double operation_s);
    void (*free)(SfRunner *self);

    bool steady;   /* a short window shows all that a long one would */
    bool lockstep; /* its workers do each operation together */
    /* A trial ignores the window: it takes as long as it takes, whatever its `seconds` say. */
    bool whole_runs;
    bool is_lock;        /* it is a lock inside `mutex` */
    bool has_readers;    /* and that is a reader-writer lock */
    double memory_pages; /* that it may use; 0 if unknown */

    /* What its trials have shown so far. */
    double warmup_s;  /* the longest that a size has needed */
    double window_s;  /* likewise, for a true figure */
    bool has_helpers; /* threads or processes of its own, which work between the windows too */
};
