#include "model/rate.h"

#include "model/statistics.h"

#include <stdlib.h>

enum {
    LEAST_CLEAN_BLOCKS = 3,
    MOST_WIDENED_DF = 250
};

/* A trial, and the baseline's trial of the same round. */
typedef struct {
    const SfTrial *trial;
    const SfTrial *base;
} Round;

typedef struct {
    Round *at; /* ordered by block, then round */
    size_t count;
} Rounds;

typedef struct {
    double operations;
    double seconds;
    double base_operations;
    double base_seconds;
} Sums;

/* Stands in for the baseline of a plain throughput: it divides by one. */
static const SfTrial UNIT = {.operations = 1, .seconds = 1};

bool sf_point_is_paired(const SfPoint *point)
{
    return point->trials->len > 0 && sf_trial_at(point, 0)->round != SF_UNPAIRED;
}

static int compare_rounds(const void *left, const void *right)
{
    const SfTrial *a = ((const Round *)left)->trial;
    const SfTrial *b = ((const Round *)right)->trial;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return (a->round > b->round) - (a->round < b->round);
}

static Rounds list_rounds(const SfPoint *point, const SfTrialFilter *filter)
{
    Rounds rounds = {g_new(Round, point->trials->len + 1), 0};
    bool ordered = true;
    for (guint i = 0; i < point->trials->len; i++) {
        const SfTrial *trial = sf_trial_at(point, i);
        if (filter && !filter->keeps(trial, filter->context))
            continue;
        Round *round = &rounds.at[rounds.count++];
        *round = (Round){trial, &UNIT};
        ordered = ordered && (rounds.count == 1 || compare_rounds(round - 1, round) <= 0);
    }
    if (!ordered)
        qsort(rounds.at, rounds.count, sizeof(Round), compare_rounds);
    return rounds;
}

/* Keeps the rounds that `bases` has too. */
static void pair_rounds(Rounds *rounds, Rounds bases)
{
    size_t kept = 0;
    for (size_t i = 0, j = 0; i < rounds->count && j < bases.count;) {
        int order = compare_rounds(&rounds->at[i], &bases.at[j]);
        if (order == 0)
            rounds->at[kept++] = (Round){rounds->at[i].trial, bases.at[j].trial};
        i += order <= 0;
        j += order >= 0;
    }
    rounds->count = kept;
}

/* The index past the block that begins at `start`. An unpaired trial is a block of its own. */
static size_t block_end(Rounds rounds, size_t start)
{
    int32_t block = rounds.at[start].trial->block;
    size_t end = start + 1;
    while (block != SF_UNPAIRED && end < rounds.count && rounds.at[end].trial->block == block)
        end++;
    return end;
}

static bool is_clean(Round round)
{
    return round.trial->disturbance == SF_UNDISTURBED && round.base->disturbance == SF_UNDISTURBED;
}

static void set_aside_disturbed(Rounds *rounds, SfRate *rate)
{
    size_t clean = 0;
    size_t blocks = 0;
    size_t clean_blocks = 0;
    for (size_t i = 0; i < rounds->count;) {
        size_t before = clean;
        for (size_t end = block_end(*rounds, i); i < end; i++)
            clean += is_clean(rounds->at[i]);
        blocks++;
        clean_blocks += clean > before;
    }
    if (clean == rounds->count)
        return;
    rate->tainted = clean_blocks < MIN(blocks, LEAST_CLEAN_BLOCKS);
    if (rate->tainted)
        return;
    rate->set_aside = 1 - (double)clean / (double)rounds->count;
    size_t kept = 0;
    for (size_t i = 0; i < rounds->count; i++)
        if (is_clean(rounds->at[i]))
            rounds->at[kept++] = rounds->at[i];
    rounds->count = kept;
}

static void add_round(Sums *sums, Round round)
{
    sums->operations += round.trial->operations;
    sums->seconds += round.trial->seconds;
    sums->base_operations += round.base->operations;
    sums->base_seconds += round.base->seconds;
}

