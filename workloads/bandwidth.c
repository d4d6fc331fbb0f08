/*
 * Streams through far more memory than the caches hold. Each CPU has a region of its own, first
 * touched there so that it lies on that CPU's NUMA node. Bytes are counted as STREAM counts them:
 * those that the program reads and writes, not the lines that a cache fetches in order to write.
 */
#include <scalefit/workload.h>

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef HUGE_PAGE_FILE
#define HUGE_PAGE_FILE "/sys/kernel/mm/transparent_hugepage/hpage_pmd_size"
#endif

enum {
    KERNEL,
    SIZE
};

static const struct scalefit_param params[] = {
    [KERNEL] = {"kernel", SCALEFIT_TEXT, "triad", "read, write, copy or triad"},
    [SIZE] = {"size", SCALEFIT_BYTES, "0", "memory for each CPU; 0 for 8 times its share of cache"},
    {0},
};

enum {
    BLOCK_BYTES = 32 << 10, /* of each array, in one operation */
    BLOCK_WORDS = BLOCK_BYTES / sizeof(double),
    HARMLESS_PADDING_BYTES = 2 << 20,
    TIMES_THE_CACHE = 8,      /* caches keep part of a cycle: at 4 times, one added 16% */
    USUAL_L3_BYTES = 32 << 20 /* many Arm machines report no L3, but have a cache in the fabric */
};

static const double SLOW_BYTES_PER_S = 10e9;
static const double WINDOW_S = 0.004;

enum kernel {
    READ,  /* sum += a */
    WRITE, /* a = mark */
    COPY,  /* a = b */
    TRIAD, /* a = b + 3c */
    KERNELS
};

/* Inputs hold their block's number, the mark. A kernel's result is `gives` times that. */
static const struct {
    const char *name;
    size_t arrays;
    double gives;
} kernels[] = {
    [READ] = {"read", 1, BLOCK_WORDS},
    [WRITE] = {"write", 1, 1},
    [COPY] = {"copy", 2, 1},
    [TRIAD] = {"triad", 3, 4},
};

/*
 * Defines a function that runs a kernel on one block in vectors of `width` bytes. It returns the
 * sum, or the last word written. Volatile keeps the accesses in order, and out of memcpy.
 */
#define DEFINE_STREAM(name, width)                                                                 \
    static double name(enum kernel kernel, double *block, size_t array_words, double mark)         \
    {                                                                                              \
        typedef double vector __attribute__((vector_size(width), may_alias));                      \
        const size_t count = BLOCK_BYTES / sizeof(vector);                                         \
        const size_t gap = array_words * sizeof(double) / sizeof(vector);                          \
        volatile vector *a = (vector *)block;                                                      \
        vector sum = {0};                                                                          \
        if (kernel == READ)                                                                        \
            for (size_t i = 0; i < count; i += 8)                                                  \
                sum += ((a[i] + a[i + 1]) + (a[i + 2] + a[i + 3])) +                               \
                       ((a[i + 4] + a[i + 5]) + (a[i + 6] + a[i + 7]));                            \
        if (kernel == WRITE)                                                                       \
            UNROLLED for (size_t i = 0; i < count; i++) a[i] = sum + mark;                         \
        if (kernel == COPY)                                                                        \
            UNROLLED for (size_t i = 0; i < count; i++) a[i] = a[gap + i];                         \
        if (kernel == TRIAD)                                                                       \
            UNROLLED for (size_t i = 0; i < count; i++) a[i] = a[gap + i] + 3 * a[2 * gap + i];    \
        double total = 0;                                                                          \
        for (size_t i = 0; i < sizeof(vector) / sizeof(double); i++)                               \
            total += sum[i];                                                                       \
        return kernel == READ ? total : block[BLOCK_WORDS - 1];                                    \
    }
/* Workers that share a CPU share its region, and all write the same values. */
#define UNWATCHED __attribute__((no_sanitize("thread")))
#define UNROLLED _Pragma("GCC unroll 4")

typedef double (*stream_function)(enum kernel, double *block, size_t array_words, double mark);

/* clang-format off */
UNWATCHED DEFINE_STREAM(stream_128, 16)
#ifdef __x86_64__
UNWATCHED __attribute__((target("avx"))) DEFINE_STREAM(stream_256, 32)
UNWATCHED __attribute__((target("avx512f"))) DEFINE_STREAM(stream_512, 64)
#endif

static stream_function widest_stream(void)
/* clang-format on */
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return stream_512;
    if (__builtin_cpu_supports("avx"))
        return stream_256;
#endif
    return stream_128;
}

/* The shared memory starts with one of these for each CPU. The regions' arrays follow. */
struct region {
    _Alignas(256) _Atomic uint64_t visits;
    _Atomic uint64_t wrong;
    double *words;
    size_t blocks; /* in each array */
};

static enum kernel chosen_kernel(const struct scalefit_team *team)
{
    enum kernel kernel = READ;
    while (kernel < KERNELS && strcmp(kernels[kernel].name, team->params[KERNEL].text) != 0)
        kernel++;
    return kernel;
}

static size_t whole_pages(size_t bytes, size_t page_bytes)
{
    return (bytes + page_bytes - 1) / page_bytes * page_bytes;
}

static size_t small_page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* 2 MiB on x86, but 512 MiB on arm64 with 64 KiB pages. */
static size_t huge_page_bytes(void)
{
    char text[32] = "";
    FILE *file = fopen(HUGE_PAGE_FILE, "re");
    size_t bytes = file && fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    if (file)
        fclose(file);
    /* Without the file, it is what one page of page-table entries maps. */
    return bytes ? bytes : small_page_bytes() / sizeof(uint64_t) * small_page_bytes();
}

