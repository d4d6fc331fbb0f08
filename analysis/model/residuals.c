#include "model/residuals.h"

#include "model/statistics.h"

/* Of the top left corner that has `size` rows. */
static double determinant(const SfTerms matrix[SF_TERMS], int size)
{
    SfTerms rows[SF_TERMS] = {matrix[0], matrix[1], matrix[2]};
    double product = 1;
    for (int i = 0; i < size; i++) {
        product *= rows[i].at[i];
        for (int j = i + 1; j < size; j++)
            sf_add_scaled(&rows[j], -rows[j].at[i] / rows[i].at[i], rows[i]);
    }
    return product;
}

/*
 * Refits with weights for a variance that goes as N^power. Returns the log of the restricted
 * likelihood, which is not finite if there is no such fit.
 */
static double try_growth(const SfFitted *fitted, int power, double *variance)
{
    SfTerms matrix[SF_TERMS] = {{{0}}};
    SfTerms vector = {{0}};
    double squares = 0;
    double log_weights = 0;
    for (size_t i = 0; i < fitted->problem.count; i++) {
        const SfRow *row = &fitted->parts[i].row;
        double log_weight = -power * log(fitted->problem.samples[i].n);
        double weight = exp(log_weight);
        for (int k = 0; k < SF_TERMS; k++)
            sf_add_scaled(&matrix[k], weight * row->slope.at[k], row->slope);
        sf_add_scaled(&vector, weight * row->residual, row->slope);
        squares += weight * sf_square(row->residual);
        log_weights += log_weight;
    }
    SfTerms solved = vector;
    if (!sf_solve_symmetric(matrix, sf_fitted_terms(fitted), &solved))
        return NAN;
    double df = (double)fitted->problem.count - fitted->terms;
    *variance = (squares - sf_dot(solved, vector)) / df;
    return (log_weights - log(determinant(matrix, fitted->terms)) - df * log(*variance)) / 2;
}

/* One residual cannot tell how noise grows, and samples with errors show it themselves. */
static void weigh_growths(SfFitted *fitted)
{
    double df = (double)fitted->problem.count - fitted->terms;
    fitted->growths[0] = (SfGrowth){1, fitted->solution.rss / df};
    if (df < 2 || fitted->curve->df > 0)
        return;
    SfGrowth growths[SF_GROWTHS];
    double most = -INFINITY;
    for (int power = 0; power < SF_GROWTHS; power++) {
        growths[power].weight = try_growth(fitted, power, &growths[power].variance);
        if (!isfinite(growths[power].weight))
            return;
        most = fmax(most, growths[power].weight);
    }
    growths[0].variance = fitted->growths[0].variance;
    double total = 0;
    for (int power = 0; power < SF_GROWTHS; power++)
        total += growths[power].weight = exp(growths[power].weight - most);
    for (int power = 0; power < SF_GROWTHS; power++)
        fitted->growths[power] = (SfGrowth){growths[power].weight / total, growths[power].variance};
}

void sf_study_residuals(SfFitted *fitted)
{
    const SfProblem *problem = &fitted->problem;
    fitted->parts = g_new(SfPart, problem->count);
    for (size_t i = 0; i < problem->count; i++) {
        SfRow row = fitted->parts[i].row = sf_problem_row(problem, i, fitted->solution.terms);
        for (int k = 0; k < SF_TERMS; k++)
            sf_add_scaled(&fitted->matrix[k], row.slope.at[k], row.slope);
    }
    for (SfPart *part = fitted->parts; part < fitted->parts + problem->count; part++) {
        SfTerms solved = part->row.slope;
        sf_solve_symmetric(fitted->matrix, sf_fitted_terms(fitted), &solved);
        part->freedom = 1 - sf_dot(solved, part->row.slope);
    }
    weigh_growths(fitted);
}

void sf_fitted_clear(SfFitted *fitted)
{
    g_clear_pointer(&fitted->parts, g_free);
}
