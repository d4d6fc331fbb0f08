#include "import/target.h"

#include "base/format.h"
#include "import/collector.h"
#include "import/table/cell.h"

#include <string.h>

/* A goal this far from every measurement is in another unit. */
static const double LEAST_SHARE = 0.01;
static const double MOST_PREFIXED_FACTOR = 300;

static bool counts_bytes(const char *unit)
{
    return unit && (strchr(unit, 'B') || strstr(unit, "yte"));
}

static bool for_series(const char *text, const SfSeries *series, double *target, GError **error)
{
    SfCell cell = sf_cell_of(text);
    bool is_time = cell.role == SF_ROLE_TIME;
    if (is_time != (series->timed && !series->weak))
        return sf_fail(
            error, "%s",
            is_time ? "these are not the times of a fixed job; give a throughput"
                    : "these are the times of a job; give a time with its unit, such as 90s");
    bool is_rate = cell.role == SF_ROLE_THROUGHPUT;
    double period_s = series->given.period_s;
    if (!is_rate && period_s > 0 && period_s != 1)
        return sf_fail(error,
                       "the input is for every %s, but throughput is shown for every second; "
                       "say which you mean, as in 500/min or 500/s",
                       sf_duration(period_s).text);
    if (series->given.bulk && strpbrk(text, "bB") &&
        counts_bytes(text) != counts_bytes(series->unit))
        return sf_fail(
            error,
            "one counts bits and the other bytes; give a bare number in the column's own unit");
    *target = is_time ? 1 / cell.value : cell.value;
    if (cell.prefixed && !is_time && series->given.scale > 0)
        *target /= series->given.scale;
    return true;
}

static bool check_range(double target, bool prefixed, const SfResult *result, GError **error)
{
    double least = NAN;
    double most = NAN;
    for (guint s = 0; s < result->series->len; s++)
        for (guint i = 0; i < sf_series_at(result, s)->points->len; i++) {
            const SfPoint *point = sf_point_at(sf_series_at(result, s), i);
            const SfTrial *trial = point->trials->len ? sf_trial_at(point, 0) : NULL;
            least = fmin(least, trial ? trial->operations / trial->seconds : NAN);
            most = fmax(most, trial ? trial->operations / trial->seconds : NAN);
        }
    if (target < LEAST_SHARE * least)
        return sf_fail(
            error, "%s is far below the least throughput, %s; give its prefix, as in 4k or 4GB/s",
            sf_metric(target).text, sf_metric(least).text);
    return !prefixed || !(target > MOST_PREFIXED_FACTOR * most) ||
           sf_fail(error,
                   "%s is far above the most throughput, %s; give a bare number in the column's "
                   "own unit",
                   sf_metric(target).text, sf_metric(most).text);
}

bool sf_check_target(const char *text, GError **error)
{
    SfCell cell = sf_cell_of(text);
    if (cell.type != SF_CELL_NUMBER || !sf_is_usable(cell.value) || cell.percent ||
        cell.role == SF_ROLE_SPEEDUP)
        return sf_fail(error,
                       "give a throughput above 0, such as 5000, or a job time, such as 90s");
    if (cell.doubtful == ',' || cell.two_parts)
        return sf_fail(error, "'%.40s' can be read in two ways; write it as 1500, 1.5k or 90s",
                       text);
    return true;
}

bool sf_parse_target(const char *text, const SfResult *result, double *target, GError **error)
{
    SfCell cell = sf_cell_of(text);
    for (guint i = 0; i < result->series->len; i++) {
        double before = *target;
        if (!for_series(text, sf_series_at(result, i), target, error))
            return false;
        if (i > 0 && *target != before)
            return sf_fail(error, "the series differ in their units; choose one with --throughput");
    }
    return cell.role == SF_ROLE_TIME || check_range(*target, cell.prefixed, result, error);
}
