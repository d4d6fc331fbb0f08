#include "model/rate.h"

#include "model/statistics.h"

#include <stdlib.h>

enum {
    LEAST_CLEAN_BLOCKS = 3,
    MOST_WIDENED_DF = 250,
    /* A run is cut into so many parts, of at least two blocks, to see how it drifts. */
    PARTS = 4,
};

/* Each factor's trial of one round. */
typedef struct {
    const SfTrial *of[SF_MOST_FACTORS];
} Round;

typedef struct {
    Round *at; /* ordered by block, then round */
    size_t count;
    size_t blocks;
    const SfFactor *factors;
    int factor_count;
} Rounds;

typedef struct {
    double operations[SF_MOST_FACTORS];
    double seconds[SF_MOST_FACTORS];
} Sums;

bool sf_point_is_paired(const SfPoint *point)
{
    return point->trials->len > 0 && sf_trial_at(point, 0)->round != SF_UNPAIRED;
}

static int compare_rounds(const void *left, const void *right)
{
    const SfTrial *a = ((const Round *)left)->of[0];
    const SfTrial *b = ((const Round *)right)->of[0];
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return (a->round > b->round) - (a->round < b->round);
}

static Rounds list_rounds(const GArray *trials, const SfTrialFilter *filter)
{
    Rounds rounds = {.at = g_new(Round, trials->len + 1)};
    bool ordered = true;
    for (guint i = 0; i < trials->len; i++) {
        const SfTrial *trial = &g_array_index(trials, SfTrial, i);
        if (filter && !filter->keeps(trial, filter->context))
            continue;
        Round *round = &rounds.at[rounds.count++];
        *round = (Round){{trial}};
        ordered = ordered && (rounds.count == 1 || compare_rounds(round - 1, round) <= 0);
    }
    if (!ordered)
        qsort(rounds.at, rounds.count, sizeof(Round), compare_rounds);
    return rounds;
}

/* Keeps the rounds that this factor has too. */
static void pair_rounds(Rounds *rounds, int factor)
{
    Rounds others = list_rounds(rounds->factors[factor].trials, NULL);
    size_t kept = 0;
    for (size_t i = 0, j = 0; i < rounds->count && j < others.count;) {
        int order = compare_rounds(&rounds->at[i], &others.at[j]);
        if (order == 0) {
            rounds->at[kept] = rounds->at[i];
            rounds->at[kept++].of[factor] = others.at[j].of[0];
        }
        i += order <= 0;
        j += order >= 0;
    }
    rounds->count = kept;
    g_free(others.at);
}

/* The index past the block that begins at `start`. An unpaired trial is a block of its own. */
static size_t block_end(const Rounds *rounds, size_t start)
{
    int32_t block = rounds->at[start].of[0]->block;
    size_t end = start + 1;
    while (block != SF_UNPAIRED && end < rounds->count && rounds->at[end].of[0]->block == block)
        end++;
    return end;
}

static bool is_clean(const Rounds *rounds, size_t index)
{
    for (int f = 0; f < rounds->factor_count; f++)
        if (rounds->at[index].of[f]->disturbance != SF_UNDISTURBED)
            return false;
    return true;
}

static void set_aside_disturbed(Rounds *rounds, SfRate *rate)
{
    size_t clean = 0;
    size_t clean_blocks = 0;
    for (size_t i = 0; i < rounds->count;) {
        size_t before = clean;
        for (size_t end = block_end(rounds, i); i < end; i++)
            clean += is_clean(rounds, i);
        rounds->blocks++;
        clean_blocks += clean > before;
    }
    if (clean == rounds->count)
        return;
    rate->tainted = clean_blocks < MIN(rounds->blocks, LEAST_CLEAN_BLOCKS);
    if (rate->tainted)
        return;
    rate->set_aside = 1 - (double)clean / (double)rounds->count;
    size_t kept = 0;
    for (size_t i = 0; i < rounds->count; i++)
        if (is_clean(rounds, i))
            rounds->at[kept++] = rounds->at[i];
    rounds->count = kept;
    rounds->blocks = clean_blocks;
}