/* What the variance is worked out from, gathered block by block. */
typedef struct {
    double blocks;
    double deleted, deleted_squares; /* the change in the log when one block is deleted */
    double means, mean_squares;      /* each block's mean deviation per round */
    double within_squares;           /* deviations of rounds from their block's mean */
    double lengths_squared, inverse_lengths;
} Spread;

/* `share` holds the reciprocals of the totals. */
static void add_block(Spread *spread, const Round *rounds, size_t count, Sums share)
{
    Sums sums = {0};
    double total = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        add_round(&sums, rounds[i]);
        double influence = rounds[i].trial->operations * share.operations -
                           rounds[i].trial->seconds * share.seconds -
                           rounds[i].base->operations * share.base_operations +
                           rounds[i].base->seconds * share.base_seconds;
        total += influence;
        squares += sf_square(influence);
    }
    double deleted = log(
        (1 - sums.operations * share.operations) * (1 - sums.base_seconds * share.base_seconds) /
        ((1 - sums.seconds * share.seconds) * (1 - sums.base_operations * share.base_operations)));
    double length = (double)count;
    spread->blocks++;
    spread->deleted += deleted;
    spread->deleted_squares += sf_square(deleted);
    spread->means += total / length;
    spread->mean_squares += sf_square(total / length);
    spread->within_squares += squares - sf_square(total) / length;
    spread->lengths_squared += sf_square(length);
    spread->inverse_lengths += 1 / length;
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
    double between = (spread->mean_squares - sf_square(spread->means) / blocks) / (blocks - 1);
    double within = rounds > blocks ? spread->within_squares / (rounds - blocks) : 0;
    within = fmin(within, between * blocks / spread->inverse_lengths);
    double offsets = between - within * spread->inverse_lengths / blocks;
    return offsets * spread->lengths_squared + within * rounds;
}

static void find_error(Rounds rounds, Sums total, SfRate *rate)
{
    Sums share = {1 / total.operations, 1 / total.seconds, 1 / total.base_operations,
                  1 / total.base_seconds};
    Spread spread = {0};
    for (size_t start = 0; start < rounds.count;) {
        size_t end = block_end(rounds, start);
        add_block(&spread, rounds.at + start, end - start, share);
        start = end;
    }
    rate->df = spread.blocks - 1;
    double jackknife = (spread.deleted_squares - sf_square(spread.deleted) / spread.blocks) *
                       rate->df / spread.blocks;
    /* Not finite if one block did all the work. */
    if (rate->df >= 1 && isfinite(jackknife))
        rate->error =
            sqrt(fmax(0, fmax(jackknife, offset_variance(&spread, (double)rounds.count))));
}

/* Frees `rounds`. */
static SfRate rate_of_rounds(Rounds rounds)
{
    SfRate rate = {.error = NAN};
    set_aside_disturbed(&rounds, &rate);
    Sums total = {0};
    for (size_t i = 0; i < rounds.count; i++)
        add_round(&total, rounds.at[i]);
    rate.value = total.operations / total.seconds / (total.base_operations / total.base_seconds);
    if (!isfinite(rate.value))
        rate.value = NAN;
    else if (rate.value > 0 && rounds.count > 1)
        find_error(rounds, total, &rate);
    g_free(rounds.at);
    return rate;
}

SfRate sf_rate(const SfPoint *point, const SfTrialFilter *filter)
{
    return rate_of_rounds(list_rounds(point, filter));
}

SfRate sf_rate_ratio(const SfPoint *point, const SfPoint *base, const SfTrialFilter *filter)
{
    if (!sf_point_is_paired(point) || !sf_point_is_paired(base))
        return sf_rate_quotient(sf_rate(point, filter), sf_rate(base, filter));
    Rounds rounds = list_rounds(point, filter);
    Rounds bases = list_rounds(base, NULL);
    pair_rounds(&rounds, bases);
    g_free(bases.at);
    return rate_of_rounds(rounds);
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

SfEstimate sf_rate_estimate(SfRate rate, double confidence)
{
    double factor = exp(sf_student_t(confidence, rate.df) * rate.error);
    return (SfEstimate){rate.value, rate.value / factor, rate.value * factor};
}
