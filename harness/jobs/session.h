/* From what the user asked for to experiments, with a result that has a point for every size. */
#pragma once

#include "machine/placement.h"
#include "measure/experiment.h"
#include "measure/host.h"

typedef enum {
    SF_ALL_SIZES,
    SF_ONE_WORKER,
    SF_SEVERAL_WORKERS,
} SfSizeRange;

/* NULL and zero are the defaults. */
typedef struct {
    const char *threads;
    const char *placement;
    /* For errors: the config files that gave those two, if the command line did not. */
    const char *threads_file;
    const char *placement_file;
    SfSizeRange range; /* of those sizes; it may leave none */
    bool control;      /* also measure what the machine itself loses */
    bool oversubscribe;
    bool unpinned; /* something else places the workers, perhaps on other machines */
    bool weak;
    bool explain;
    double timeout_s;
} SfSettings;

typedef struct {
    SfHost *host;
    SfResult *result;    /* a plan, until it is swept */
    GArray *experiments; /* SfExperiment, whose runners the session owns */
    bool planning;       /* nothing will be measured */
    char *metric_unit;   /* what followed the first figure that a command printed; or NULL */
} SfSession;

/* Takes the host. */
SfSession *sf_session_new(SfHost *host, bool planning);
void sf_session_free(SfSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfSession, sf_session_free)

/* Makes the runner of `subject` and describes it in `series`, as sf_workload_runner_new does. */
typedef SfRunner *(*SfRunnerMaker)(SfSession *session, const void *subject,
                                   const SfSettings *settings, const SfPlacement *placement,
                                   SfSeries *series, GError **error);

/* An SfRunnerMaker whose subject is the text of a spec. */
SfRunner *sf_make_workload(SfSession *session, const void *spec, const SfSettings *settings,
                           const SfPlacement *placement, SfSeries *series, GError **error);

/* One whose subject is an SfExternal, which must last until the sweep has ended. */
SfRunner *sf_make_external(SfSession *session, const void *external, const SfSettings *settings,
                           const SfPlacement *placement, SfSeries *series, GError **error);

/* Adds one experiment with an arm and a series for each of `count` subjects. */
bool sf_session_add(SfSession *session, SfRunnerMaker make, const void *const *subjects, int count,
                    const SfSettings *settings, GError **error);

/* Takes back the last one that was added. */
void sf_session_drop_last(SfSession *session);

/* The most workers that can be busy at once. */
int sf_session_capacity(const SfSession *session, const SfPlacement *placement);

/* Gives the series a point of size `n` on its placement's CPUs, unless it has one. */
void sf_session_add_size(const SfSession *session, const SfPlacement *placement, SfSeries *series,
                         int n);

static inline SfExperiment *sf_experiment_at(const SfSession *session, guint index)
{
    return &g_array_index(session->experiments, SfExperiment, index);
}
