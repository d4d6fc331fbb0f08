#include "report/text_survey.h"
#include "report/markdown.h"

#include "base/format.h"
#include "report/text_parts.h"

enum {
    LABEL_COLUMNS = 15,
    CELL_COLUMNS = 4
};

static void append_row(GString *out, SfStyle style, SfInk ink, const char *label, const char *text)
{
    if (style.markdown) {
        sf_append_markdown(out, "- **", label, ":** ");
        sf_append_markdown(out, "", text, "\n");
        return;
    }
    g_autofree char *lead = g_strdup_printf("%-*s", LABEL_COLUMNS, label);
    if (*text)
        sf_append_wrapped(out, style, ink, lead, text);
}

void sf_append_survey(GString *out, SfStyle style, const SfSurvey *survey)
{
    for (guint i = 0; i < survey->answers->len; i++) {
        const SfAnswer *answer = &g_array_index(survey->answers, SfAnswer, i);
        append_row(out, style, answer->answered ? SF_INK_PLAIN : SF_INK_WARNING, answer->label,
                   answer->message);
    }
}

/* Appends to a list that commas divide. */
G_GNUC_PRINTF(2, 3) static void append_item(GString *list, const char *format, ...)
{
    g_string_append(list, list->len ? ", " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(list, format, arguments);
    va_end(arguments);
}

char *sf_text_survey(const SfResult *result, SfStyle style)
{
    GString *out = g_string_new(NULL);
    sf_append_machine(out, style, result->machine);
    g_autofree char *how = g_strdup_printf(
        result->interrupted ? "Interrupted after %s; --resume goes on from the saved file. "
                              "Intervals are 95%%."
                            : "Surveyed for %s. Intervals are 95%%.",
        sf_duration(result->elapsed_s).text);
    sf_append_wrapped(out, style, result->interrupted ? SF_INK_WARNING : SF_INK_FAINT, "", how);
    g_string_append_c(out, '\n');
    sf_append_survey(out, style, result->survey);

    g_autoptr(GString) codes = g_string_new(NULL);
    const GArray *distortions = result->machine->distortions;
    for (guint i = 0; i < distortions->len; i++)
        append_item(codes, "%s", g_array_index(distortions, SfDistortion, i).code);
    if (codes->len)
        g_string_append(codes, ". 'scalefit machine' gives the remedies.");
    append_row(out, style, SF_INK_WARNING, "Distorted by", codes->str);
    return g_string_free(out, FALSE);
}

static void append_identity(GString *out, SfStyle style, const SfMachine *machine)
{
    g_autoptr(GString) processor = g_string_new(machine->brand);
    if (machine->vendor)
        append_item(processor, "%s", machine->vendor);
    if (machine->family)
        append_item(processor, "family %d, model %d", machine->family, machine->model);
    if (machine->architecture)
        append_item(processor, "%s", machine->architecture);
    append_row(out, style, SF_INK_STRONG, "Processor", processor->str);

    g_autoptr(GString) system = g_string_new(machine->kernel);
    if (machine->hypervisor)
        append_item(system, "%s guest", machine->hypervisor);
    if (machine->governor)
        append_item(system, "%s governor", machine->governor);
    if (machine->memory_bytes > 0)
        append_item(system, "%s of memory", sf_bytes(machine->memory_bytes).text);
    append_row(out, style, SF_INK_PLAIN, "System", system->str);
}

static void append_topology(GString *out, SfStyle style, const SfMachine *machine)
{
    const struct {
        int count;
        const char *noun;
    } levels[] = {{machine->packages, "package"},
                  {machine->numa_nodes, "NUMA node"},
                  {machine->l3_groups, "L3 group"},
                  {machine->cores, "core"},
                  {machine->cpus, "CPU"}};
    g_autoptr(GString) counts = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
        if (levels[i].count)
            append_item(counts, "%d %s%s", levels[i].count, levels[i].noun,
                        levels[i].count == 1 ? "" : "s");
    g_string_append_printf(counts, "; usable: %s", machine->allowed_cpus);
    append_row(out, style, SF_INK_PLAIN, "Topology", counts->str);

    const struct {
        double bytes;
        const char *name;
    } caches[] = {{machine->l1_bytes, "L1"},
                  {machine->l2_bytes, "L2"},
                  {machine->l3_bytes, "L3"},
                  {machine->line_bytes, "line"}};
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(caches); i++)
        if (caches[i].bytes > 0)
            append_item(sizes, "%s %s", caches[i].name, sf_bytes(caches[i].bytes).text);
    append_row(out, style, SF_INK_PLAIN, "Caches", sizes->len ? sizes->str : "Not reported");
}

