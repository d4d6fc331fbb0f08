/* Which series may share a chart. */
#pragma once

#include "report/html/subject.h"

typedef enum {
    SF_SHARE_THROUGHPUT, /* one unit, and one order of magnitude or two */
    SF_SHARE_SPEEDUP,    /* one baseline size */
    SF_SHARE_EFFICIENCY,
} SfShared;

typedef struct {
    SfShared shared;
    bool by_source;     /* one workload, once from each of several sources */
    GPtrArray *members; /* SfSubject, at least two, in the page's order */
} SfGroup;

/*
 * SfGroup, in reading order. A workload that several sources have is grouped with its own kind
 * only. Strong never meets weak, nor timed waits real work, and the sides of a comparison are left
 * to that.
 */
GArray *sf_group_subjects(const GPtrArray *subjects);

/* Whose figures these are, such as "mutex" or "4 series". */
char *sf_group_name(const SfGroup *group);
