#include "cli/command.h"
#include "cli/terminal.h"
#include "measure/workload/catalogue.h"

static json_t *catalogue_json(void)
{
    json_t *workloads = json_array();
    for (const struct scalefit_workload *const *each = sf_built_in_workloads; *each; each++) {
        json_t *keys = json_array();
        for (const struct scalefit_param *key = (*each)->params; key && key->name; key++)
            json_array_append_new(keys, json_pack("{ss ss ss}", "name", key->name, "default",
                                                  key->preset, "help", key->help));
        json_array_append_new(workloads, json_pack("{ss ss so}", "name", (*each)->name, "summary",
                                                   (*each)->summary, "keys", keys));
    }
    json_t *locks = json_array();
    for (const struct scalefit_lock *const *each = sf_built_in_locks; *each; each++)
        json_array_append_new(
            locks, json_pack("{ss ss}", "name", (*each)->name, "summary", (*each)->summary));
    return json_pack("{so so}", "workloads", workloads, "locks", locks);
}

static void append_row(GString *out, SfStyle style, SfInk ink, const char *name, const char *text)
{
    g_autofree char *lead = g_strdup_printf("  %-19s ", name);
    sf_append_wrapped(out, style, ink, lead, text);
}

static char *catalogue_text(SfStyle style)
{
    GString *out = g_string_new(NULL);
    sf_append_inked(out, style, SF_INK_STRONG, "Workloads");
    g_string_append(out, ", as NAME[:key=value,...]\n");
    for (const struct scalefit_workload *const *each = sf_built_in_workloads; *each; each++) {
        append_row(out, style, SF_INK_PLAIN, (*each)->name, (*each)->summary);
        for (const struct scalefit_param *key = (*each)->params; key && key->name; key++) {
            g_autofree char *setting = g_strdup_printf("  %s=%s", key->name, key->preset);
            append_row(out, style, SF_INK_FAINT, setting, key->help);
        }
    }
    g_string_append_c(out, '\n');
    sf_append_inked(out, style, SF_INK_STRONG, "Locks");
    g_string_append(out, ", as mutex:lock=NAME\n");
    for (const struct scalefit_lock *const *each = sf_built_in_locks; *each; each++)
        append_row(out, style, SF_INK_PLAIN, (*each)->name, (*each)->summary);
    return g_string_free(out, FALSE);
}

static SfExit list(const SfArgs *args, GError **error)
{
    if (args->operands->len) {
        (void)sf_fail(error, "list takes no operands, but got '%s'", sf_operand(args, 0));
        return SF_EXIT_INPUT;
    }
    if (sf_flag(args, "json")) {
        json_t *document = catalogue_json();
        sf_print_json(document);
        json_decref(document);
    } else {
        sf_print_and_free(catalogue_text(sf_stream_style(stdout)));
    }
    return SF_EXIT_SUCCESS;
}

const SfCommand sf_list_command = {
    .name = "list",
    .usage = "[OPTION...]",
    .summary = "Show the built-in workloads and locks",
    .description = "Shows each built-in workload with its keys and their defaults, and each lock.",
    .options = {sf_common_options},
    .run = list,
};
