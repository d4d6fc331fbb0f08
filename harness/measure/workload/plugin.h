/* A plug-in's file, made ready for workers to load. scalefit itself never loads it. */
#pragma once

#include "measure/workload/loader.h"

typedef struct {
    char *name; /* as the user gave it */
    SfLibrary library;

    /* Of a lock: the most workers with which it has been searched for lost wake-ups, and how hard.
     */
    int rested_workers;
    double rests;
} SfPlugin;

/*
 * Takes a shared library as it is, and compiles C ($CC, $CFLAGS) or C++ ($CXX, $CXXFLAGS) in a
 * private folder that is gone on return. The compiler's messages go to standard error.
 */
SfPlugin *sf_plugin_prepare(const char *path, GError **error);
void sf_plugin_free(SfPlugin *plugin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfPlugin, sf_plugin_free)
