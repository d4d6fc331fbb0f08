/*
 * Quantities as users type them. All are decimal and finite in any locale, and may have spaces
 * around them. An error quotes the text; the caller prefixes where it came from.
 */
#pragma once

#include "base/error.h"

#include <stdint.h>

bool sf_parse_number(const char *text, double *value, GError **error);

/* "010" is ten. */
bool sf_parse_count(const char *text, uint64_t least, uint64_t most, uint64_t *count,
                    GError **error);

/* "0.05" or "5%"; from 0 to 1. */
bool sf_parse_fraction(const char *text, double *fraction, GError **error);

/* "200ns", "1us", "1.5ms", "60s", "5m", "1h". Only zero may go without a unit. */
bool sf_parse_duration(const char *text, double *seconds, GError **error);

/* "256", "32K", "1.5MiB", "2GB"; every prefix is a power of 1024. */
bool sf_parse_bytes(const char *text, double *bytes, GError **error);