static Sums add_up(const Rounds *rounds, size_t start, size_t end)
{
    Sums sums = {0};
    for (size_t i = start; i < end; i++) {
        for (int f = 0; f < rounds->factor_count; f++) {
            sums.operations[f] += rounds->at[i].of[f]->operations;
            sums.seconds[f] += rounds->at[i].of[f]->seconds;
        }
    }
    return sums;
}

/* What the variance is worked out from, gathered block by block. */
typedef struct {
    double blocks;
    double deleted, deleted_squares; /* the change in the log when one block is deleted */
    double means, mean_squares;      /* each block's mean deviation per round */
    double within_squares;           /* deviations of rounds from their block's mean */
    double lengths_squared, inverse_lengths;
    size_t parts;
    double part_blocks[PARTS], part_means[PARTS];
} Spread;

static void add_block(Spread *spread, const Rounds *rounds, size_t start, size_t end,
                      const Sums *all)
{
    double total = 0;
    double squares = 0;
    for (size_t i = start; i < end; i++) {
        double influence = 0;
        for (int f = 0; f < rounds->factor_count; f++) {
            const SfTrial *trial = rounds->at[i].of[f];
            influence += rounds->factors[f].power * (trial->operations / all->operations[f] -
                                                     trial->seconds / all->seconds[f]);
        }
        total += influence;
        squares += sf_square(influence);
    }
    Sums own = add_up(rounds, start, end);
    double deleted = 0;
    for (int f = 0; f < rounds->factor_count; f++)
        deleted += rounds->factors[f].power * log((1 - own.operations[f] / all->operations[f]) /
                                                  (1 - own.seconds[f] / all->seconds[f]));
    double length = (double)(end - start);
    size_t part = (size_t)spread->blocks * spread->parts / rounds->blocks;
    spread->part_blocks[part]++;
    spread->part_means[part] += total / length;
    spread->blocks++;
    spread->deleted += deleted;
    spread->deleted_squares += sf_square(deleted);
    spread->means += total / length;
    spread->mean_squares += sf_square(total / length);
    spread->within_squares += squares - sf_square(total) / length;
    spread->lengths_squared += sf_square(length);
    spread->inverse_lengths += 1 / length;
}

static double squares_between_blocks(const Spread *spread)
{
    return fmax(spread->mean_squares - sf_square(spread->means) / spread->blocks, 0);
}

/*
 * Where one long block holds most rounds, the jackknife rests on that block's single deviation and
 * is often far too small. The short blocks show how far a process's own offset can put it out, so
 * this splits the blocks' spread into such offsets and noise that averages away, and weighs each.
 * For equal blocks it agrees with the jackknife.
 */
static double offset_variance(const Spread *spread, double rounds)
{
    double blocks = spread->blocks;
    double between = squares_between_blocks(spread) / (blocks - 1);
    double within = rounds > blocks ? spread->within_squares / (rounds - blocks) : 0;
    within = fmin(within, between * blocks / spread->inverse_lengths);
    double offsets = between - within * spread->inverse_lengths / blocks;
    return offsets * spread->lengths_squared + within * rounds;
}

/* The variance among the parts' means. */
static double drift_variance(const Spread *spread)
{
    double parts = (double)spread->parts;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < spread->parts; i++) {
        sum += spread->part_means[i] / spread->part_blocks[i];
        squares += sf_square(spread->part_means[i] / spread->part_blocks[i]);
    }
    return parts > 1 ? fmax(squares - sf_square(sum) / parts, 0) / (parts - 1) : 0;
}

