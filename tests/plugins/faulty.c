/* A workload that goes wrong in the way that `fault` names, from `from` workers up. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <scalefit/workload.h>

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FAULT,
    FROM
};

static const struct scalefit_param params[] = {
    [FAULT] = {"fault", SCALEFIT_TEXT, "none", "what goes wrong"},
    [FROM] = {"from", SCALEFIT_COUNT, "2", "the smallest size at which it does"},
    {0},
};

static int has(const struct scalefit_team *team, const char *fault)
{
    return team->count >= team->params[FROM].number && strcmp(team->params[FAULT].text, fault) == 0;
}

static const char *configure(struct scalefit_team *team)
{
    if (has(team, "no-thread")) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, SIZE_MAX / 16);
        pthread_setattr_default_np(&attributes);
    }
    return NULL;
}

static const char *setup(struct scalefit_team *team)
{
    if (has(team, "chatter"))
        puts("chatter");
    if (has(team, "fork") && fork() == 0)
        for (;;)
            pause();
    return has(team, "setup") ? "no licence" : NULL;
}

static void move_away(void)
{
    cpu_set_t others;
    memset(&others, 0xff, sizeof others);
    CPU_CLR(sched_getcpu(), &others);
    sched_setaffinity(0, sizeof others, &others);
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    if (has(w->team, "crash"))
        abort();
    if (has(w->team, "exit"))
        _exit(7);
    if (has(w->team, "move") && !w->done)
        move_away();
    if (has(w->team, "deadlock"))
        for (;;)
            w->spin(1, 1000);
    w->spin(1, 100 * ops);
}

static const char *verify(const struct scalefit_team *team)
{
    return has(team, "wrong") ? "the sum is off by one" : NULL;
}

SCALEFIT_WORKLOAD(.name = "faulty", .run = run, .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup = setup, .verify = verify);
