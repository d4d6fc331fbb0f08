/* A plug-in's file, made ready for child processes to load. The parent never loads it. */
#pragma once

#include "base/error.h"

typedef struct {
    char *name;    /* as the user gave it */
    char *library; /* an absolute path for dlopen */
    int compiled;  /* the descriptor that keeps a compiled library alive, or -1 */
} SfPlugin;

/*
 * Takes a shared library as it is, and compiles C ($CC, $CFLAGS) or C++ ($CXX, $CXXFLAGS) in a
 * private folder that is gone on return. The compiler's messages go to standard error.
 */
SfPlugin *sf_plugin_prepare(const char *path, GError **error);
void sf_plugin_free(SfPlugin *plugin);
