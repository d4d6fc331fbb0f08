/* Gathers measurements in any order, and makes a result of them. */
#pragma once

#include "import/import.h"

typedef struct {
    bool weak;
    bool timed;      /* each measurement is one job in so many seconds */
    guint last_line; /* of the data, for a message about too few; 0 if there are no lines */
    GString *read_as;
    GHashTable *indexes; /* of series, by name */
    GPtrArray *names;
    GArray *traits; /* of each series */
    GPtrArray *failures;
    GArray *records;
} SfCollector;

SfCollector *sf_collector_new(const char *format, bool weak);
void sf_collector_free(SfCollector *collector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfCollector, sf_collector_free)

/* Adds a clause to the account of how the input was read, unless it is there already. */
void sf_collector_say(SfCollector *collector, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The index of the series of this name, which is added if it is new. `unit` may be NULL. */
guint sf_collector_series(SfCollector *collector, const char *name, const char *unit);

/* Before its values, for a series that differs from the collector's `weak`, or from plain ops/s. */
void sf_collector_describe(SfCollector *collector, guint series, bool weak, SfGiven given);

/* Operations over seconds is the throughput. */
typedef struct {
    double operations;
    double seconds;
} SfWork;

/* What `value` stands for at size `n`. A time is in seconds. */
SfWork sf_work_of(SfMeasure measure, double value, double n);

void sf_collect(SfCollector *collector, guint series, double n, SfWork work);
void sf_collect_failure(SfCollector *collector, guint series, double n, const char *message);

/* Leaves out series of one size, and fails if no other is left. */
SfResult *sf_collector_finish(SfCollector *collector, GError **error);

/* Whether a size or a measurement is above zero, and far from overflow in any analysis. */
static inline bool sf_is_usable(double value)
{
    return value >= 1e-30 && value <= 1e30;
}

/* For messages: 'a', 'b' and 3 more. */
char *sf_list_names(const GPtrArray *names, guint most);
