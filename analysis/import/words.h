/* What the words of a heading, a unit or a label say. */
#pragma once

#include "import/import.h"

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
    bool per_worker; /* as in "ops/s per thread" */
    bool extreme;    /* a minimum, maximum or median, to which a mean is preferred */
    bool clients;    /* a size that counts clients, each of which waits for its own answers */
    bool numbered;   /* one of several repeats, as "run 2" is */
} SfMeaning;

SfMeaning sf_meaning_of(const char *heading);

/* The seconds in a unit such as "ms" or "Minutes"; 0 if it is not one. */
double sf_unit_seconds(const char *unit);

/* `list` has a space before and after each word, and is in lower case. */
bool sf_is_one_of(const char *word, const char *list);

/* Whether this is "tps", "GFLOPS" or the like. */
bool sf_is_rate_word(const char *word);
