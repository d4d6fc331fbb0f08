/* Options. One row serves the command line, config files and the help. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* A group of options ends with a NULL name, and a list of groups with NULL. */
typedef struct {
    const char *name;
    const char *value; /* its value in the help, such as "FILE" or "a|b"; NULL for a flag */
    const char *help;
    char letter;
} SfOption;

typedef struct SfArgs SfArgs;

struct SfArgs {
    GHashTable *values;     /* by option name */
    GPtrArray *operands;    /* char *, in order */
    const SfArgs *fallback; /* for options that are not set here */
    char *origin;           /* the config file that gave the values; NULL for the command line */
    char *command_line;     /* with its secrets masked */
};

SfArgs *sf_args_new(void);
void sf_args_free(SfArgs *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfArgs, sf_args_free)

/* `argv[0]` is the command's name. Options may stand anywhere before "--". */
SfArgs *sf_args_parse(const SfOption *const *groups, int argc, char **argv, GError **error);

/* Returns NULL with an error that calls `name` an unknown `kind` and offers the nearest. */
const SfOption *sf_option_find(const SfOption *const *groups, const char *kind, const char *prefix,
                               const char *name, GError **error);

/* A flag is "true" or "false". */
void sf_args_set(SfArgs *args, const char *name, const char *value);

/* NULL if it is not set. */
const char *sf_arg(const SfArgs *args, const char *name);
bool sf_flag(const SfArgs *args, const char *name);

/* The config file that set the option, or NULL. */
const char *sf_arg_origin(const SfArgs *args, const char *name);

/* Prefixes an error with where the option was set, and is false. */
bool sf_blame_option(const SfArgs *args, const char *name, GError **error);

/* The same with "ORIGIN: LIST[INDEX]: ", unless it is about an option of the command line. */
bool sf_blame_entry(const char *origin, const char *list, guint index, GError **error);

/* These leave the output alone if the option is not set. A duration must be above zero. */
bool sf_arg_duration(const SfArgs *args, const char *name, double *seconds, GError **error);
bool sf_arg_fraction(const SfArgs *args, const char *name, double *fraction, GError **error);
bool sf_arg_count(const SfArgs *args, const char *name, uint64_t least, uint64_t most,
                  uint64_t *count, GError **error);
/* The index of the value in the NULL-terminated `choices`. */
bool sf_arg_choice(const SfArgs *args, const char *name, const char *const *choices, int *index,
                   GError **error);

static inline const char *sf_operand(const SfArgs *args, guint index)
{
    return g_ptr_array_index(args->operands, index);
}
