#include "import/words.h"

#include "import/spelling.h"

#include <string.h>

static const char WORKERS[] =
    " thread threads thd thds thr nthreads nthread numthreads threadcount nthr worker workers "
    "nworkers core cores ncores cpus ncpu ncpus vcpu vcpus processor processors proc procs nproc "
    "nprocs numprocs process processes rank ranks nranks task tasks ntasks node nodes nnodes gpus "
    "ppn ngpus jobs njobs pes goroutines gomaxprocs parallelism parallel instances replicas "
    "servers machines executors shards pods sockets ";
static const char CLIENTS[] = " users vus vusers client clients connections conns conn sessions "
                              "concurrency conc terminals ";
static const char LIKELY_SIZES[] = " n p np nt j cpu gpu load ";
static const char FILLERS[] = " num number no nr nb of count mpi omp openmp total active virtual "
                              "concurrent physical logical parameter param used level max s alloc ";
static const char THROUGHPUTS[] = " throughput thrpt tput thruput goodput bandwidth bw rate speed ";
static const char TIMES[] =
    " time times runtime walltime wallclock wall elapsed duration real makespan timing timings ";
static const char JOB_TIMES[] = " time runtime walltime wallclock elapsed duration makespan ";
static const char LATENCIES[] = " latency latencies lat response resp rt rtt delay wait ";
static const char COUNTS[] = " ops operations requests reqs transactions txns queries events "
                             "items messages iterations iters completed processed ";
/* Done in a second, these are work; alone, they may be the size of the problem. */
static const char PRODUCTS[] =
    " tokens tok images img samples rows frames records req tx txn op msg ";
static const char ASIDES[] =
    " sd std stdev stddev dev deviation var variance err error errors stderr sem ci cv percentile "
    "idle ideal linear expected predicted theoretical perfect amdahl fit fitted user sys system "
    "cputime memory mem rss allocs temp temperature power watts energy miss misses hit hits util "
    "utilization utilisation usage fraction overhead cost price freq frequency ghz mhz warmup "
    "setup think start end limit failed failures aborts abort retries offered target slowdown "
    "usd eur gbp dollars hourly success arrival learning switches ";
static const char BOUNDS[] = " low high lower upper lo hi ";
static const char EXTREMES[] = " min max minimum maximum median best worst peak fastest slowest ";
static const char REPEATS[] =
    " run runs rep reps repeat repetition replicate trial iteration iter sample seed attempt round "
    "pass id index idx row unnamed date datetime timestamp note notes comment comments remark "
    "remarks status exit exitcode returncode rc ";
static const char PARAMETERS[] = " size batch problem offset stride length len keys elements "
                                 "grid version variant config mode ratio ";

static bool has(char *const *words, const char *list)
{
    for (; *words; words++)
        if (sf_is_one_of(*words, list))
            return true;
    return false;
}

/* Every word must fit, since "thread wait" and "lock nodes" are not sizes. */
static SfSizeRank size_rank(char *const *words)
{
    SfSizeRank rank = SF_SIZE_NO;
    for (; *words; words++) {
        if (sf_is_one_of(*words, WORKERS) || sf_is_one_of(*words, CLIENTS))
            rank = SF_SIZE_SURE;
        else if (sf_is_one_of(*words, LIKELY_SIZES))
            rank = MAX(rank, SF_SIZE_LIKELY);
        else if (g_str_equal(*words, "per") && rank == SF_SIZE_SURE && words[1] &&
                 sf_is_one_of(words[1], " node host socket rank task process "))
            words++;
        else if (!sf_is_one_of(*words, FILLERS))
            return SF_SIZE_NO;
    }
    return rank;
}

typedef struct {
    double unit_s;     /* a unit of time that stands by itself */
    double per_s;      /* one that follows "per" */
    double doubtful_s; /* one that could be either */
    bool stray;        /* one that is neither */
    bool bracketed;
    bool per_time; /* as in "1/time" */
    bool per_worker;
    bool bare_min; /* which may mean minutes or minimum */
} Units;

static bool is_bracketed(const char *heading, const char *word)
{
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    for (const char *at = lower; (at = strpbrk(at, "([")) != NULL;) {
        at += 1 + strspn(at + 1, " ");
        if (g_str_has_prefix(at, word) && !g_ascii_isalnum(at[strlen(word)]))
            return true;
    }
    return false;
}

