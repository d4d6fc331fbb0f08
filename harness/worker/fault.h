/* What went wrong in a worker, as one line. */
#pragma once

#include <stdbool.h>

typedef enum {
    SF_FAULT_NONE,
    SF_FAULT_INPUT, /* the request cannot be met */
    SF_FAULT_SETUP, /* the workload's set-up refused */
    SF_FAULT_WRONG, /* its verification failed */
} SfFaultKind;

typedef struct {
    SfFaultKind kind;
    char text[500];
} SfFault;

void sf_fault_set(SfFault *fault, SfFaultKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* False, for `return sf_fault(...)`. A macro, so that analysers see it. */
#define sf_fault(...) (sf_fault_set(__VA_ARGS__), false)
