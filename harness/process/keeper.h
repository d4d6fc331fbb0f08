/* The keeper's side of a supervisor, and what the two say to each other. Private to process/. */
#pragma once

#include "process/supervisor.h"

/* Each gets one SfKeeperReport. */
typedef enum {
    SF_ORDER_START,  /* then the CPUs, argv and environment; reported when the program ends */
    SF_ORDER_END,    /* everything */
    SF_ORDER_FOLDER, /* the report's text is its path */
} SfOrderKind;

typedef struct {
    SfOrderKind kind;
    int cpu_count;
    bool shares_terminal;
    bool gently;
} SfKeeperOrder;

/* A text follows, which is the cause if it `failed`. */
typedef struct {
    SfOrderKind kind;
    bool failed;
    bool has_children;
    SfEnding ending;
} SfKeeperReport;

/* In a forked child: obeys until the socket closes, and then clears up. */
G_NORETURN void sf_keep(int socket);
