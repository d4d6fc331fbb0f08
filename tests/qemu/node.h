#pragma once

#include <linux/mempolicy.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The NUMA node that holds this address, or -1. */
static inline int node_of(const void *address)
{
    int node = -1;
    syscall(SYS_get_mempolicy, &node, NULL, 0UL, address, MPOL_F_NODE | MPOL_F_ADDR);
    return node;
}
