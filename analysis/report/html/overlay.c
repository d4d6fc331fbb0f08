/* Several series on one chart. */
#include "report/html/charts.h"
#include "report/interval.h"
#include "report/text_parts.h"

#include <string.h>

enum {
    MOST_COLUMNS = 3 /* series side by side in a table; more get a row each */
};

/* Best throughputs further apart than this are drawn on a logarithmic axis. */
static const double LOPSIDED = 8;
/* The axis makes room for the ideal if that ends within this factor of the best speed-up. */
static const double NEAR = 2.1;

static const struct {
    const char *title;
    const char *name;
    SfQuantity quantity;
    size_t field;
    const char *caption;
} VIEWS[] = {
    [SF_SHARE_THROUGHPUT] = {"Throughput", "throughput", SF_QUANTITY_PLAIN,
                             offsetof(SfPoint, throughput), "As measured, with 95% intervals."},
    [SF_SHARE_SPEEDUP] = {"Speed-up", "speed-up", SF_QUANTITY_RATIO, offsetof(SfPoint, speedup),
                          "Each against its own smallest size: this shows which scales best, not "
                          "which is fastest."},
    [SF_SHARE_EFFICIENCY] = {"Efficiency", "efficiency", SF_QUANTITY_FRACTION,
                             offsetof(SfPoint, efficiency),
                             "Each against its own smallest size. Those differ, so compare the "
                             "shapes and not the heights."},
};

static char *member_name(const SfGroup *group, const SfSubject *subject)
{
    const char *name = subject->side ? subject->side : subject->label;
    if (group->by_source && subject->source->name) {
        name = subject->source->name;
    } else if (!g_str_equal(subject->short_name, subject->series->name)) {
        /* The chart's title has the name that variants share. */
        g_autofree char *shared = sf_group_name(group);
        if (g_str_equal(shared, subject->series->name) && g_str_has_prefix(name, shared) &&
            name[strlen(shared)] == ' ')
            name += strlen(shared) + 1;
    }
    return g_strconcat(name, subject->distrusted ? " (disturbed)" : "", NULL);
}

static SfEstimate value_at(const SfGroup *group, const SfPoint *point)
{
    return G_STRUCT_MEMBER(SfEstimate, point, VIEWS[group->shared].field);
}

static double best_value(const SfGroup *group, const SfSubject *subject)
{
    return value_at(group, sf_subject_best(subject)).value;
}

static const SfPoint *last_point(const SfSubject *subject)
{
    return sf_shown_point(subject, subject->points->len - 1);
}

/* Curves that only fall all have a best speed-up of 1, so their ends decide. */
static int highest_first(const void *left, const void *right, void *group)
{
    const SfSubject *a = *(const SfSubject *const *)left;
    const SfSubject *b = *(const SfSubject *const *)right;
    double gap = best_value(group, b) - best_value(group, a);
    if (gap == 0)
        gap = value_at(group, last_point(b)).value - value_at(group, last_point(a)).value;
    return (gap > 0) - (gap < 0);
}

static GPtrArray *ranking(const SfGroup *group)
{
    GPtrArray *ranked = g_ptr_array_copy(group->members, NULL, NULL);
    g_ptr_array_sort_with_data(ranked, highest_first, (void *)group);
    return ranked;
}

static const char *unit_doubt(const SfGroup *group)
{
    const SfSubject *first = sf_subject_at(group->members, 0);
    const SfSubject *last = sf_subject_at(group->members, group->members->len - 1);
    bool doubtful = group->shared == SF_SHARE_THROUGHPUT && !first->series->unit &&
                    !first->series->timed && first->source != last->source;
    return doubtful ? " The files do not name their unit; this takes it to be the same." : "";
}

