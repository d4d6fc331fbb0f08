/* What the words of a heading or a label say. */
#pragma once

#include "import/import.h"
#include "import/units.h"

typedef enum {
    SF_ROLE_UNKNOWN,
    SF_ROLE_SIZE,
    SF_ROLE_THROUGHPUT,
    SF_ROLE_TIME,
    SF_ROLE_SPEEDUP,
    SF_ROLE_EFFICIENCY,
    SF_ROLE_LATENCY,
    SF_ROLE_COUNT,     /* of work done, in a time that it does not state */
    SF_ROLE_ASIDE,     /* another measurement, such as a deviation or memory */
    SF_ROLE_REPEAT,    /* tells repeats apart */
    SF_ROLE_PARAMETER, /* tells series apart */
} SfRole;

/* How surely a name means the number of workers. */
typedef enum {
    SF_SIZE_NO,
    SF_SIZE_LIKELY, /* "n", "p" */
    SF_SIZE_SURE,   /* "threads" */
} SfSizeRank;

typedef struct {
    SfRole role;
    SfSizeRank rank;
    double unit_s;   /* the unit of a time, or what a throughput is per; 0 if it is not stated */
    bool per_worker; /* as in "ops/s per thread", or "ranks per node" */
    bool extreme;    /* a minimum, maximum or median, to which a mean is preferred */
    bool clients;    /* a size that counts clients, each of which waits for its own answers */
    bool numbered;   /* one of several repeats, as "run 2" is */
    bool of_work;    /* a rate that names the work itself, as "tps" does and "MB/s" does not */
    bool of_job;    /* a time that is called the run's own, as "elapsed" is and "sleep_ms" is not */
    bool of_volume; /* a rate of bytes or flops, which nobody waits for one by one */
    double scale;   /* the million of "Mops/s"; 0 if there is none */
    bool hours_first; /* "1:30" is an hour and a half */
} SfMeaning;

SfMeaning sf_meaning_of(const char *heading);
