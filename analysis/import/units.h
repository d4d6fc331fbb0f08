/* Single words that are units. */
#pragma once

#include <stdbool.h>

/* `list` has a space before and after each word, and is in lower case. */
bool sf_is_one_of(const char *word, const char *list);

/* The seconds in a unit such as "ms" or "Minutes"; 0 if it is not one. */
double sf_unit_seconds(const char *unit);

/* Whether this is "tps", "GFLOPS" or the like. */
bool sf_is_rate_word(const char *word);

/* Whether it is one of those that are for a minute, as "tpmC" is. */
bool sf_is_minute_rate(const char *word);

/* Whether it counts bytes, bits or flops, as "MiB" and "Gbps" do. */
bool sf_is_volume_word(const char *word);

/* The factor of "k", "M ops", "GiB" or "Mreq"; 1 for "Messages". */
double sf_prefix_factor(const char *unit);

/* Whether so many seconds in each of so many is progress, as ns/day of a simulation is. */
static inline bool sf_is_simulation_rate(double unit_s, double per_s)
{
    return unit_s <= 1e-6 && per_s >= 3600;
}