/* A crowd has too many to tell apart, so three are named and the table ranks them all. */
static void add_members(SfPlot *plot, const SfGroup *group, const GPtrArray *ranked)
{
    static const char *const places[] = {"highest", "median", "lowest"};
    bool crowd = ranked->len > SF_HUES;
    /* A source keeps its hue from chart to chart. */
    bool own_hues =
        group->by_source && sf_subject_at(group->members, ranked->len - 1)->source_index < SF_HUES;
    int named = 0;
    for (guint i = 0; i < ranked->len; i++) {
        const SfSubject *subject = sf_subject_at(crowd ? ranked : group->members, i);
        g_autofree char *name = member_name(group, subject);
        SfTrace *trace;
        if (!crowd) {
            trace =
                sf_plot_add(plot, name, SF_MEASURED, (int)(own_hues ? subject->source_index : i));
        } else if (i == 0 || i == ranked->len / 2 || i + 1 == ranked->len) {
            g_autofree char *placed = g_strdup_printf("%s: %s", places[named], name);
            trace = sf_plot_add(plot, placed, SF_MEASURED, named++);
        } else {
            trace = sf_plot_add(plot, name, SF_CROWD, SF_HUE_NEUTRAL);
        }
        sf_trace_add_points(trace, subject, VIEWS[group->shared].field);
    }
}

/* A boundary of one machine says nothing about the others. */
static bool share_boundaries(const GPtrArray *members)
{
    const GArray *first = sf_subject_at(members, 0)->series->boundaries;
    for (guint m = 1; m < members->len; m++) {
        const GArray *other = sf_subject_at(members, m)->series->boundaries;
        if (other->len != first->len)
            return false;
        for (guint i = 0; i < first->len; i++) {
            const SfBoundary *a = &g_array_index(first, SfBoundary, i);
            const SfBoundary *b = &g_array_index(other, SfBoundary, i);
            if (a->n != b->n || !g_str_equal(a->kind, b->kind))
                return false;
        }
    }
    return true;
}

static SfGrid *ranking_table(const SfGroup *group, const GPtrArray *ranked)
{
    const SfColumn columns[] = {
        {"series", SF_COLUMN_TEXT, 0}, {"best N", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},   {VIEWS[group->shared].name, SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},   {"last N", SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},   {VIEWS[group->shared].name, SF_COLUMN_NUMBER, 0},
        {NULL, SF_COLUMN_DETAIL, 0},
    };
    SfGrid *grid = sf_grid_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < ranked->len; i++) {
        const SfSubject *subject = sf_subject_at(ranked, i);
        const SfPoint *points[] = {sf_subject_best(subject), last_point(subject)};
        g_autofree char *name = member_name(group, subject);
        sf_grid_add(grid, SF_INK_PLAIN, name);
        for (size_t p = 0; p < G_N_ELEMENTS(points); p++) {
            SfEstimate value = value_at(group, points[p]);
            sf_grid_add(grid, SF_INK_PLAIN, sf_size(points[p]->n).text);
            sf_grid_add(grid, SF_INK_WARNING, sf_size_mark(points[p]));
            sf_grid_add_quantity(grid, VIEWS[group->shared].quantity,
                                 p == 0 ? value : (SfEstimate){value.value, NAN, NAN});
        }
    }
    return grid;
}

static void add_ideal(SfPlot *plot, const SfGroup *group, const SfSubject *highest)
{
    double base_n = sf_subject_baseline(highest)->n;
    if (group->shared == SF_SHARE_EFFICIENCY)
        sf_plot_add_level(plot, "ideal", SF_GUIDE, SF_HUE_NEUTRAL, 1);
    if (group->shared != SF_SHARE_SPEEDUP)
        return;
    sf_plot_add_ideal(plot, (SfDatum){.x = base_n, .y.value = 1}, plot->x.to);
    if (plot->x.to / base_n < NEAR * best_value(group, highest))
        plot->y.to = plot->x.to / base_n;
}

