/* The steps of all curves, gathered by where they lie. */
#include "model/survey_parts.h"

/* Across a wider gap, a step cannot be told from a bend. */
static const double WIDEST_GAP = 1.25;

enum {
    MOST_LINES = 4
};

typedef struct {
    const SfStep *step; /* the largest */
    const SfSeries *series;
    SfEstimate factor; /* measured across it */
    GPtrArray *names;  /* borrowed, one for each curve that steps here */
} Place;

static void clear_place(void *place)
{
    g_ptr_array_unref(((Place *)place)->names);
}

static Place *find_place(GArray *places, const SfSeries *series, const SfStep *step)
{
    for (guint i = 0; i < places->len; i++) {
        Place *place = &g_array_index(places, Place, i);
        if (place->step->from_n == step->from_n && place->step->to_n == step->to_n &&
            g_strcmp0(place->step->boundary, step->boundary) == 0)
            return place;
    }
    Place place = {step, series, {1, 1, 1}, g_ptr_array_new()};
    g_array_append_val(places, place);
    return &g_array_index(places, Place, places->len - 1);
}

/* A second worker starts the contention, which is no step unless a boundary adds to it. */
static void gather(GArray *places, const SfSeries *series, const SfStep *step)
{
    SfEstimate factor = sf_usual_estimate(sf_sure_ratio(series, step->to_n, step->from_n));
    bool shows = step->change < 0 ? factor.high < 1 : factor.low > 1;
    bool narrow = step->to_n <= fmax(WIDEST_GAP * step->from_n, step->from_n + 1);
    if (!shows || !(step->boundary || (narrow && step->from_n > 1)))
        return;
    Place *place = find_place(places, series, step);
    g_ptr_array_add(place->names, (void *)sf_curve_name(series));
    if (fabs(log(factor.value)) > fabs(log(place->factor.value)))
        *place = (Place){step, series, factor, place->names};
}

/* Those that a boundary explains, then those that most curves have. */
static int weightiest_first(const void *left, const void *right)
{
    const Place *a = left;
    const Place *b = right;
    int tied = (b->step->boundary != NULL) - (a->step->boundary != NULL);
    return tied ? tied : (int)b->names->len - (int)a->names->len;
}

static void add_line(const SfResult *result, const Place *place)
{
    const SfStep *step = place->step;
    bool spread = g_strcmp0(place->series->placement, "spread") == 0;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "N = %s to %s%s, %s%s: %s goes to %s", sf_size(step->from_n).text,
                           sf_size(step->to_n).text, spread ? " spread" : "",
                           step->boundary ? "on reaching " : "at no boundary",
                           step->boundary ? sf_boundary_meaning(step->boundary) : "",
                           sf_curve_name(place->series), sf_phrase_factor(place->factor).text);
    if (place->names->len > 1)
        g_string_append_printf(text, ", the most of %u curves", place->names->len);
    SfAnswer *answer = sf_survey_add(result->survey, "step", "Step", "%s.", text->str);
    sf_settle(answer, place->factor, step->from_n);
    answer->names = g_new0(char *, place->names->len + 1);
    for (guint i = 0; i < place->names->len; i++)
        answer->names[i] = g_strdup(place->names->pdata[i]);
}

void sf_answer_steps(const SfResult *result)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_array_set_clear_func(places, clear_place);
    for (guint s = 0; s < result->series->len; s++) {
        const SfSeries *series = sf_series_at(result, s);
        for (guint i = 0; i < series->analysis->steps->len; i++)
            gather(places, series, &g_array_index(series->analysis->steps, SfStep, i));
    }
    g_array_sort(places, weightiest_first);
    for (guint i = 0; i < MIN(places->len, MOST_LINES); i++)
        add_line(result, &g_array_index(places, Place, i));
    if (places->len > MOST_LINES)
        sf_survey_add(result->survey, "more-steps", "Step",
                      "%u more; 'scalefit fit' lists those of each curve.",
                      places->len - MOST_LINES);
}
