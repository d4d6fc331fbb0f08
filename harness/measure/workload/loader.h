/*
 * Starting the worker program so that a plug-in binds as it would in a program built with it.
 * There, a name is sought in the program, then in the libraries that it was linked to, and then in
 * libc. So the dynamic loader is told to load the plug-in and those libraries first.
 */
#pragma once

#include "process/supervisor.h"

typedef struct {
    char *path;   /* absolute */
    int file;     /* an open descriptor that stands in for the path, or -1 */
    GStrv needed; /* the paths of the libraries that come between it and libc */
} SfLibrary;

/* Fills in `needed`, and checks that every library and symbol is there. It runs none of its code.
 */
bool sf_library_resolve(SfLibrary *library, SfSupervisor *supervisor, GError **error);

/* How to start workers that have some libraries loaded. */
typedef struct SfLoading SfLoading;

SfLoading *sf_loading_new(void);
void sf_loading_free(SfLoading *loading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfLoading, sf_loading_free)

/* Returns the name by which workers will know it. The library must outlive the loading. */
const char *sf_loading_add(SfLoading *loading, const SfLibrary *library);

/* The two descriptors are those of worker/protocol.h. What it prints goes to standard error. */
bool sf_loading_start(const SfLoading *loading, SfSupervisor *supervisor, int socket, int arena,
                      GError **error);
