/* Jumps between neighbouring sizes. */
#pragma once

#include "model/noise.h"

/* By how much, in logs, the fall after `top` is a cliff; 0 if it is none. */
double sf_cliff_depth(const SfNoise *noise, const SfSample *top);

/*
 * Appends an SfStep for each cliff and step. A drop straight after the first size is what the USL
 * gives for a large alpha, so it counts only if `from_first`.
 */
void sf_find_steps(const SfSeries *series, const SfNoise *noise, bool from_first, GArray *steps);

/* The kind of the boundary that the workers cross after `sample`, or NULL. */
const char *sf_boundary_after(const SfSeries *series, const SfSample *sample);
