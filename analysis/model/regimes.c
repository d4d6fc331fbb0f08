#include "model/regimes.h"

#include "model/statistics.h"

enum {
    MOST_REGIMES = 8, /* a curve with more is noise to its reader */
    LEAST_SIDE = 4,   /* sizes on each side of a bend */
    BEND_TRIES = 16,
    MOST_BEND_DEPTH = 2
};

/* How much two laws must lower the RSS of one for the curve to have a bend. */
static const double BEND_ADVANTAGE = 3;
/* How far a peak stands above both ends of its stretch. */
static const double PEAK_HEIGHT = 1.1;
/* Powers of N. */
static const double LEVEL_EXPONENT = 0.1;
static const double SUPERLINEAR_EXPONENT = 1.05;

/* Both ends are part of it. */
typedef struct {
    const SfSample *first;
    const SfSample *last;
} Stretch;

typedef struct {
    const SfEvidence *evidence;
    SfLoss loss;
    GArray *regimes;
} Search;

static size_t count_of(Stretch stretch)
{
    return (size_t)(stretch.last - stretch.first) + 1;
}

/* The least-squares slope of log throughput on log N; NaN for one size. */
static double exponent_of(Stretch stretch)
{
    double sizes = 0;
    double levels = 0;
    double squares = 0;
    double products = 0;
    for (const SfSample *s = stretch.first; s <= stretch.last; s++) {
        double size = log(s->n / stretch.first->n);
        double level = log(s->speedup);
        sizes += size;
        levels += level;
        squares += sf_square(size);
        products += size * level;
    }
    double count = (double)count_of(stretch);
    return (products - sizes * levels / count) / (squares - sf_square(sizes) / count);
}

static SfTrend trend_of(const SfCurve *part, const SfShape *shape, double exponent)
{
    const SfSample *best = shape->best;
    if (shape->plateau == part->samples)
        return SF_TREND_LEVEL;
    if (shape->retrograde && best > part->samples + 1 &&
        best->speedup > PEAK_HEIGHT * fmax(1, sf_curve_last(part)->speedup))
        return SF_TREND_PEAKED;
    if (fabs(exponent) < LEVEL_EXPONENT)
        return SF_TREND_LEVEL;
    if (exponent > SUPERLINEAR_EXPONENT && shape->superlinear)
        return SF_TREND_SUPERLINEAR;
    return exponent > 0 ? SF_TREND_RISING : SF_TREND_FALLING;
}

/* A law says nothing of sizes past its regime, so only a peak within it is kept. */
static void confine(SfRegime *regime)
{
    SfFit *fit = &regime->fit;
    if (fit->model == SF_MODEL_NONE || isinf(fit->alpha.high) || isinf(fit->beta.high))
        *fit = sf_fit_unknown();
    fit->ceiling = SF_UNKNOWN;
    if (!(fit->peak_n.value > regime->from_n && fit->peak_n.value < regime->to_n))
        fit->peak_n = SF_UNKNOWN;
}

/* Also tells whether the USL was tried and does not describe the stretch. */
static SfRegime describe(const Search *search, Stretch stretch, bool *poor)
{
    g_auto(SfCurve) part = sf_curve_part(search->evidence->curve, stretch.first, count_of(stretch));
    SfNoise noise = sf_noise_of(&part);
    SfShape shape = sf_shape_of(&noise);
    SfRegime regime = {.from_n = stretch.first->n,
                       .to_n = stretch.last->n,
                       .exponent = exponent_of(stretch),
                       .fit = sf_fit_unknown()};
    regime.trend = trend_of(&part, &shape, regime.exponent);
    bool follows_law = regime.trend != SF_TREND_LEVEL && regime.trend != SF_TREND_SUPERLINEAR;
    *poor =
        follows_law && !part.weak && sf_fit_curve(&part, &shape, search->loss, &regime.fit).poor;
    confine(&regime);
    return regime;
}

static double usl_rss(Stretch stretch)
{
    SfProblem problem = {.samples = stretch.first, .count = count_of(stretch)};
    return sf_solve_roughly(&problem, &SF_USL_FAMILY).rss;
}

/* The size at which two laws, meeting there, describe the stretch far better than one; or NULL. */
static const SfSample *find_bend(Stretch stretch)
{
    size_t count = count_of(stretch);
    const SfSample *bend = NULL;
    SfProblem whole = {.samples = stretch.first, .count = count};
    double least = sf_solve(&whole, &SF_USL_FAMILY).rss / BEND_ADVANTAGE;
    for (size_t i = LEAST_SIDE - 1; i + LEAST_SIDE <= count; i += count / BEND_TRIES + 1) {
        const SfSample *at = stretch.first + i;
        double rss = usl_rss((Stretch){stretch.first, at});
        if (rss < least)
            rss += usl_rss((Stretch){at, stretch.last});
        if (rss < least) {
            least = rss;
            bend = at;
        }
    }
    return bend;
}

typedef struct {
    Stretch stretch;
    int depth;
} Piece;

/* Adds the stretch, in pieces if it bends. One size alone is no regime. */
static void add_stretch(const Search *search, Stretch whole)
{
    if (whole.first == whole.last)
        return;
    Piece pending[MOST_BEND_DEPTH + 1];
    int count = 0;
    pending[count++] = (Piece){whole, 0};
    while (count > 0) {
        Piece piece = pending[--count];
        bool poor;
        SfRegime regime = describe(search, piece.stretch, &poor);
        const SfSample *bend =
            poor && piece.depth < MOST_BEND_DEPTH ? find_bend(piece.stretch) : NULL;
        if (bend) {
            pending[count++] = (Piece){{bend, piece.stretch.last}, piece.depth + 1};
            pending[count++] = (Piece){{piece.stretch.first, bend}, piece.depth + 1};
        } else {
            g_array_append_val(search->regimes, regime);
        }
    }
}

void sf_find_regimes(const SfEvidence *evidence, SfLoss loss, GArray *regimes)
{
    const GArray *steps = evidence->steps;
    if (steps->len >= MOST_REGIMES)
        return;
    const SfShape *shape = &evidence->shape;
    const SfSample *last = sf_curve_last(evidence->curve);
    const Search search = {evidence, loss, regimes};
    const SfSample *first = evidence->curve->samples;
    guint step = 0;
    for (const SfSample *s = first; s < last; s++) {
        bool jumps = step < steps->len && g_array_index(steps, SfStep, step).from_n == s->n;
        bool most_efficient = s == shape->superlinear && s->point->efficiency.value > PEAK_HEIGHT;
        if (jumps || s == shape->plateau || most_efficient) {
            add_stretch(&search, (Stretch){first, s});
            first = s + jumps;
            step += jumps;
        }
    }
    add_stretch(&search, (Stretch){first, last});
    if (regimes->len == 1 && steps->len == 0)
        g_array_set_size(regimes, 0);
}