static double latency_between(const SfLatencies *latencies, int a, int b)
{
    for (guint i = 0; i < latencies->pairs->len; i++) {
        const SfCpuPair *pair = sf_pair_at(latencies, i);
        if (pair->a == MIN(a, b) && pair->b == MAX(a, b))
            return sf_pair_latency_ns(pair);
    }
    return NAN;
}

/* In the order of the topology, in which the first CPU is paired with each other in turn. */
static GArray *matrix_cpus(const SfLatencies *latencies)
{
    GArray *cpus = g_array_new(FALSE, FALSE, sizeof(int));
    int first = sf_pair_at(latencies, 0)->a;
    g_array_append_val(cpus, first);
    for (guint i = 0; i < latencies->pairs->len; i++) {
        const SfCpuPair *pair = sf_pair_at(latencies, i);
        if (pair->a == first || pair->b == first)
            g_array_append_vals(cpus, pair->a == first ? &pair->b : &pair->a, 1);
    }
    return cpus;
}

/* The lower triangle's columns from `from` to before `to`. */
static void append_band(GString *out, SfStyle style, const SfLatencies *latencies, const int *cpus,
                        guint count, guint from, guint to)
{
    g_autoptr(GString) heading = g_string_new("   CPU");
    for (guint column = from; column < to; column++)
        g_string_append_printf(heading, " %*d", CELL_COLUMNS - 1, cpus[column]);
    sf_append_inked(out, style, SF_INK_FAINT, heading->str);
    sf_end_line(out);
    for (guint row = from + 1; row < count; row++) {
        g_autofree char *label = g_strdup_printf("%6d", cpus[row]);
        sf_append_inked(out, style, SF_INK_FAINT, label);
        for (guint column = from; column < MIN(row, to); column++) {
            double ns = latency_between(latencies, cpus[row], cpus[column]);
            g_string_append_printf(out, " %*s", CELL_COLUMNS - 1, sf_size(round(ns)).text);
        }
        sf_end_line(out);
    }
}

static void append_matrix(GString *out, SfStyle style, const SfLatencies *latencies)
{
    g_string_append_c(out, '\n');
    g_autofree char *title =
        latencies->sampled
            ? g_strdup_printf("Latencies are one way, from a sample of %u pairs of CPUs; --json "
                              "lists them.",
                              latencies->pairs->len)
            : g_strdup_printf("Core to core in ns, one way, over %d addresses",
                              latencies->addresses);
    sf_append_wrapped(out, style, latencies->sampled ? SF_INK_FAINT : SF_INK_STRONG, "", title);
    if (latencies->sampled)
        return;
    g_autoptr(GArray) cpus = matrix_cpus(latencies);
    guint columns = sf_style_width(style) / CELL_COLUMNS - 2;
    for (guint from = 0; from + 1 < cpus->len; from += columns)
        append_band(out, style, latencies, &g_array_index(cpus, int, 0), cpus->len, from,
                    MIN(from + columns, cpus->len - 1));
}

static void append_distortions(GString *out, SfStyle style, const GArray *distortions)
{
    g_string_append_c(out, '\n');
    sf_append_wrapped(out, style, SF_INK_STRONG, "",
                      distortions->len ? "What will distort a measurement"
                                       : "Nothing was found that would distort a measurement.");
    for (guint i = 0; i < distortions->len; i++) {
        const SfDistortion *distortion = &g_array_index(distortions, SfDistortion, i);
        sf_append_wrapped(out, style, SF_INK_WARNING, "  - ", distortion->message);
        sf_append_wrapped(out, style, SF_INK_PLAIN, "    → ", distortion->remedy);
    }
}

char *sf_text_examination(const SfResult *result, SfStyle style)
{
    GString *out = g_string_new(NULL);
    const SfMachine *machine = result->machine;
    append_identity(out, style, machine);
    append_topology(out, style, machine);
    if (result->survey)
        sf_append_survey(out, style, result->survey);
    if (machine->latencies)
        append_matrix(out, style, machine->latencies);
    if (result->survey || machine->distortions->len)
        append_distortions(out, style, machine->distortions);
    if (!result->survey)
        sf_append_wrapped(out, style, SF_INK_FAINT, "",
                          "This is what the topology says. Nothing was measured.");
    return g_string_free(out, FALSE);
}
