#include "cli/options.h"

#include "base/names.h"
#include "base/parse.h"
#include "base/secrets.h"

#include <getopt.h>
#include <string.h>

enum {
    OPERAND = 1,      /* what getopt gives for one, when its letters begin with '-' */
    FIRST_LONG = 256, /* above every letter */
};

SfArgs *sf_args_new(void)
{
    SfArgs *args = g_new0(SfArgs, 1);
    args->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    args->operands = g_ptr_array_new_with_free_func(g_free);
    return args;
}

void sf_args_free(SfArgs *args)
{
    if (!args)
        return;
    g_hash_table_unref(args->values);
    g_ptr_array_unref(args->operands);
    g_free(args->origin);
    g_free(args->command_line);
    g_free(args);
}

static GPtrArray *flatten(const SfOption *const *groups)
{
    GPtrArray *options = g_ptr_array_new();
    for (; *groups; groups++)
        for (const SfOption *option = *groups; option->name; option++)
            g_ptr_array_add(options, (void *)option);
    return options;
}

const SfOption *sf_option_find(const SfOption *const *groups, const char *kind, const char *prefix,
                               const char *name, GError **error)
{
    g_autoptr(GPtrArray) options = flatten(groups);
    g_auto(GStrv) names = g_new0(char *, options->len + 1);
    for (guint i = 0; i < options->len; i++)
        names[i] = g_strconcat(prefix, ((const SfOption *)options->pdata[i])->name, NULL);
    int index = sf_name_index(kind, name, (const char *const *)names, error);
    return index < 0 ? NULL : options->pdata[index];
}

static const SfOption *option_of_code(const GPtrArray *options, int code)
{
    for (guint i = 0; code && i < options->len; i++) {
        const SfOption *option = options->pdata[i];
        if (code == option->letter || code == FIRST_LONG + (int)i)
            return option;
    }
    return NULL;
}

static bool reject(const SfOption *const *groups, const SfOption *option, const char *word,
                   GError **error)
{
    if (option)
        return sf_fail(error, option->value ? "--%s needs a value" : "--%s takes no value",
                       option->name);
    if (optopt)
        return sf_fail(error, "unknown option '-%c'; operands that start with '-' go after '--'",
                       optopt);
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    sf_option_find(groups, "option", "--", name, error);
    return false;
}

static char *quote_command_line(int argc, char **argv)
{
    GString *line = g_string_new("scalefit");
    for (int i = 0; i < argc; i++) {
        const char *plain = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=+.,:/%@";
        g_autofree char *quoted = g_shell_quote(argv[i]);
        bool needs_quotes = !*argv[i] || argv[i][strspn(argv[i], plain)];
        g_string_append_printf(line, " %s", needs_quotes ? quoted : argv[i]);
    }
    return g_string_free(line, FALSE);
}

SfArgs *sf_args_parse(const SfOption *const *groups, int argc, char **argv, GError **error)
{
    g_autoptr(GPtrArray) options = flatten(groups);
    g_autofree struct option *words = g_new0(struct option, options->len + 1);
    g_autoptr(GString) letters = g_string_new("-");
    for (guint i = 0; i < options->len; i++) {
        const SfOption *option = options->pdata[i];
        words[i] = (struct option){option->name, option->value != NULL, NULL, FIRST_LONG + (int)i};
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }

    g_autoptr(SfArgs) args = sf_args_new();
    g_autofree char *line = quote_command_line(argc, argv);
    sf_remember_secrets(line);
    args->command_line = sf_mask_secrets(line);
    optind = opterr = 0;
    for (int code; (code = getopt_long(argc, argv, letters->str, words, NULL)) != -1;) {
        const SfOption *option = option_of_code(options, code);
        if (code == OPERAND)
            g_ptr_array_add(args->operands, g_strdup(optarg));
        else if (option)
            sf_args_set(args, option->name, option->value ? optarg : "true");
        else if (!reject(groups, option_of_code(options, optopt), argv[optind - 1], error))
            return NULL;
    }
    for (int i = optind; i < argc; i++)
        g_ptr_array_add(args->operands, g_strdup(argv[i]));
    return g_steal_pointer(&args);
}

void sf_args_set(SfArgs *args, const char *name, const char *value)
{
    g_hash_table_insert(args->values, g_strdup(name), g_strdup(value));
}

static const SfArgs *setter(const SfArgs *args, const char *name)
{
    while (args->fallback && !g_hash_table_contains(args->values, name))
        args = args->fallback;
    return args;
}

const char *sf_arg(const SfArgs *args, const char *name)
{
    return g_hash_table_lookup(setter(args, name)->values, name);
}

bool sf_flag(const SfArgs *args, const char *name)
{
    return g_strcmp0(sf_arg(args, name), "true") == 0;
}

const char *sf_arg_origin(const SfArgs *args, const char *name)
{
    return sf_arg(args, name) ? setter(args, name)->origin : NULL;
}

bool sf_blame_option(const SfArgs *args, const char *name, GError **error)
{
    const char *origin = sf_arg_origin(args, name);
    if (origin)
        g_prefix_error(error, "%s: %s: ", origin, name);
    else
        g_prefix_error(error, "--%s: ", name);
    return false;
}

bool sf_blame_entry(const char *origin, const char *list, guint index, GError **error)
{
    if (g_str_has_prefix((*error)->message, "--"))
        return false;
    g_autofree char *file = g_strconcat(origin, ": ", NULL);
    g_autofree char *cause = (*error)->message;
    size_t said = g_str_has_prefix(cause, file) ? strlen(file) : 0;
    (*error)->message = g_strdup_printf("%s%s[%u]: %s", file, list, index, cause + said);
    return false;
}

static bool read_value(const SfArgs *args, const char *name,
                       bool (*parse)(const char *, double *, GError **), double *value,
                       GError **error)
{
    const char *text = sf_arg(args, name);
    return !text || parse(text, value, error) || sf_blame_option(args, name, error);
}

static bool parse_positive_duration(const char *text, double *seconds, GError **error)
{
    return sf_parse_duration(text, seconds, error) &&
           (*seconds > 0 || sf_fail(error, "it must be longer than zero"));
}

bool sf_arg_duration(const SfArgs *args, const char *name, double *seconds, GError **error)
{
    return read_value(args, name, parse_positive_duration, seconds, error);
}

bool sf_arg_fraction(const SfArgs *args, const char *name, double *fraction, GError **error)
{
    return read_value(args, name, sf_parse_fraction, fraction, error);
}

bool sf_arg_count(const SfArgs *args, const char *name, uint64_t least, uint64_t most,
                  uint64_t *count, GError **error)
{
    const char *text = sf_arg(args, name);
    return !text || sf_parse_count(text, least, most, count, error) ||
           sf_blame_option(args, name, error);
}

bool sf_arg_choice(const SfArgs *args, const char *name, const char *const *choices, int *index,
                   GError **error)
{
    const char *text = sf_arg(args, name);
    if (text)
        *index = sf_name_index("value", text, choices, error);
    return !text || *index >= 0 || sf_blame_option(args, name, error);
}
