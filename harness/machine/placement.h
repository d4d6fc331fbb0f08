/* The order in which workers take CPUs. */
#pragma once

#include "data/result.h"
#include "machine/topology.h"

typedef struct {
    char *name;
    GArray *cpus;       /* int: distinct OS numbers; size N uses the first N */
    GArray *boundaries; /* SfBoundary: at most one of each kind, in ascending, distinct n */
    GArray *further;    /* SfBoundary: later packages and nodes, which get no sizes of their own */
} SfPlacement;

/* Ends with NULL. */
extern const char *const sf_placement_names[];

/* `name` is "compact" (also for NULL), "spread", "smt" or a list of CPUs such as "0,2,4-7". */
SfPlacement *sf_placement_new(const SfTopology *topology, const char *name, GError **error);
void sf_placement_free(SfPlacement *placement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfPlacement, sf_placement_free)
