/* The stopping rule of a comparison: measure until the verdict is clear, and no longer. */
#pragma once

#include "measure/sweep.h"
#include "model/gate/limits.h"

typedef struct SfGate SfGate;

/*
 * Experiment i has two arms and is scenario i of `comparison`, which the gate will fill in. All
 * three must outlive the gate.
 */
SfGate *sf_gate_new(SfComparison *comparison, const SfExperiment *experiments,
                    const SfLimits *limits);
void sf_gate_free(SfGate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfGate, sf_gate_free)

/* Makes the sweep stop on the gate's word. */
void sf_gate_attach(SfGate *gate, SfSweep *sweep);

/* After the sweep, which took `seconds`, and the analysis of its series. */
void sf_gate_conclude(const SfGate *gate, double seconds);
