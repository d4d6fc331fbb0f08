#include "cli/external.h"

#include "base/secrets.h"
#include "machine/isolation.h"

#include <string.h>

enum {
    MOST_WARMUPS = 100000
};

const SfOption sf_external_options[] = {
    {"metric", "REGEX",
     "Take the throughput from the command's output: the first group, or all, of the last match",
     0},
    {"metric-time", "s|ms|us|ns", "The metric is a time in this unit, so lower is better", 0},
    {"prepare", "COMMAND", "Run this before every run, untimed", 0},
    {"warmup", "RUNS", "Runs at each size that are not kept (default 1)", 0},
    {"shell", NULL, "Run the commands through /bin/sh, for pipes and redirection", 0},
    {"no-pin", NULL, "Leave the CPUs to a launcher such as mpirun; N may then exceed them", 0},
    {0},
};

/* The first character outside quotes that only a shell could act on, or 0. */
static char find_operator(const char *text)
{
    char quote = 0;
    for (; *text; text++) {
        if (*text == '\\' && quote != '\'' && text[1])
            text++;
        else if (*text == quote)
            quote = 0;
        else if (!quote && strchr("'\"", *text))
            quote = *text;
        else if (!quote && strchr("|&;<>", *text))
            break;
    }
    return *text;
}

static GStrv split(const char *text, bool shell, GError **error)
{
    GStrv words = NULL;
    if (!text[strspn(text, " \t\r\n")])
        (void)sf_fail(error, "the command is empty");
    else if (shell)
        words = g_strdupv((char *[]){"/bin/sh", "-c", (char *)text, NULL});
    else if (find_operator(text))
        (void)sf_fail(error, "'%c' needs a shell; add --shell, or put it in quotes: %s",
                      find_operator(text), text);
    else if (!g_shell_parse_argv(text, NULL, &words, NULL))
        (void)sf_fail(error, "cannot split the command into words; check its quotes: %s", text);
    return words;
}

static bool read_metric(const SfArgs *args, SfExternal *external, GError **error)
{
    static const char *const units[] = {"s", "ms", "us", "ns", NULL};
    static const double unit_s[] = {1, 1e-3, 1e-6, 1e-9};
    const char *pattern = sf_arg(args, "metric");
    int unit = -1;
    if (!sf_arg_choice(args, "metric-time", units, &unit, error))
        return false;
    if (!pattern)
        return unit < 0 || sf_fail(error, "--metric-time needs --metric");
    external->metric_unit_s = unit < 0 ? 0 : unit_s[unit];
    external->metric = sf_external_metric(pattern, error);
    return external->metric || sf_blame_option(args, "metric", error);
}

/* Takes `argv`, which is NULL after an error. */
static SfExternal *external_new(const SfArgs *args, const char *name, GStrv argv, GError **error)
{
    g_autoptr(SfExternal) external = g_new(SfExternal, 1);
    *external =
        (SfExternal){.name = sf_mask_secrets(name), .argv = argv, .shell = sf_flag(args, "shell")};
    uint64_t warmups = 1;
    if (!argv || !read_metric(args, external, error) ||
        !sf_arg_count(args, "warmup", 0, MOST_WARMUPS, &warmups, error))
        return NULL;
    external->warmups = (int)warmups;
    if (sf_arg(args, "prepare")) {
        external->prepare = split(sf_arg(args, "prepare"), external->shell, error);
        if (!external->prepare && !sf_blame_option(args, "prepare", error))
            return NULL;
    }
    return g_steal_pointer(&external);
}

SfExternal *sf_external_from_text(const SfArgs *args, const char *text, GError **error)
{
    return external_new(args, text, split(text, sf_flag(args, "shell"), error), error);
}

SfExternal *sf_external_from_operands(const SfArgs *args, GError **error)
{
    guint count = args->operands->len;
    if (!count) {
        (void)sf_fail(error, "no command to measure; try: scalefit exec -- COMMAND {n}");
        return NULL;
    }
    g_auto(GStrv) words = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        words[i] = g_strdup(sf_operand(args, i));
    g_autofree char *text = g_strjoinv(" ", words);
    g_autofree char *program = g_find_program_in_path(words[0]);
    if (sf_flag(args, "shell") || (count == 1 && !program))
        return sf_external_from_text(args, text, error);
    return external_new(args, text, g_steal_pointer(&words), error);
}

bool sf_check_command_cpus(const SfSession *session, GError **error)
{
    if (!sf_topology_is_this_machine(session->host->topology))
        return true;
    for (guint i = 0; i < session->result->series->len; i++) {
        const SfSeries *series = sf_series_at(session->result, i);
        /* The largest size has the CPUs of all the others. */
        const GArray *cpus = sf_point_at(series, series->points->len - 1)->cpus;
        if (cpus && !sf_check_threads_spread("/", cpus, error))
            return false;
    }
    return true;
}
