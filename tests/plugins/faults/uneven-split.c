/* A command with no serial part. Given 2 or more, it splits its work 75/25 between two threads. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

static const long QUARTER_STEPS = 25000000;

static void *work(void *quarters)
{
    uint64_t value = 1;
    for (long steps = *(long *)quarters * QUARTER_STEPS; steps; steps--) {
        value *= 0x9e3779b97f4a7c15;
        __asm__ volatile("" : "+r"(value));
    }
    return NULL;
}

int main(int argc, char **argv)
{
    long helper_quarters = argc > 1 && strtol(argv[1], NULL, 10) > 1;
    long own_quarters = 4 - helper_quarters;
    pthread_t helper;
    if (pthread_create(&helper, NULL, work, &helper_quarters))
        return 1;
    work(&own_quarters);
    return pthread_join(helper, NULL);
}