static void find_error(const Rounds *rounds, const Sums *all, SfRate *rate)
{
    Spread spread = {.parts = CLAMP(rounds->blocks / 2, 1, PARTS)};
    for (size_t start = 0; start < rounds->count;) {
        size_t end = block_end(rounds, start);
        add_block(&spread, rounds, start, end, all);
        start = end;
    }
    rate->df = spread.blocks - 1;
    double jackknife = (spread.deleted_squares - sf_square(spread.deleted) / spread.blocks) *
                       rate->df / spread.blocks;
    /* Not finite if one block did all the work. */
    if (rate->df < 1 || !isfinite(jackknife))
        return;
    double count = (double)rounds->count;
    rate->error = sqrt(fmax(0, fmax(jackknife, offset_variance(&spread, count))));
    if (rounds->at[0].of[0]->block == SF_UNPAIRED)
        return;
    rate->drift = count * sqrt(drift_variance(&spread));
    rate->block_deviation = count * sqrt(squares_between_blocks(&spread) / rate->df);
}

SfRate sf_rate_product(const SfFactor *factors, int count, const SfTrialFilter *filter)
{
    Rounds rounds = list_rounds(factors[0].trials, filter);
    rounds.factors = factors;
    rounds.factor_count = count;
    for (int f = 1; f < count; f++)
        pair_rounds(&rounds, f);
    SfRate rate = {.value = 1, .error = NAN};
    set_aside_disturbed(&rounds, &rate);
    Sums all = add_up(&rounds, 0, rounds.count);
    for (int f = 0; f < count; f++) {
        double term = pow(all.operations[f] / all.seconds[f], fabs(factors[f].power));
        rate.value = factors[f].power < 0 ? rate.value / term : rate.value * term;
    }
    if (!isfinite(rate.value))
        rate.value = NAN;
    else if (rate.value > 0 && rounds.count > 1)
        find_error(&rounds, &all, &rate);
    g_free(rounds.at);
    return rate;
}

SfRate sf_rate(const SfPoint *point, const SfTrialFilter *filter)
{
    return sf_rate_product(&(SfFactor){point->trials, 1}, 1, filter);
}

SfRate sf_rate_ratio(const SfPoint *point, const SfPoint *base, const SfTrialFilter *filter)
{
    if (!sf_point_is_paired(point) || !sf_point_is_paired(base))
        return sf_rate_quotient(sf_rate(point, filter), sf_rate(base, filter));
    return sf_rate_product((const SfFactor[]){{point->trials, 1}, {base->trials, -1}}, 2, filter);
}

SfRate sf_rate_quotient(SfRate rate, SfRate base)
{
    double variance = sf_square(rate.error);
    double base_variance = sf_square(base.error);
    double welch_df = sf_square(variance + base_variance) /
                      (sf_square(variance) / rate.df + sf_square(base_variance) / base.df);
    return (SfRate){.value = base.value > 0 ? rate.value / base.value : NAN,
                    .error = sqrt(variance + base_variance),
                    .df = fmax(welch_df, fmin(rate.df, base.df)),
                    .drift = hypot(rate.drift, base.drift),
                    .block_deviation = hypot(rate.block_deviation, base.block_deviation),
                    .set_aside = fmax(rate.set_aside, base.set_aside),
                    .tainted = rate.tainted || base.tainted};
}

SfRate sf_rate_widened(SfRate rate, double error)
{
    if (error == 0 || isnan(rate.error))
        return rate;
    double whole = hypot(rate.error, error);
    /* Satterthwaite's degrees of freedom. */
    rate.df = fmin(rate.df * pow(whole / rate.error, 4), MOST_WIDENED_DF);
    rate.error = whole;
    return rate;
}

SfRate sf_rate_lasting(SfRate rate, bool bound)
{
    rate.error = hypot(rate.error, bound ? fmax(rate.block_deviation, rate.drift) : rate.drift);
    return rate;
}

SfEstimate sf_rate_estimate(SfRate rate, double confidence)
{
    double factor = exp(sf_student_t(confidence, rate.df) * rate.error);
    return (SfEstimate){rate.value, rate.value / factor, rate.value * factor};
}