void sf_page_group(SfPage *page, const SfGroup *group)
{
    const SfSubject *const *members = (const SfSubject *const *)group->members->pdata;
    guint count = group->members->len;
    g_autoptr(GPtrArray) ranked = ranking(group);
    const SfSubject *highest = sf_subject_at(ranked, 0);
    g_autofree char *subject = sf_group_name(group);
    g_autofree char *throughput = sf_throughput_label(highest);
    bool absolute = group->shared == SF_SHARE_THROUGHPUT;
    g_auto(SfPlot) plot = {
        .title = VIEWS[group->shared].title,
        .subject = subject,
        .caveat = sf_caveat(highest->series),
        .x = sf_size_axis(members, count),
        .y = {.label = absolute ? throughput : VIEWS[group->shared].name,
              .quantity = VIEWS[group->shared].quantity,
              .spacing = sf_value_spacing(members, count, VIEWS[group->shared].field)}};
    /* Efficiency is read against 100%. */
    if (group->shared == SF_SHARE_EFFICIENCY)
        plot.y.spacing = SF_LINEAR;
    if (absolute &&
        best_value(group, highest) > LOPSIDED * best_value(group, sf_subject_at(ranked, count - 1)))
        plot.y.spacing = SF_LOGARITHMIC;
    add_members(&plot, group, ranked);
    add_ideal(&plot, group, highest);
    if (share_boundaries(group->members))
        sf_plot_add_boundaries(&plot, highest->series);
    g_autoptr(SfGrid) table = count > MOST_COLUMNS ? ranking_table(group, ranked) : NULL;
    sf_page_plot(page, &plot, table, "%s%s%s", VIEWS[group->shared].caption, unit_doubt(group),
                 count > SF_HUES ? " Three are named, by their best size; the table has all." : "");
}

void sf_page_overlays(SfPage *page, const GPtrArray *subjects)
{
    g_autoptr(GArray) groups = sf_group_subjects(subjects);
    for (guint i = 0; i < groups->len; i++)
        sf_page_group(page, &g_array_index(groups, SfGroup, i));
}

static char *describe_best(const SfGroup *group, const SfSubject *subject)
{
    const SfPoint *best = sf_subject_best(subject);
    g_autofree char *name = member_name(group, subject);
    g_autofree char *unit = sf_subject_unit(subject);
    g_autofree char *rate = g_strjoin(" ", sf_metric(best->throughput.value).text, unit, NULL);
    SfIntervalText interval = sf_interval_of_metric(best->throughput);
    return g_strdup_printf("%s, %s%s%s at N = %s%s", name, rate, *interval.text ? " " : "",
                           interval.text, sf_size(best->n).text,
                           best->oversubscribed ? " (oversubscribed)" : "");
}

void sf_page_rankings(SfPage *page, const GPtrArray *subjects)
{
    g_autoptr(GArray) groups = sf_group_subjects(subjects);
    for (guint i = 0; i < groups->len; i++) {
        const SfGroup *group = &g_array_index(groups, SfGroup, i);
        if (group->shared != SF_SHARE_THROUGHPUT)
            continue;
        g_autoptr(GPtrArray) ranked = ranking(group);
        const SfSubject *highest = sf_subject_at(ranked, 0);
        const SfSubject *lowest = sf_subject_at(ranked, ranked->len - 1);
        bool overlap =
            sf_subject_best(lowest)->throughput.high >= sf_subject_best(highest)->throughput.low;
        g_autofree char *top = describe_best(group, highest);
        g_autofree char *bottom = describe_best(group, lowest);
        const char *caveat = sf_caveat(highest->series);
        g_autofree char *text = g_strdup_printf(
            "Throughput at each one's best size. Highest: %s. Lowest: %s.%s%s%s%s%s", top, bottom,
            overlap ? " Their intervals overlap." : "", unit_doubt(group), caveat ? " " : "",
            caveat ? caveat : "", caveat ? "." : "");
        g_autofree char *subject = sf_group_name(group);
        sf_page_term(page, subject, text);
    }
}