/* The caches of `cpus` CPUs that have `l3_bytes` between them. */
static size_t cache_bytes(const struct scalefit_team *team, size_t cpus, size_t l3_bytes)
{
    if (!team->l3_bytes)
        l3_bytes = USUAL_L3_BYTES * cpus / team->cpu_count;
    return l3_bytes + cpus * team->l2_bytes;
}

/* Fewer in a small container or virtual machine, which sees the whole of its host's L3. */
static size_t times_the_cache(const struct scalefit_team *team)
{
    size_t spare_bytes = team->memory_bytes / 3;
    size_t times = spare_bytes / cache_bytes(team, team->cpu_count, team->team_l3_bytes);
    return times < TIMES_THE_CACHE ? times : TIMES_THE_CACHE;
}

static size_t wanted_bytes(const struct scalefit_team *team, size_t cpus, size_t l3_bytes)
{
    if (team->params[SIZE].number > 0)
        return cpus * (size_t)team->params[SIZE].number;
    return times_the_cache(team) * cache_bytes(team, cpus, l3_bytes);
}

/* Regions are padded to whole pages, so huge ones are not used where they dwarf a region. */
static size_t chosen_page_bytes(const struct scalefit_team *team)
{
    size_t huge_bytes = huge_page_bytes();
    size_t region_bytes =
        wanted_bytes(team, team->cpu_count, team->team_l3_bytes) / team->cpu_count;
    bool fits = huge_bytes <= HARMLESS_PADDING_BYTES || huge_bytes <= region_bytes / 4;
    return fits ? huge_bytes : small_page_bytes();
}

static const char *configure(struct scalefit_team *team)
{
    double size = team->params[SIZE].number;
    if (chosen_kernel(team) == KERNELS)
        return "kernel must be read, write, copy or triad";
    if ((size > 0 && size < 3 * BLOCK_BYTES) || size > 0x1p40)
        return "size must be from 96KiB to 1024GiB, or 0";
    if (size == 0 && times_the_cache(team) < 2)
        return "there is too little memory to outgrow the caches; choose a size=";
    team->work = (double)kernels[chosen_kernel(team)].arrays * BLOCK_BYTES;
    size_t page_bytes = chosen_page_bytes(team);
    team->shared_size =
        wanted_bytes(team, team->cpu_count, team->team_l3_bytes) +
        team->cpu_count * (sizeof(struct region) + (size_t)team->work + page_bytes) + page_bytes;
    team->window_s = WINDOW_S;
    /* Until the L3 has filled, writes land there and cost nothing. */
    team->warmup_s = (double)(team->l3_bytes ? team->l3_bytes : USUAL_L3_BYTES) / SLOW_BYTES_PER_S;
    return NULL;
}

/* No two regions share a page, which could lie on only one of their nodes. */
static const char *setup(struct scalefit_team *team)
{
    struct region *regions = team->shared;
    char *next = (char *)&regions[team->cpu_count];
    size_t page_bytes = chosen_page_bytes(team);
    next += whole_pages((uintptr_t)next, page_bytes) - (uintptr_t)next;
    for (unsigned i = 0; i < team->cpu_count; i++) {
        size_t bytes = wanted_bytes(team, 1, team->workers[i]->l3_share_bytes);
        size_t blocks = bytes / (size_t)team->work;
        regions[i].words = (double *)next;
        regions[i].blocks = blocks ? blocks : 1;
        next += whole_pages(regions[i].blocks * (size_t)team->work, page_bytes);
    }
    /* Only a hint: huge pages save most of the page faults of set-up, and the TLB misses after. */
    (void)madvise(regions->words, (size_t)(next - (char *)regions->words),
                  page_bytes > small_page_bytes() ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    if (w->index >= w->team->cpu_count)
        return NULL;
    const struct region *region = (struct region *)w->shared + w->index;
    enum kernel kernel = chosen_kernel(w->team);
    for (size_t i = 0; i < kernels[kernel].arrays * region->blocks; i++) {
        double *block = region->words + i * BLOCK_WORDS;
        if (kernel == READ || i >= region->blocks)
            widest_stream()(WRITE, block, 0, (double)(i % region->blocks + 1));
        else
            for (size_t word = 0; word < BLOCK_WORDS; word += 4096 / sizeof(double))
                block[word] = -1;
    }
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct region *region = (struct region *)w->shared + w->index % w->team->cpu_count;
    enum kernel kernel = chosen_kernel(w->team);
    stream_function stream = widest_stream();
    uint64_t first = atomic_fetch_add(&region->visits, ops);
    for (uint64_t visit = first; visit < first + ops; visit++) {
        size_t block = visit % region->blocks;
        double mark = (double)(block + 1);
        double *words = region->words + block * BLOCK_WORDS;
        if (stream(kernel, words, region->blocks * BLOCK_WORDS, mark) !=
            kernels[kernel].gives * mark)
            atomic_fetch_add(&region->wrong, 1);
    }
}

static const char *verify(const struct scalefit_team *team)
{
    struct region *regions = team->shared;
    for (unsigned i = 0; i < team->cpu_count; i++)
        if (atomic_load(&regions[i].wrong))
            return "a block of memory gave the wrong result";
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "bandwidth", .run = run,
                  .summary = "Streaming through private memory: where the memory system saturates",
                  .version = "1", .unit = "bytes", .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup = setup, .setup_worker = setup_worker,
                  .verify = verify);
