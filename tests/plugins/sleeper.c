/* An operation is a sleep, which the last of several workers takes `slower` times over. */
#include <scalefit/workload.h>

#include <unistd.h>

enum {
    SLEEP,
    SLOWER
};

static const struct scalefit_param params[] = {
    [SLEEP] = {"sleep", SCALEFIT_DURATION, "10ms", "length of an operation"},
    [SLOWER] = {"slower", SCALEFIT_NUMBER, "1", "how much slower the last worker is"},
    {0},
};

static void run(struct scalefit_worker *w, uint64_t ops)
{
    double factor = w->index && w->index + 1 == w->count ? w->params[SLOWER].number : 1;
    for (uint64_t i = 0; i < ops; i++)
        usleep((useconds_t)(w->params[SLEEP].number * factor / 1000));
}

SCALEFIT_WORKLOAD(.name = "sleeper", .run = run, .flags = SCALEFIT_WAITS, .params = params);
