/* A command. In NEW, one run in 40 takes ten times as long: an 18% loss. */
#include <stdint.h>
#include <sys/random.h>

#ifndef NEW
#define NEW 0
#endif

int main(void)
{
    unsigned dice = 1;
    getrandom(&dice, sizeof dice, 0);
    uint64_t value = 1;
    for (long steps = NEW && dice % 40 == 0 ? 200000000 : 20000000; steps; steps--) {
        value *= 0x9e3779b97f4a7c15;
        __asm__ volatile("" : "+r"(value));
    }
}
