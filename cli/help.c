#include "cli/help.h"

const char sf_purpose[] = "scalefit measures how work scales across CPUs, fits the Universal "
                          "Scalability Law, and says what limits it.";
const char sf_usage[] = "COMMAND [OPTION...]\nCOMMAND --help\n--version\n--man";
const char sf_exit_statuses[] =
    "0 success or pass; 1 regression; 2 bad usage, input or output; "
    "3 inconclusive; 4 a workload failed; 128 + the signal if interrupted.";

static void append_title(GString *out, SfStyle style, const char *title)
{
    if (out->len)
        g_string_append_c(out, '\n');
    sf_append_inked(out, style, SF_INK_STRONG, title);
    g_string_append_c(out, '\n');
}

static void append_lines(GString *out, const char *lead, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append_printf(out, "  %s%s", lead, *line);
        sf_end_line(out);
    }
}

char *sf_option_form(const SfOption *option)
{
    const char letter[] = {'-', option->letter, ',', '\0'};
    return g_strdup_printf("%3s --%s %s", option->letter ? letter : "", option->name,
                           option->value ? option->value : "");
}

static void append_option(GString *out, SfStyle style, const SfOption *option)
{
    g_autofree char *form = sf_option_form(option);
    g_autofree char *lead = g_strdup_printf("  %-25s ", form);
    sf_append_wrapped(out, style, SF_INK_PLAIN, lead, option->help);
}

char *sf_help_overview(SfStyle style)
{
    GString *out = g_string_new(NULL);
    sf_append_wrapped(out, style, SF_INK_PLAIN, "", sf_purpose);
    append_title(out, style, "Usage");
    append_lines(out, "scalefit ", sf_usage);
    append_title(out, style, "Commands");
    for (const SfCommand *const *command = sf_commands; *command; command++) {
        g_autofree char *lead = g_strdup_printf("  %-9s ", (*command)->name);
        sf_append_wrapped(out, style, SF_INK_PLAIN, lead, (*command)->summary);
    }
    append_title(out, style, "Exit status");
    sf_append_wrapped(out, style, SF_INK_PLAIN, "  ", sf_exit_statuses);
    return g_string_free(out, FALSE);
}

char *sf_help_command(const SfCommand *command, SfStyle style)
{
    GString *out = g_string_new(NULL);
    g_autofree char *lead = g_strdup_printf("scalefit %s ", command->name);
    append_title(out, style, "Usage");
    append_lines(out, lead, command->usage);
    g_auto(GStrv) paragraphs = g_strsplit(command->description, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_string_append_c(out, '\n');
        sf_append_wrapped(out, style, SF_INK_PLAIN, "", *paragraph);
    }
    append_title(out, style, "Options");
    for (const SfOption *const *group = command->options; *group; group++)
        for (const SfOption *option = *group; option->name; option++)
            append_option(out, style, option);
    if (command->examples) {
        append_title(out, style, "Examples");
        append_lines(out, "", command->examples);
    }
    return g_string_free(out, FALSE);
}