typedef enum {
    UNIT_NONE,     /* "MS SQL", "in 60 s" */
    UNIT_DOUBTFUL, /* "widgets_s" may be a rate, and "pandas_s" a time */
    UNIT_OF_RATE,  /* "ops_sec" */
    UNIT_OF_TIME,
} UnitUse;

/* What the unit of time at `i`, which is not in brackets, is there for. */
static UnitUse use_of_unit(const char *heading, char *const *words, size_t i)
{
    const char *before = i > 0 ? words[i - 1] : "";
    const char *after = words[i + 1];
    bool second_or_more = sf_unit_seconds(words[i]) >= 1;
    if (sf_is_one_of(before, TIMES) || sf_is_one_of(before, LATENCIES))
        return UNIT_OF_TIME;
    if (i == 0 && strlen(words[0]) <= 2 && g_ascii_isupper(*heading))
        return UNIT_NONE; /* S is for speed-up */
    if (i == 0)
        return after && sf_is_one_of(after, " east west central ") ? UNIT_NONE : UNIT_OF_TIME;
    if (g_ascii_isdigit(*before) &&
        (i == 1 || sf_is_one_of(words[i - 2], " per in every over for after ") ||
         sf_is_one_of(words[i - 2], COUNTS)))
        return UNIT_NONE;
    if (sf_is_one_of(before, COUNTS) || sf_is_one_of(before, PRODUCTS) || sf_is_volume_word(before))
        return second_or_more ? UNIT_OF_RATE : UNIT_DOUBTFUL;
    if (second_or_more && g_str_has_suffix(before, "s") && !g_str_has_suffix(before, "ss"))
        return UNIT_DOUBTFUL;
    bool placed = !after || g_ascii_isdigit(*after) ||
                  sf_is_one_of(after, " per mean avg average total taken to for ") ||
                  sf_is_one_of(after, EXTREMES) || sf_is_one_of(after, TIMES) ||
                  sf_is_one_of(after, REPEATS);
    return placed ? UNIT_OF_TIME : UNIT_NONE;
}

/* One in brackets outranks the others. */
static void note_unit(Units *units, const char *heading, char *const *words, size_t i)
{
    if (units->bracketed)
        return;
    units->bracketed = is_bracketed(heading, words[i]);
    UnitUse use = units->bracketed ? UNIT_OF_TIME : use_of_unit(heading, words, i);
    double *const places[] = {[UNIT_DOUBTFUL] = &units->doubtful_s, &units->per_s, &units->unit_s};
    if (use == UNIT_NONE)
        units->stray = true;
    else
        *places[use] = sf_unit_seconds(words[i]);
}

static Units find_units(const char *heading, char *const *words)
{
    Units units = {0};
    for (size_t i = 0; words[i]; i++) {
        double seconds = sf_unit_seconds(words[i]);
        bool after_per = i > 0 && g_str_equal(words[i - 1], "per");
        /* As in "cycles/cpu_second". */
        bool qualifies = after_per && words[i + 1] && sf_is_one_of(words[i], " cpu wall ") &&
                         sf_unit_seconds(words[i + 1]) > 0;
        if (qualifies)
            units.per_s = sf_unit_seconds(words[++i]);
        else if (after_per && seconds > 0)
            units.per_s = seconds;
        else if (after_per && sf_is_one_of(words[i], TIMES))
            units.per_time = true;
        else if (after_per && (sf_is_one_of(words[i], WORKERS) ||
                               sf_is_one_of(words[i], " cpu gpu client user connection ")))
            units.per_worker = !words[i + 1] || !sf_is_one_of(words[i + 1], " count number ");
        else if (g_str_equal(words[i], "min"))
            units.bare_min = i > 0;
        else if (seconds > 0)
            note_unit(&units, heading, words, i);
    }
    return units;
}

static bool any(char *const *words, bool (*test)(const char *word))
{
    for (; *words; words++)
        if (test(*words))
            return true;
    return false;
}

static double scale_of(char *const *words)
{
    for (; *words; words++) {
        g_autofree char *unit = g_ascii_strup(*words, -1);
        bool counts = words[1] && (sf_is_one_of(words[1], COUNTS) || sf_is_rate_word(words[1]) ||
                                   sf_is_one_of(words[1], " per b req op "));
        if (sf_is_one_of(*words, " thousand thousands million millions "))
            return **words == 't' ? 1e3 : 1e6;
        if ((strlen(unit) > 1 || counts) && sf_prefix_factor(unit) > 1)
            return sf_prefix_factor(unit);
    }
    return 0;
}

