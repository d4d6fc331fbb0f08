/* What the fuzz targets share. A target aborts on anything that a user should never see. */
#pragma once

#include "data/result.h"
#include "machine/topology.h"

/* The names are libFuzzer's. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT */

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
void require(bool holds, const char *condition, const char *file, int line);

/* A copy with a NUL after it. From the first call on, GLib's warnings are fatal. */
char *fuzz_text(const uint8_t *data, size_t size);

/* Requires either success or a message, never both. Clears the error, and returns `succeeded`. */
bool settled(bool succeeded, GError **error);

/* Two packages of four cores with two threads each. */
const SfTopology *fuzz_topology(void);

/*
 * Imports the input, or returns NULL. A first line such as "@n=1 time=secs weak" stands for the
 * options of `fit`.
 */
SfResult *fuzz_import(const uint8_t *data, size_t size);

/* Analyses the result, renders it in every form, and requires that its JSON reads back the same. */
void fuzz_present(SfResult *result);
