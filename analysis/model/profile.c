#include "model/profile.h"

#include "model/statistics.h"

enum {
    MOST_PROBES = 40
};

/* HC3 rests on fewer residuals than t allows for, yet with very few it is wide enough by itself. */
static const double ROBUST_DOUBT = 1.1;
static const double MOST_ROBUST_T = 2.6;
/* Noise that may grow with N multiplies a variance by this at most. */
static const double MOST_GROWTH_FACTOR = 30;
/* HC3 divides by this at least: an end point that fixes a term has a leverage of almost 1. */
static const double LEAST_FREEDOM = 0.15;
/* Rounding in the data is taken to be at least this share of each value. */
static const double LEAST_NOISE = 1e-6;
static const double END_TOLERANCE = 0.005;

typedef struct {
    double rss;        /* how far the RSS may rise within the interval */
    double half_width; /* of the interval, were the problem linear */
} Allowance;

/* The variance of a fitted quantity under each account of the noise. */
typedef struct {
    double unit;                /* were every residual's variance 1 */
    double robust;              /* HC3: each residual speaks for its own size */
    double measured;            /* from the samples' own errors */
    double growing[SF_GROWTHS]; /* were it 1, N, N^2 */
} Variances;

static Variances variances_of(const SfFitted *fitted, SfTerms weights)
{
    const SfProblem *problem = &fitted->problem;
    Variances variances = {0};
    for (size_t i = 0; i < problem->count; i++) {
        const SfPart *part = &fitted->parts[i];
        double share = sf_square(sf_dot(weights, part->row.slope));
        variances.unit += share;
        variances.robust +=
            share * sf_square(part->row.residual / fmax(part->freedom, LEAST_FREEDOM));
        variances.measured +=
            share * sf_square(part->row.sensitivity) * sf_own_variance(fitted->curve, i);
        for (int growth = 0; growth < SF_GROWTHS; growth++) {
            variances.growing[growth] += share;
            share *= problem->samples[i].n;
        }
    }
    return variances;
}

/* The residuals' variance, averaged over the ways in which it may grow. */
static double scatter_variance(const SfFitted *fitted, const Variances *variances)
{
    double most = MOST_GROWTH_FACTOR * fitted->growths[0].variance;
    double sum = 0;
    for (int power = 0; power < SF_GROWTHS; power++) {
        const SfGrowth *growth = &fitted->growths[power];
        sum += growth->weight *
               fmin(growth->variance * variances->growing[power] / variances->unit, most);
    }
    return sum;
}

/* The largest that any account of the noise asks for the quantity with this slope in the terms. */
static Allowance allowance_for(const SfFitted *fitted, SfTerms gradient)
{
    if (!sf_solve_symmetric(fitted->matrix, sf_fitted_terms(fitted), &gradient))
        return (Allowance){NAN, NAN};

    Variances variances = variances_of(fitted, gradient);
    double rss = sf_square(fitted->error_t) * variances.measured / variances.unit;
    if (isfinite(fitted->scatter_t)) {
        rss = fmax(rss, sf_square(fitted->scatter_t) * scatter_variance(fitted, &variances));
        double robust_t = fmin(ROBUST_DOUBT * fitted->scatter_t, MOST_ROBUST_T);
        if (!fitted->within_noise)
            rss = fmax(rss, sf_square(robust_t) * variances.robust / variances.unit);
    }
    if (rss < sf_square(LEAST_NOISE))
        rss = sf_square(LEAST_NOISE);
    return (Allowance){rss, sqrt(rss * variances.unit)};
}

static SfFamily family_at(SfParameter parameter, double value)
{
    switch (parameter) {
    case SF_PARAMETER_SERIAL:
        return (SfFamily){1, {{{1, value, 0}}}};
    case SF_PARAMETER_ALPHA:
        return (SfFamily){2, {{{1, value, 0}}, {{0, 0, 1}}}};
    case SF_PARAMETER_BETA:
        return (SfFamily){2, {{{1, 0, value}}, {{0, 1, 0}}}};
    default:
        return (SfFamily){2, {{{1, 0, value}}, {{1, 1, 0}}}};
    }
}

typedef struct {
    const SfFitted *fitted;
    SfParameter parameter;
    Allowance allowance;
} Search;

typedef struct {
    double value;
    double reach; /* 0 at the best fit and 1 at the interval's end; nearly linear in the value */
} Probe;

static Probe probe(const Search *search, double value)
{
    SfFamily family = family_at(search->parameter, value);
    SfProblem problem = search->fitted->problem;
    problem.precise = false;
    double rise = sf_solve(&problem, &family).rss - search->fitted->solution.rss;
    return (Probe){value, sqrt(fmax(rise, 0) / search->allowance.rss)};
}

/* False position, kept off the bracket's ends so that it cannot stall. */
static double close_in(const Search *search, Probe inside, Probe outside)
{
    for (int i = 0; i < MOST_PROBES && outside.reach > 1 + END_TOLERANCE; i++) {
        double part = (1 - inside.reach) / (outside.reach - inside.reach);
        part = i < 3 && part > 0 ? part : CLAMP(part, 0.2, 0.8);
        Probe next = probe(search, inside.value + part * (outside.value - inside.value));
        if (next.reach < 1 - END_TOLERANCE)
            inside = next;
        else
            outside = next;
    }
    return outside.value;
}

/* The end of the interval that lies between `inside` and `limit`. */
static double find_end(const Search *search, Probe inside, double limit)
{
    if (inside.reach >= 1)
        return inside.value;
    double origin = inside.value;
    double step = search->allowance.half_width;
    for (int i = 0; i < MOST_PROBES && inside.value != limit; i++) {
        double value = limit > origin ? fmin(origin + step, limit) : fmax(origin - step, limit);
        Probe next = probe(search, value);
        if (next.reach >= 1 - END_TOLERANCE)
            return close_in(search, inside, next);
        inside = next;
        step *= i < 2 ? 1.1 / fmax(next.reach, 0.1) : 4;
    }
    return limit;
}

SfEstimate sf_profile(const SfFitted *fitted, SfParameter parameter)
{
    const double *terms = fitted->solution.terms.at;
    bool is_fall = parameter == SF_PARAMETER_FALL;
    int term = is_fall || parameter == SF_PARAMETER_BETA ? 2 : 1;
    bool capped = is_fall && terms[2] >= terms[0] - terms[1];
    double divisor = is_fall && !capped ? terms[0] - terms[1] : terms[0];
    double value = capped ? 1 : terms[term] / divisor;

    SfTerms gradient = {{-value / divisor, is_fall ? value / divisor : 0, 0}};
    gradient.at[term] = 1 / divisor;
    Search search = {fitted, parameter, allowance_for(fitted, gradient)};
    if (isnan(search.allowance.rss))
        return (SfEstimate){value, NAN, NAN};
    Probe best = capped ? probe(&search, value) : (Probe){value, 0};
    return (SfEstimate){value, find_end(&search, best, 0),
                        find_end(&search, best, is_fall ? 1 : INFINITY)};
}

SfEstimate sf_profile_mix(const SfFitted *fitted, SfTerms mix)
{
    double value = sf_dot(fitted->solution.terms, mix);
    double half_width = allowance_for(fitted, mix).half_width;
    return (SfEstimate){value, value - half_width, value + half_width};
}

SfEstimate sf_profile_gamma(const SfFitted *fitted)
{
    SfEstimate a = sf_profile_mix(fitted, (SfTerms){{1, 0, 0}});
    return (SfEstimate){1 / a.value, 1 / a.high, a.low <= 0 ? INFINITY : 1 / a.low};
}
