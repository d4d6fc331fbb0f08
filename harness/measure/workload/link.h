/* A running worker program, which answers requests under a watchdog. */
#pragma once

#include "bare/message.h"
#include "measure/host.h"
#include "worker/protocol.h"

/* It starts with only `host` and `loading` set, and no worker. */
typedef struct {
    SfHost *host;
    SfLoading *loading; /* owned */

    SfSupervisor *supervisor; /* NULL while there is no worker */
    int socket;
    SfMessage message; /* the request, and then its answer */
} SfLink;

void sf_link_clear(SfLink *link);

bool sf_link_start(SfLink *link, GError **error);
/* Ends the worker, if there is one, and whatever it started. */
void sf_link_end(SfLink *link);

/* Begins a request. Whatever goes with it is put in the message next. */
SfMessage *sf_link_begin(SfLink *link, SfRequest request);

/*
 * Sends it, and leaves the answer in the message. A crash is SF_ERROR_WORKLOAD, silence for
 * `timeout_s` is SF_ERROR_HANG, and both end the worker, as does SF_ERROR_INTERRUPTED.
 */
bool sf_link_ask(SfLink *link, double timeout_s, GError **error);
