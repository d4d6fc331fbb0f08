/* The commands. Each is one file of commands/. */
#pragma once

#include "cli/options.h"

typedef enum {
    SF_EXIT_SUCCESS = 0,
    SF_EXIT_REGRESSION = 1,
    SF_EXIT_INPUT = 2,
    SF_EXIT_INCONCLUSIVE = 3,
    SF_EXIT_WORKLOAD = 4,
    SF_EXIT_SIGNAL = 128, /* plus its number */
} SfExit;

enum {
    SF_MOST_GROUPS = 16
};

typedef struct {
    const char *name;
    const char *usage;       /* what follows the name; one line for each form */
    const char *summary;     /* one line */
    const char *description; /* paragraphs, one a line */
    const char *examples;    /* commands, one a line */
    const SfOption *options[SF_MOST_GROUPS];
    /* An error, if one is set, is printed and decides the status. */
    SfExit (*run)(const SfArgs *args, GError **error);
} SfCommand;

/* Ends with NULL. */
extern const SfCommand *const sf_commands[];

/* --json and --help, which every command has. */
extern const SfOption sf_common_options[];

SfExit sf_main(int argc, char **argv);
