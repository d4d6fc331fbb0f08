/* The descendants of this process, from /proc. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    pid_t parent;
    double reaped_cpu_s; /* of the children that it has waited for */
} SfRelative;

/* Costs one system call. A child that has ended counts until it has been waited for. */
bool sf_has_children(void);

/* Calls `visit` for each descendant, parents first. It reads every process's entry, so is slow. */
void sf_visit_descendants(void (*visit)(const SfRelative *relative, void *context), void *context);
