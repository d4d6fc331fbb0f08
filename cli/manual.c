#include "cli/manual.h"

#include "cli/help.h"
#include "measure/workload/catalogue.h"

static const char *const ENVIRONMENT[][2] = {
    {"CC, CFLAGS, CXX, CXXFLAGS, LDFLAGS", "How a plug-in that is given as source is compiled"},
    {"NO_COLOR", "Turns colour off"},
    {"SCALEFIT_N", "Set to N for the commands that scalefit runs"},
};

static const char *const FILES[][2] = {
    {"results/", "Where a measurement is saved without -o"},
    {"$XDG_STATE_HOME/scalefit/results/",
     "The same, if results/ cannot be written; by default under ~/.local/state"},
};

/* One line of text, in which roff finds no request and changes no character. */
static void append_text(GString *out, const char *lead, const char *text)
{
    g_string_append_printf(out, "%s\\&", lead);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character == '-')
            g_string_append(out, "\\-");
        else if (character == '\'')
            g_string_append(out, "\\(aq");
        else if (character == '"')
            g_string_append(out, "\\(dq");
        else if (character == '\\')
            g_string_append(out, "\\e");
        else if (character > '~')
            g_string_append_printf(out, "\\[u%04X]", character);
        else
            g_string_append_c(out, (char)character);
    }
    g_string_append_c(out, '\n');
}

static void append_lines(GString *out, const char *lead, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        append_text(out, lead, *line);
}

static void append_entry(GString *out, const char *term, const char *meaning)
{
    append_text(out, ".TP\n.B\n", term);
    append_text(out, "", meaning);
}

static void append_command(GString *out, const SfCommand *command)
{
    append_text(out, ".SS ", command->name);
    g_autofree char *lead = g_strdup_printf(".PP\n.B scalefit %s\n", command->name);
    append_lines(out, lead, command->usage);
    append_lines(out, ".PP\n", command->description);
    for (const SfOption *const *group = command->options; *group; group++)
        for (const SfOption *option = *group; option->name; option++) {
            g_autofree char *form = sf_option_form(option);
            append_entry(out, g_strstrip(form), option->help);
        }
    if (command->examples) {
        g_string_append(out, ".PP\nExamples:\n");
        append_lines(out, ".IP\n", command->examples);
    }
}

static void append_catalogue(GString *out)
{
    append_text(out, ".SH WORKLOADS\n",
                "A workload is NAME[:key=value,...], where NAME is the path of a plug-in or one "
                "of these. Each key is shown with its default.");
    for (const struct scalefit_workload *const *each = sf_built_in_workloads; *each; each++) {
        append_entry(out, (*each)->name, (*each)->summary);
        g_string_append(out, ".RS\n");
        for (const struct scalefit_param *key = (*each)->params; key && key->name; key++) {
            g_autofree char *setting = g_strdup_printf("%s=%s", key->name, key->preset);
            append_entry(out, setting, key->help);
        }
        g_string_append(out, ".RE\n");
    }
    g_string_append(out, ".SH LOCKS\n");
    for (const struct scalefit_lock *const *each = sf_built_in_locks; *each; each++)
        append_entry(out, (*each)->name, (*each)->summary);
}

char *sf_manual(void)
{
    GString *out =
        g_string_new(".TH SCALEFIT 1 \"\" \"scalefit " SCALEFIT_VERSION "\"\n.nh\n.ad l\n"
                     ".SH NAME\nscalefit \\- measure and fit multi-core scaling\n.SH SYNOPSIS\n");
    append_lines(out, ".br\n.B scalefit\n", sf_usage);
    append_text(out, ".SH DESCRIPTION\n", sf_purpose);
    for (const SfCommand *const *command = sf_commands; *command; command++)
        append_entry(out, (*command)->name, (*command)->summary);
    g_string_append(out, ".SH COMMANDS\n");
    for (const SfCommand *const *command = sf_commands; *command; command++)
        append_command(out, *command);
    append_catalogue(out);
    append_text(out, ".SH EXIT STATUS\n", sf_exit_statuses);
    g_string_append(out, ".SH ENVIRONMENT\n");
    for (size_t i = 0; i < G_N_ELEMENTS(ENVIRONMENT); i++)
        append_entry(out, ENVIRONMENT[i][0], ENVIRONMENT[i][1]);
    g_string_append(out, ".SH FILES\n");
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        append_entry(out, FILES[i][0], FILES[i][1]);
    append_text(out, ".SH SEE ALSO\n",
                "lstopo(1), taskset(1). The full manual is in share/doc/scalefit, and configs, "
                "lessons and example plug-ins are in share/scalefit, under the program's prefix.");
    return g_string_free(out, FALSE);
}
