#include "import/words.h"

#include <string.h>

enum {
    MOST_WORD_BYTES = 24,
    MOST_HEADING_BYTES = 400,
};

static const char WORKERS[] =
    " thread threads thd thds thr nthreads nthread numthreads threadcount nthr worker workers "
    "nworkers core cores ncores cpus ncpu ncpus vcpu vcpus processor processors proc procs nproc "
    "nprocs numprocs process processes rank ranks nranks task tasks ntasks node nodes nnodes gpus "
    "ngpus jobs njobs pes goroutines gomaxprocs parallelism parallel instances replicas servers "
    "machines executors shards pods sockets ";
static const char CLIENTS[] = " users vus vusers client clients connections conns conn sessions "
                              "concurrency conc terminals ";
static const char LIKELY_SIZES[] = " n p np nt j cpu load ";
static const char FILLERS[] = " num number no nr nb of count mpi omp openmp total active virtual "
                              "concurrent physical logical parameter param used level max s ";
static const char RATES[] = " tps qps rps eps ips fps pps tpm rpm nopm tpmc iops kiops kops mops "
                            "gops flops mflops gflops tflops pflops mips bps kbps mbps gbps ";
static const char THROUGHPUTS[] = " throughput thrpt tput thruput goodput bandwidth bw rate speed ";
static const char TIMES[] =
    " time times runtime walltime wallclock wall elapsed duration real makespan timing timings ";
static const char LATENCIES[] = " latency latencies lat response resp rt rtt delay wait ";
static const char COUNTS[] = " ops operations requests reqs transactions txns queries events "
                             "items messages iterations iters completed processed ";
static const char ASIDES[] =
    " sd std stdev stddev dev deviation var variance err error errors stderr sem ci cv percentile "
    "idle ideal linear expected predicted theoretical perfect amdahl fit fitted user sys system "
    "cputime memory mem rss allocs temp temperature power watts energy miss misses hit hits util "
    "utilization utilisation usage fraction overhead cost price freq frequency ghz mhz warmup "
    "setup think start end limit failed failures aborts abort retries offered target slowdown ";
static const char BOUNDS[] = " low high lower upper lo hi ";
static const char EXTREMES[] = " min max minimum maximum median best worst peak fastest slowest ";
static const char REPEATS[] =
    " run runs rep reps repeat repetition replicate trial iteration iter sample seed attempt round "
    "pass id index idx row unnamed date datetime timestamp note notes comment comments remark "
    "remarks status ";
static const char PARAMETERS[] = " size batch problem offset stride length len keys elements "
                                 "grid version variant config mode ratio ";

bool sf_is_one_of(const char *word, const char *list)
{
    char spaced[MOST_WORD_BYTES + sizeof "  "] = " ";
    size_t length = 0;
    for (; word[length]; length++) {
        if (length == MOST_WORD_BYTES || word[length] == ' ')
            return false;
        spaced[length + 1] = g_ascii_tolower(word[length]);
    }
    spaced[length + 1] = ' ';
    return strstr(list, spaced);
}

bool sf_is_rate_word(const char *word)
{
    return sf_is_one_of(word, RATES);
}

double sf_unit_seconds(const char *unit)
{
    static const struct {
        const char *names;
        double seconds;
    } units[] = {
        {" s sec secs second seconds ", 1},
        {" ms msec msecs millis millisec millisecond milliseconds ", 1e-3},
        {" us µs μs usec usecs µsec micros microsec microsecond microseconds ", 1e-6},
        {" ns nsec nsecs nanos nanosec nanosecond nanoseconds ", 1e-9},
        {" min mins minute minutes ", 60},
        {" h hr hrs hour hours ", 3600},
        {" day days ", 86400},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (sf_is_one_of(unit, units[i].names))
            return units[i].seconds;
    return 0;
}

/* In lower case, split at punctuation, digits and camelCase; "/" is "per". */
static char **split_words(const char *heading)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gunichar last = ' ';
    for (const char *at = heading; *at && at - heading < MOST_HEADING_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool joined = g_unichar_isalnum(last) && g_unichar_isalnum(c) &&
                      g_unichar_isdigit(last) == g_unichar_isdigit(c) &&
                      !(g_unichar_islower(last) && g_unichar_isupper(c));
        if (!joined && text->len && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
        if (g_unichar_isalnum(c))
            g_string_append_unichar(text, g_unichar_tolower(c));
        else if (c == '/' || c == '%' || c == 0xB1)
            g_string_append(text, c == '/' ? "per " : c == '%' ? "percent " : "sd ");
        last = c;
    }
    static const char *const spellings[][2] = {
        {"speed up", "speedup"}, {"cpu time", "cputime"}, {"time stamp", "timestamp"},
        {"v cpu", "vcpu"},       {"m sec", "msec"},       {"tpm c", "tpmc"},
        {"p 50", "percentile"},  {"p 9", "percentile "},  {"core hours", "cost"},
        {"node hours", "cost"},  {"cpu hours", "cost"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(text, spellings[i][0], spellings[i][1], 0);
    return g_strsplit(g_strchomp(text->str), " ", -1);
}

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
        else if (!sf_is_one_of(*words, FILLERS))
            return SF_SIZE_NO;
    }
    return rank;
}

typedef struct {
    double unit_s; /* a unit of time that stands by itself */
    double per_s;  /* one that follows "per" */
    bool per_worker;
    bool bare_min; /* which may mean minutes or minimum */
} Units;

static Units find_units(char *const *words)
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
        else if (after_per && (sf_is_one_of(words[i], WORKERS) ||
                               sf_is_one_of(words[i], " cpu gpu client user connection ")))
            units.per_worker = !words[i + 1] || !sf_is_one_of(words[i + 1], " count number ");
        else if (g_str_equal(words[i], "min"))
            units.bare_min = i > 0;
        else if (seconds > 0)
            units.unit_s = seconds;
    }
    return units;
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
    if (units.per_s > 0 || has(words, RATES))
        return has(words, " time ") || has(words, LATENCIES) ? SF_ROLE_UNKNOWN : SF_ROLE_THROUGHPUT;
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
    return has(words, COUNTS) && !has(words, " per ") ? SF_ROLE_COUNT : SF_ROLE_UNKNOWN;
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
    g_auto(GStrv) words = split_words(heading);
    SfSizeRank rank = size_rank(words);
    if (rank)
        return (SfMeaning){.role = SF_ROLE_SIZE, .rank = rank, .clients = has(words, CLIENTS)};
    Units units = find_units(words);
    SfMeaning meaning = {.per_worker = units.per_worker, .numbered = is_numbered(words)};
    meaning.role = role_of(words, units, meaning.numbered);
    meaning.extreme = has(words, EXTREMES) && units.per_s != 60;
    if (has(words, " tpm rpm nopm tpmc "))
        meaning.unit_s = 60;
    else if (units.per_s > 0 || meaning.role == SF_ROLE_THROUGHPUT)
        meaning.unit_s = units.per_s;
    else
        meaning.unit_s = units.unit_s > 0 || !units.bare_min ? units.unit_s : 60;
    return meaning;
}
