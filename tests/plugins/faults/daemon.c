/* Set-up starts a helper in a session of its own, as a server does. */
#include <scalefit/workload.h>

#include <unistd.h>

static const char *setup(struct scalefit_team *team)
{
    (void)team;
    if (fork() == 0) {
        setsid();
        sleep(20);
        _exit(0);
    }
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    *(uint64_t *)w->local = w->spin(*(uint64_t *)w->local | 1, 200 * ops);
}

SCALEFIT_WORKLOAD(.name = "daemon", .local_size = sizeof(uint64_t), .run = run, .setup = setup);
