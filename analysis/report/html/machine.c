/* The machine: its core-to-core latencies, what it is, and how to measure it again. */
#include "report/html/charts.h"
#include "report/svg/heatmap.h"
#include "report/text.h"

enum {
    MOST_MAPPED_CPUS = 256
};

static const char LATENCY_TITLE[] = "Core-to-core latency";

static SfGrid *distance_table(const SfLatencies *latencies)
{
    static const SfColumn columns[] = {
        {"distance", SF_COLUMN_TEXT, 0}, {"pairs", SF_COLUMN_NUMBER, 0},
        {"median", SF_COLUMN_NUMBER, 0}, {"90% of visits", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (SfDistance distance = 0; distance < SF_DISTANCES; distance++) {
        SfDistanceLatency found = sf_latency_at(latencies, distance);
        if (found.pairs == 0)
            continue;
        g_autofree char *range = g_strjoin(" to ", sf_nanoseconds(found.low_ns).text,
                                           sf_nanoseconds(found.high_ns).text, NULL);
        sf_grid_add(grid, SF_INK_PLAIN, sf_distance_phrases[distance]);
        sf_grid_add(grid, SF_INK_PLAIN, sf_size(found.pairs).text);
        sf_grid_add(grid, SF_INK_PLAIN, sf_nanoseconds(found.median_ns).text);
        sf_grid_add(grid, SF_INK_PLAIN, range);
        sf_grid_add(grid, SF_INK_WARNING, found.changed ? "changed during the run" : "");
    }
    return grid;
}

/* Returns the place of `cpu` in the ascending list, first adding it if it is new. */
static guint place_of(GArray *cpus, int cpu)
{
    guint place = 0;
    while (place < cpus->len && g_array_index(cpus, int, place) < cpu)
        place++;
    if (place == cpus->len || g_array_index(cpus, int, place) != cpu)
        g_array_insert_val(cpus, place, cpu);
    return place;
}

/* NULL if there is no whole matrix of a size that can be drawn. */
static SfDrawing *draw_matrix(const SfLatencies *latencies, const char *subject)
{
    g_autoptr(GArray) cpus = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < latencies->pairs->len && cpus->len <= MOST_MAPPED_CPUS; i++) {
        place_of(cpus, sf_pair_at(latencies, i)->a);
        place_of(cpus, sf_pair_at(latencies, i)->b);
    }
    size_t count = cpus->len;
    if (latencies->sampled || count == 0 || count > MOST_MAPPED_CPUS)
        return NULL;
    g_autofree double *ns = g_new(double, count *count);
    for (size_t i = 0; i < count * count; i++)
        ns[i] = NAN;
    for (guint i = 0; i < latencies->pairs->len; i++) {
        const SfCpuPair *pair = sf_pair_at(latencies, i);
        guint a = place_of(cpus, pair->a);
        guint b = place_of(cpus, pair->b);
        ns[a * count + b] = ns[b * count + a] = sf_pair_latency_ns(pair);
    }
    return sf_heat_map_draw(
        &(SfHeatMap){LATENCY_TITLE, subject, cpus->len, &g_array_index(cpus, int, 0), ns});
}

static void add_distances(SfPage *page, const SfLatencies *latencies, const char *subject,
                          const SfGrid *table)
{
    g_auto(SfPlot) plot = {.title = LATENCY_TITLE,
                           .subject = subject,
                           .x = {.label = "distance, nearest first",
                                 .quantity = SF_QUANTITY_NONE,
                                 .spacing = SF_ORDINAL},
                           .y = {.label = "one way", .quantity = SF_QUANTITY_NS}};
    for (SfDistance distance = 0; distance < SF_DISTANCES; distance++) {
        double ns = sf_latency_at(latencies, distance).median_ns;
        sf_trace_add(sf_plot_add(&plot, sf_distance_phrases[distance], SF_BARS, (int)distance),
                     (SfDatum){distance, {ns, 0, ns}, false});
    }
    sf_page_plot(
        page, &plot, table,
        "The time for a cache line to pass one way: the median over the pairs of CPUs that "
        "were tried at each distance.");
}

bool sf_has_core_latencies(const SfSource *source)
{
    const SfMachine *machine = source->result->machine;
    return machine && machine->latencies && machine->latencies->pairs->len > 0;
}

void sf_page_core_latencies(SfPage *page, const SfSource *source)
{
    if (!sf_has_core_latencies(source))
        return;
    const SfLatencies *latencies = source->result->machine->latencies;
    g_autoptr(SfGrid) table = distance_table(latencies);
    SfDrawing *matrix = draw_matrix(latencies, source->name);
    if (matrix)
        sf_page_figure(page, matrix, "The median time for a cache line to pass one way.", table);
    else
        add_distances(page, latencies, source->name, table);
}

static void add_machine(SfPage *page, const SfMachine *machine)
{
    g_autofree char *line = sf_text_machine(machine, (SfStyle){0});
    sf_page_term(page, "Machine", line);
    sf_page_term(page, "Memory",
                 machine->memory_bytes > 0 ? sf_bytes(machine->memory_bytes).text : NULL);
    sf_page_term(page, "Kernel", machine->kernel);
    sf_page_term(page, "Compiler", machine->compiler);
}

void sf_page_provenance(SfPage *page, const SfSource *source)
{
    const SfResult *result = source->result;
    if (result->machine)
        add_machine(page, result->machine);
    else
        sf_page_term(page, "Machine", "not recorded");
    sf_page_term(page, "Read as", result->read_as);
    sf_page_term(page, "Started", result->started);
    sf_page_term(page, "Took",
                 isnan(result->elapsed_s) ? NULL : sf_duration(result->elapsed_s).text);
    sf_page_term(page, "Seed", isnan(result->seed) ? NULL : sf_size(result->seed).text);
    sf_page_term(page, "scalefit", result->scalefit_version);
    if (result->command) {
        sf_page_paragraph(page, SF_INK_PLAIN, "To measure it again:");
        sf_page_code(page, result->command);
    }
    const GArray *distortions = result->machine ? result->machine->distortions : NULL;
    for (guint i = 0; distortions && i < distortions->len; i++) {
        const SfDistortion *distortion = &g_array_index(distortions, SfDistortion, i);
        sf_page_item(page, SF_INK_WARNING, "%s %s", distortion->message, distortion->remedy);
    }
}
