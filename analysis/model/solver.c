/* Gauss-Newton, with each step solved exactly within the bounds. GSL's solvers have no bounds. */
#include "model/solver.h"

#include "model/statistics.h"

enum {
    MOST_STEPS = 100,
    MOST_HALVINGS = 20
};

/* A term that explains less than this share of the squares is rounding error, and stays zero. */
static const double NEGLIGIBLE = 1e-14;
/* Shares of the RSS that a further step must gain. */
static const double CONVERGED = 1e-9;
static const double ROUGHLY_CONVERGED = 1e-4;

const SfFamily SF_LINEAR_FAMILY = {1, {{{1, 0, 0}}}};
const SfFamily SF_AMDAHL_FAMILY = {2, {{{1, 0, 0}}, {{0, 1, 0}}}};
const SfFamily SF_USL_FAMILY = {3, {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};

/* The normal equations of a linear problem in the terms. */
typedef struct {
    SfTerms matrix[SF_TERMS];
    SfTerms vector;
    double target_squares;
} Normal;

static SfTerms basis(double n, double scale)
{
    return (SfTerms){{scale, scale * (n - 1), scale * n * (n - 1)}};
}

static inline double emphasis(const SfProblem *problem, const SfSample *sample)
{
    double weight = 1;
    for (int i = 0; i < problem->lean; i++)
        weight *= sample->n / problem->samples[problem->count - 1].n;
    return weight;
}

static inline SfRow row_of(const SfProblem *problem, const SfSample *sample, SfTerms terms)
{
    double inverse = 1 / sf_dot(terms, basis(sample->n, 1));
    double fitted = inverse > 0 ? sample->n * inverse : NAN;
    if (problem->loss == SF_LOSS_ABSOLUTE)
        return (SfRow){sample->speedup - fitted, basis(sample->n, fitted * inverse), fitted};
    double weight = emphasis(problem, sample);
    return (SfRow){weight * log(sample->speedup / fitted), basis(sample->n, weight * inverse),
                   weight};
}

SfRow sf_problem_row(const SfProblem *problem, size_t index, SfTerms terms)
{
    return row_of(problem, &problem->samples[index], terms);
}

bool sf_solve_symmetric(const SfTerms matrix[SF_TERMS], unsigned mask, SfTerms *vector)
{
    SfTerms rows[SF_TERMS] = {matrix[0], matrix[1], matrix[2]};
    for (int i = 0; i < SF_TERMS; i++) {
        if (!(mask >> i & 1U)) {
            vector->at[i] = 0;
            continue;
        }
        if (!(rows[i].at[i] > NEGLIGIBLE * matrix[i].at[i]))
            return false;
        for (int j = i + 1; j < SF_TERMS; j++) {
            double factor = rows[j].at[i] / rows[i].at[i];
            sf_add_scaled(&rows[j], -factor, rows[i]);
            vector->at[j] -= factor * vector->at[i];
        }
    }
    for (int i = SF_TERMS - 1; i >= 0; i--) {
        if (!(mask >> i & 1U))
            continue;
        for (int j = i + 1; j < SF_TERMS; j++)
            vector->at[i] -= rows[i].at[j] * vector->at[j];
        vector->at[i] /= rows[i].at[i];
    }
    return true;
}

static inline void add_equation(Normal *normal, SfTerms slope, double target)
{
    sf_add_scaled(&normal->matrix[0], slope.at[0], slope);
    sf_add_scaled(&normal->matrix[1], slope.at[1], slope);
    sf_add_scaled(&normal->matrix[2], slope.at[2], slope);
    sf_add_scaled(&normal->vector, target, slope);
    normal->target_squares += sf_square(target);
}

static Normal in_rays(const Normal *normal, const SfFamily *family)
{
    Normal projected = {0};
    for (int i = 0; i < family->count; i++) {
        SfTerms image = {{sf_dot(normal->matrix[0], family->rays[i]),
                          sf_dot(normal->matrix[1], family->rays[i]),
                          sf_dot(normal->matrix[2], family->rays[i])}};
        for (int j = 0; j < family->count; j++)
            projected.matrix[i].at[j] = sf_dot(image, family->rays[j]);
        projected.vector.at[i] = sf_dot(normal->vector, family->rays[i]);
    }
    return projected;
}

/* Tries every set of rays, smaller sets first. */
static SfTerms solve_bounded(const Normal *normal, const SfFamily *family)
{
    Normal rays = in_rays(normal, family);
    SfTerms best = {{0}};
    double most_explained = 0;
    for (unsigned mask = 1; mask < 1U << family->count; mask++) {
        SfTerms weights = rays.vector;
        if (!sf_solve_symmetric(rays.matrix, mask, &weights) || weights.at[0] < 0 ||
            weights.at[1] < 0 || weights.at[2] < 0)
            continue;
        double explained = sf_dot(weights, rays.vector);
        if (explained > most_explained + NEGLIGIBLE * normal->target_squares) {
            most_explained = explained;
            best = weights;
        }
    }
    SfTerms terms = {{0}};
    for (int i = 0; i < family->count; i++)
        sf_add_scaled(&terms, best.at[i], family->rays[i]);
    return terms;
}

/* Also gives the linear problem that approximates this one near `terms`. */
static SfSolution evaluate(const SfProblem *problem, SfTerms terms, Normal *normal)
{
    Normal sums = {0};
    double rss = 0;
    for (size_t i = 0; i < problem->count; i++) {
        SfRow row = row_of(problem, &problem->samples[i], terms);
        rss += sf_square(row.residual);
        add_equation(&sums, row.slope, row.sensitivity - row.residual);
    }
    *normal = sums;
    return (SfSolution){terms, isnan(rss) ? INFINITY : rss};
}

/* The solution of the problem linearised about the data themselves. */
static SfSolution start(const SfProblem *problem, const SfFamily *family, Normal *normal)
{
    Normal linear = {0};
    for (size_t i = 0; i < problem->count; i++) {
        const SfSample *sample = &problem->samples[i];
        double weight =
            problem->loss == SF_LOSS_ABSOLUTE ? sample->speedup : emphasis(problem, sample);
        add_equation(&linear, basis(sample->n, weight * sample->speedup / sample->n), weight);
    }
    SfSolution solution = evaluate(problem, solve_bounded(&linear, family), normal);
    if (isfinite(solution.rss))
        return solution;
    /* Below N = 1 the other terms are negative, and can outweigh the first. */
    SfFamily first = {1, {family->rays[0]}};
    return evaluate(problem, solve_bounded(&linear, &first), normal);
}

SfSolution sf_solve_roughly(const SfProblem *problem, const SfFamily *family)
{
    Normal normal;
    return start(problem, family, &normal);
}

SfSolution sf_solve(const SfProblem *problem, const SfFamily *family)
{
    Normal normal;
    SfSolution best = start(problem, family, &normal);
    for (int step = 0; step < MOST_STEPS && isfinite(best.rss); step++) {
        double slack = (problem->precise ? CONVERGED : ROUGHLY_CONVERGED) * best.rss +
                       NEGLIGIBLE * NEGLIGIBLE * normal.target_squares;
        SfSolution next = evaluate(problem, solve_bounded(&normal, family), &normal);
        for (int i = 0; i < MOST_HALVINGS && next.rss > best.rss + slack; i++) {
            SfTerms halfway = {{0}};
            sf_add_scaled(&halfway, 0.5, best.terms);
            sf_add_scaled(&halfway, 0.5, next.terms);
            next = evaluate(problem, halfway, &normal);
        }
        if (next.rss > best.rss - slack)
            return next.rss < best.rss ? next : best;
        best = next;
    }
    return best;
}
