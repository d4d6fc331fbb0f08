/* The unit of computation that workloads' times are calibrated to. */
#pragma once

#include <stdint.h>

/* A chain of dependent multiplications, so its speed follows the clock rate and little else. */
uint64_t sf_spin(uint64_t value, uint64_t steps);

/* Steps a nanosecond on the calling CPU, now. Takes about 20 us. */
double sf_spin_rate(void);
