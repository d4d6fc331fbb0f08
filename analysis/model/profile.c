#include "model/profile.h"

#include "model/statistics.h"

enum {
    MOST_PROBES = 40
};

static const double NORMAL_95 = 1.96;
/* HC3 divides by this at least: an end point that fixes a term has a leverage of almost 1. */
static const double LEAST_FREEDOM = 0.15;
/* Rounding in the data is taken to be at least this share of each value. */
static const double LEAST_NOISE = 1e-6;
static const double END_TOLERANCE = 0.005;

typedef struct {
    double rss;        /* how far the RSS may rise within the interval */
    double half_width; /* of the interval, were the problem linear */
} Allowance;

/*
 * The largest of three allowances for the quantity whose slope in the terms is `gradient`: from the
 * residuals taken as alike, from each residual for its own size (HC3, for noise that grows with N),
 * and from the samples' own errors.
 */
static Allowance allowance_for(const SfFitted *fitted, SfTerms gradient)
{
    const SfProblem *problem = &fitted->problem;
    unsigned mask = (1U << fitted->terms) - 1;
    SfTerms matrix[SF_TERMS] = {{{0}}};
    for (size_t i = 0; i < problem->count; i++) {
        SfTerms slope = sf_problem_row(problem, i, fitted->solution.terms).slope;
        for (int k = 0; k < SF_TERMS; k++)
            sf_add_scaled(&matrix[k], slope.at[k], slope);
    }
    if (!sf_solve_symmetric(matrix, mask, &gradient))
        return (Allowance){NAN, NAN};

    double unit = 0;
    double robust = 0;
    double measured = 0;
    for (size_t i = 0; i < problem->count; i++) {
        SfRow row = sf_problem_row(problem, i, fitted->solution.terms);
        SfTerms solved = row.slope;
        sf_solve_symmetric(matrix, mask, &solved);
        double freedom = fmax(1 - sf_dot(solved, row.slope), LEAST_FREEDOM);
        double influence = sf_dot(gradient, row.slope);
        unit += sf_square(influence);
        robust += sf_square(influence * row.residual / freedom);
        measured += sf_square(influence * row.sensitivity * problem->samples[i].error);
    }
    double rss = sf_square(fitted->error_t) * measured / unit;
    if (isfinite(fitted->scatter_t)) {
        double variance = fitted->solution.rss / ((double)problem->count - fitted->terms);
        rss = fmax(rss, sf_square(fitted->scatter_t) * variance);
        rss = fmax(rss, sf_square(NORMAL_95) * robust / unit);
    }
    if (rss < sf_square(LEAST_NOISE))
        rss = sf_square(LEAST_NOISE);
    return (Allowance){rss, sqrt(rss * unit)};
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
    double rise = sf_solve(&search->fitted->problem, &family).rss - search->fitted->solution.rss;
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

SfEstimate sf_profile_gamma(const SfFitted *fitted)
{
    double a = fitted->solution.terms.at[0];
    double half_width = allowance_for(fitted, (SfTerms){{1, 0, 0}}).half_width;
    return (SfEstimate){1 / a, 1 / (a + half_width),
                        half_width >= a ? INFINITY : 1 / (a - half_width)};
}
