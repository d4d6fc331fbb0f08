#include "worker/observer.h"

#include "bare/basics.h"

#include <linux/perf_event.h>
#include <string.h>

static _Thread_local SfStopwatch *own_watch;

static void mark(SF_UNUSED struct scalefit_worker *w, const char *name)
{
    sf_stopwatch_mark(own_watch, name);
}

void sf_observer_begin(SfObserver *observer, struct scalefit_worker *w, bool everything,
                       int64_t warmup_ns)
{
    observer->ops = w->done;
    observer->counters =
        everything ? sf_counters_open(PERF_TYPE_HARDWARE) : (SfCounters){.files = {-1, -1, -1}};
    own_watch = &observer->watch;
    w->phase = mark;
    sf_stopwatch_start(own_watch, everything, warmup_ns);
}

void sf_observer_end(SfObserver *observer, struct scalefit_worker *w)
{
    mark(w, SCALEFIT_WORKING);
    w->phase = NULL;
    sf_counters_close(&observer->counters, observer->counts);
    observer->ops = w->done - observer->ops;
}

const char *sf_observer_enter_barrier(struct scalefit_worker *w)
{
    const char *phase = sf_stopwatch_phase(own_watch);
    if (strcmp(phase, SCALEFIT_SERIAL) != 0)
        mark(w, SCALEFIT_AT_BARRIER);
    return phase;
}

void sf_detail_add(SfDetail *detail, const SfObserver *observer, double worth)
{
    sf_times_add(&detail->times, &observer->watch);
    detail->operations += worth * (double)observer->ops;
    for (int i = 0; i < SF_EVENTS; i++)
        detail->counters[i] += observer->counts[i];
    if (observer->counters.refusal)
        detail->counter_refusal = observer->counters.refusal;
}
