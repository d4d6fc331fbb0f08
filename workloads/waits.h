/* For the workloads that sleep rather than compute. */
#pragma once

#include <errno.h>
#include <sys/prctl.h>
#include <time.h>

static inline void wait_ns(double ns)
{
    const long second = 1000000000;
    prctl(PR_SET_TIMERSLACK, 1); /* the usual slack lengthens every sleep by 50 us */
    struct timespec left = {(long)ns / second, (long)ns % second};
    while (ns > 0 && nanosleep(&left, &left) && errno == EINTR)
        continue;
}
