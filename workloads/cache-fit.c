/*
 * A fixed working set, divided among the workers, who each follow pointers through their own part
 * in random order. More workers bring more private cache; once a part fits, every step is quicker
 * and the speed-up exceeds N.
 */
#include <scalefit/workload.h>

enum {
    SIZE
};

static const double USUAL_L2_BYTES = 1 << 20;
static const double MISS_S = 100e-9;
static const double MOST_WARMUP_S = 0.1;

static const struct scalefit_param params[] = {
    [SIZE] = {"size", SCALEFIT_BYTES, "0", "the whole working set; 0 for 1.5 times one L2 cache"},
    {0},
};

struct line {
    _Alignas(64) const struct line *next;
    size_t visit; /* in line k: which line is the kth to be visited */
};

struct local {
    const struct line *at;
    struct line lines[];
};

static size_t lines_in_a_part(const struct scalefit_team *team)
{
    double bytes = team->params[SIZE].number;
    if (bytes == 0)
        bytes = 1.5 * (team->l2_bytes ? (double)team->l2_bytes : USUAL_L2_BYTES);
    size_t lines = (size_t)bytes / sizeof(struct line) / team->count;
    return lines ? lines : 1;
}

static const char *configure(struct scalefit_team *team)
{
    if (team->params[SIZE].number > 1 << 30)
        return "size must be at most 1GiB";
    team->local_size = sizeof(struct local) + lines_in_a_part(team) * sizeof(struct line);
    /* One lap, even if the other sizes have pushed every line out to memory. */
    double lap_s = (double)lines_in_a_part(team) * MISS_S;
    team->warmup_s = lap_s < MOST_WARMUP_S ? lap_s : MOST_WARMUP_S;
    return NULL;
}

static const char *setup_worker(struct scalefit_worker *w)
{
    struct local *local = w->local;
    struct line *lines = local->lines;
    size_t count = lines_in_a_part(w->team);
    uint64_t dice = w->index;
    for (size_t i = 0; i < count; i++) {
        dice = dice * SCALEFIT_SPIN_FACTOR + 1;
        size_t other = (dice >> 32) * (i + 1) >> 32;
        lines[i].visit = lines[other].visit;
        lines[other].visit = i;
    }
    for (size_t i = 0; i < count; i++)
        lines[lines[i].visit].next = &lines[lines[(i + 1) % count].visit];
    local->at = &lines[lines[0].visit];
    return NULL;
}

static void run(struct scalefit_worker *w, uint64_t ops)
{
    struct local *local = w->local;
    const struct line *at = local->at;
    for (uint64_t i = 0; i < ops; i++)
        at = at->next;
    local->at = at;
}

static const char *verify(const struct scalefit_team *team)
{
    for (unsigned i = 0; i < team->count; i++) {
        const struct local *local = team->workers[i]->local;
        size_t step = team->workers[i]->done % lines_in_a_part(team);
        if (local->at != &local->lines[local->lines[step].visit])
            return "a worker's walk ended on the wrong line";
    }
    return NULL;
}

SCALEFIT_WORKLOAD(.name = "cache-fit", .run = run,
                  .summary = "A working set that comes to fit in private caches: superlinear",
                  .version = "1", .unit = "loads", .flags = SCALEFIT_STEADY, .params = params,
                  .configure = configure, .setup_worker = setup_worker, .verify = verify);
