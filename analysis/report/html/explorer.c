/* The markup that explorer.js brings to life. */
#include "report/html/charts.h"
#include "report/svg/markup.h"

/* The axes leave room to move the peak and the ceiling in. */
static const double LEAST_REACH = 16;
static const double REACH = 2;
static const double HEADROOM = 1.5;
static const double FARTHEST_CEILING = 3;

typedef struct {
    double alpha, beta;
    double through_n, through; /* a size and throughput that the curve keeps to */
    const char *origin;
} Start;

static Start start_of(const SfSubject *subject, const SfPoint *baseline)
{
    const SfFit *fit = &subject->series->analysis->fit;
    if (fit->model == SF_MODEL_USL)
        return (Start){fit->alpha.value, fit->beta.value, 1, fit->gamma.value,
                       "It starts at the fitted USL."};
    if (fit->model != SF_MODEL_NONE)
        return (Start){fit->amdahl_serial.value, 0, 1, fit->amdahl_gamma.value,
                       "It starts at the fitted law."};
    if (subject->points->len == 2 && baseline->n == 1 && fit->amdahl_serial.value > 0)
        return (Start){fit->amdahl_serial.value, 0, 1, baseline->throughput.value,
                       "Two sizes cannot tell α from β, so the ceiling and the peak are open: it "
                       "starts with β = 0, and many other pairs pass through both points."};
    return (Start){0, 0, baseline->n, baseline->throughput.value,
                   "No law is established here, so it starts at ideal scaling, and the peak and "
                   "ceiling are those of your curve, not of the workload."};
}

static void append_chart(GString *out, const SfSubject *subject, Start start)
{
    size_t field = offsetof(SfPoint, throughput);
    g_autofree char *label = sf_throughput_label(subject);
    g_auto(SfPlot) plot = sf_subject_plot(subject, "Explorer", (SfAxis){.label = label});
    plot.low = false;
    if (sf_value_spacing(&subject, 1, field) == SF_LOGARITHMIC &&
        sf_subject_best(subject) != sf_subject_baseline(subject))
        plot.x.spacing = SF_LINEAR;
    plot.x.to = fmax(LEAST_REACH * plot.x.from / REACH, plot.x.to) * REACH;
    const SfPoint *best = sf_subject_best(subject);
    bool still_rising = best == sf_shown_point(subject, subject->points->len - 1);
    double growth = still_rising ? plot.x.to / best->n * fmin(best->efficiency.value, 1) : 1;
    plot.y.to = best->throughput.value * fmax(HEADROOM, 0.75 * growth);
    double ceiling = start.through / start.alpha;
    if (ceiling < FARTHEST_CEILING * best->throughput.value)
        plot.y.to = fmax(plot.y.to, 1.1 * ceiling);
    sf_trace_add_points(sf_plot_add(&plot, "measured", SF_SCATTERED, 0), subject, field);
    sf_plot_add_ideal(&plot, (SfDatum){.x = start.through_n, .y.value = start.through}, plot.x.to);
    g_autoptr(SfDrawing) drawing = sf_plot_draw(&plot);
    sf_append_drawing(out, drawing);
}

static void append_explorer(GString *out, const SfSubject *subject)
{
    Start start = start_of(subject, sf_subject_baseline(subject));
    g_string_append_printf(out,
                           "<figure data-alpha=\"%.17g\" data-beta=\"%.17g\" "
                           "data-through-n=\"%.17g\" data-through=\"%.17g\" data-last-n=\"%.17g\"",
                           start.alpha, start.beta, start.through_n, start.through,
                           sf_shown_point(subject, subject->points->len - 1)->n);
    /* A curve that falls from its first size needs an alpha above 1. */
    if (sf_subject_best(subject) == sf_subject_baseline(subject))
        g_string_append(out, " data-falls=\"yes\"");
    sf_append_element(out, " data-label=\"", subject->label, "\">");
    g_string_append_printf(out,
                           "<figcaption>The curve is γN / (1 + α(N − 1) + βN(N − 1)), broken past "
                           "the last measured size. %s</figcaption>",
                           start.origin);
    append_chart(out, subject, start);
    g_string_append(out, "</figure>\n");
}

bool sf_can_explore(const SfSubject *subject)
{
    return !subject->series->weak && subject->points->len > 1 && sf_subject_baseline(subject) &&
           sf_subject_best(subject);
}

void sf_page_explorer(SfPage *page, const GPtrArray *subjects)
{
    g_autoptr(GString) figures = g_string_new(NULL);
    for (guint i = 0; i < subjects->len; i++)
        if (sf_can_explore(sf_subject_at(subjects, i)))
            append_explorer(figures, sf_subject_at(subjects, i));
    if (figures->len > 0)
        g_string_append_printf(
            sf_page_markup(page),
            "<noscript><p class=\"faint\">The sliders for α and β need JavaScript.</p></noscript>\n"
            "<div class=\"explorer\" hidden>\n%s%s</div>\n",
            figures->str, sf_report_asset("explorer.html"));
}