static bool is_aside(char *const *words, Units units)
{
    bool cpu_time = has(words, " cpu ") && units.per_s == 0 && !units.per_worker;
    return has(words, ASIDES) || cpu_time || (has(words, BOUNDS) && !has(words, " better "));
}

/* Words that point both ways, as in "throughput (ms)", say nothing. */
static SfRole measure_role(char *const *words, Units units)
{
    if (has(words, " speedup speedups "))
        return has(words, TIMES) ? SF_ROLE_UNKNOWN : SF_ROLE_SPEEDUP;
    if (has(words, " efficiency eff "))
        return SF_ROLE_EFFICIENCY;
    bool time = has(words, TIMES) || units.unit_s > 0;
    bool time_per_time =
        units.unit_s > 0 && units.per_s > 0 && !sf_is_simulation_rate(units.unit_s, units.per_s);
    if (time_per_time || units.per_time)
        return SF_ROLE_UNKNOWN;
    if (units.per_s > 0 || any(words, sf_is_rate_word))
        return has(words, JOB_TIMES) || has(words, LATENCIES) ? SF_ROLE_UNKNOWN
                                                              : SF_ROLE_THROUGHPUT;
    if (has(words, THROUGHPUTS))
        return time || has(words, LATENCIES) ? SF_ROLE_UNKNOWN : SF_ROLE_THROUGHPUT;
    if (has(words, LATENCIES) || (time && (units.per_worker || has(words, " request req "))))
        return SF_ROLE_LATENCY;
    return time ? SF_ROLE_TIME : SF_ROLE_UNKNOWN;
}

static SfRole role_of(char *const *words, Units units, bool numbered)
{
    if (is_aside(words, units))
        return has(words, REPEATS) ? SF_ROLE_REPEAT : SF_ROLE_ASIDE;
    SfRole role = measure_role(words, units);
    if (role || numbered)
        return role;
    if (has(words, REPEATS))
        return SF_ROLE_REPEAT;
    if (has(words, PARAMETERS))
        return SF_ROLE_PARAMETER;
    bool plain = !has(words, " per ") && !units.stray && units.doubtful_s == 0;
    return has(words, COUNTS) && plain ? SF_ROLE_COUNT : SF_ROLE_UNKNOWN;
}

static bool is_numbered(char *const *words)
{
    for (; *words; words++)
        if (words[1] && g_ascii_isdigit(*words[1]) && sf_is_one_of(*words, REPEATS))
            return true;
    return false;
}

SfMeaning sf_meaning_of(const char *heading)
{
    g_auto(GStrv) words = sf_split_words(heading);
    SfSizeRank rank = size_rank(words);
    if (rank)
        return (SfMeaning){.role = SF_ROLE_SIZE,
                           .rank = rank,
                           .per_worker = has(words, " per ppn "),
                           .clients = has(words, CLIENTS)};
    Units units = find_units(heading, words);
    SfMeaning meaning = {.per_worker = units.per_worker, .numbered = is_numbered(words)};
    meaning.role = role_of(words, units, meaning.numbered);
    meaning.extreme = has(words, EXTREMES) && units.per_s != 60;
    if (any(words, sf_is_minute_rate))
        meaning.unit_s = 60;
    else if (units.per_s > 0 || meaning.role == SF_ROLE_THROUGHPUT)
        meaning.unit_s = units.per_s;
    else if (units.doubtful_s > 0 && units.unit_s == 0)
        meaning.unit_s = units.doubtful_s;
    else
        meaning.unit_s = units.unit_s > 0 || !units.bare_min ? units.unit_s : 60;
    meaning.hours_first = !has(words, " ss ") &&
                          (meaning.unit_s == 3600 || (has(words, " h hh ") && has(words, " mm ")));
    meaning.of_job = has(words, JOB_TIMES) || g_strv_length(words) == 1;
    meaning.of_volume = any(words, sf_is_volume_word);
    meaning.of_work = has(words, " throughput thrpt tput thruput goodput ") || has(words, COUNTS) ||
                      has(words, PRODUCTS) || (any(words, sf_is_rate_word) && !meaning.of_volume);
    meaning.scale = scale_of(words);
    return meaning;
}
