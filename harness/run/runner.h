/* Something that yields a trial at size N: all that the sweep knows of what it measures. */
#pragma once

#include "base/error.h"
#include "data/result.h"

typedef struct {
    int n;
    double window_s; /* at least this long */
    double warmup_s; /* 0 for the runner's own choice */
    bool probe;      /* also probe the machine's state */
    bool pilot;      /* a warm-up: the trial is not kept */
    /* Random numbers for whatever is accidental. Both sides of a pair get the same. */
    uint32_t block_lot;
    uint32_t round_lot;
} SfTrialRequest;

typedef struct SfRunner SfRunner;

/* An implementation puts this first in its own struct. */
struct SfRunner {
    /*
     * Fills in all of the zeroed `trial` but its round and block, with a NaN latency unless it
     * probed. May raise `wanted_window_s`, if the window was too short for a true figure.
     */
    bool (*trial)(SfRunner *self, const SfTrialRequest *request, SfTrial *trial,
                  double *wanted_window_s, GError **error);
    /* Looks inside the workload, in a window of its own. Fills in an empty profile. May be NULL. */
    bool (*profile)(SfRunner *self, const SfTrialRequest *request, SfProfile *profile,
                    GError **error);
    /* At the end of a block, checks the work done at size `n`. May be NULL. */
    bool (*verify)(SfRunner *self, int n, GError **error);
    /* Then drops whatever could tie the next block to this one. May be NULL. */
    void (*renew)(SfRunner *self);
    void (*free)(SfRunner *self);

    bool steady; /* a short window shows all that a long one would */
    /* What its trials have shown so far. */
    double warmup_s;  /* the longest that it has chosen */
    bool has_threads; /* of its own, which work between the windows too */
    /* A trial ignores the window: it takes as long as it takes, whatever its `seconds` say. */
    bool whole_runs;
};
