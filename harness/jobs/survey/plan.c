#include "jobs/survey/plan.h"

#include "base/format.h"
#include "machine/sizes.h"

#include <string.h>

/* Five minutes, less what a budget may be missed by. */
static const double MOST_USUAL_BUDGET_S = 270;
static const double LEAST_BUDGET_S = 1;
/* A slot is one size of one series. */
static const double USUAL_SLOT_S = 0.3;
/* At the least it takes three blocks and one to spare, each a window and about this much more. */
static const double LEAST_PASSES = 4;
static const double PASS_OVERHEAD_S = 0.003;
/* Sizes that are added later take this much of the time of those planned. */
static const double REFINING = 0.5;
/* A plan is thinned unless the budget is this many times its least. */
static const double COMFORT = 4;
/* Each block of it has to fill its memory first. */
static const double MEMORY_WEIGHT = 5;
/* Windows grow with the budget, so that the result holds no more than about this many. */
static const double MOST_TRIALS = 60000;

enum {
    HOLD_NS = 200,
    MOST_THINK_NS = 1000
};

typedef enum {
    THOROUGH,
    FEW_SIZES, /* only the ends, and both sides of each boundary */
    COMPACT_LOCKS,
    COMPACT_ONLY,
} Depth;

static const struct {
    const char *role;
    const char *spec;
    int least_cpus;
} SUBJECTS[] = {
    {SF_ROLE_COMPUTE, "compute", 1},
    {SF_ROLE_MEMORY, "bandwidth", 1},
    {SF_ROLE_ATOMIC, "atomic-counter:think=0", 2},
    {SF_ROLE_FALSE_SHARING, "false-sharing", 2},
};
static const char *const LOCKS[] = {"pthread", "adaptive", "spin", "rwlock",
                                    "tas",     "ticket",   "mcs",  "clh"};
static const int STRIDES[] = {16, 32, 64, 128, 256, 512};

/* One series to be. */
typedef struct {
    const char *role;
    char *spec;
    const char *placement;
    char *threads;
    double weight;
    double slots; /* its sizes, by weight */
} Entry;

typedef struct {
    SfPlacement *compact;
    SfPlacement *spread; /* NULL where it is the same */
    int most;
    GArray *entries; /* Entry */
} Draft;

static void clear_entry(void *entry)
{
    g_free(((Entry *)entry)->spec);
    g_free(((Entry *)entry)->threads);
}

static void clear_draft(Draft *draft)
{
    sf_placement_free(draft->compact);
    sf_placement_free(draft->spread);
    g_array_unref(draft->entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, clear_draft)

static Draft new_draft(const SfSession *session)
{
    Draft draft = {.compact = sf_placement_new(session->host->topology, "compact", NULL),
                   .spread = sf_placement_new(session->host->topology, "spread", NULL),
                   .entries = g_array_new(FALSE, FALSE, sizeof(Entry))};
    g_array_set_clear_func(draft.entries, clear_entry);
    draft.most = sf_session_capacity(session, draft.compact);
    if (memcmp(draft.compact->cpus->data, draft.spread->cpus->data, draft.most * sizeof(int)) == 0)
        g_clear_pointer(&draft.spread, sf_placement_free);
    return draft;
}

static bool is_essential(const SfPlacement *placement, int most, int n)
{
    for (guint i = 0; i < placement->boundaries->len; i++) {
        int boundary = g_array_index(placement->boundaries, SfBoundary, i).n;
        if (n == boundary || n == boundary + 1)
            return true;
    }
    return n <= 2 || n == most;
}

static void add_entry(Draft *draft, const char *role, const char *spec,
                      const SfPlacement *placement, int most, Depth depth)
{
    bool memory = g_str_equal(role, SF_ROLE_MEMORY);
    Entry entry = {.role = role,
                   .spec = g_strdup(spec),
                   .placement = placement->name,
                   .weight = memory ? MEMORY_WEIGHT : 1};
    g_autoptr(GArray) sizes = sf_sizes_default(placement, most);
    GString *threads = g_string_new(NULL);
    for (guint i = 0; i < sizes->len; i++) {
        int n = g_array_index(sizes, int, i);
        /* Memory saturates at no boundary, so it keeps every other size as well. */
        bool kept = depth == THOROUGH || is_essential(placement, most, n) ||
                    (memory && depth != COMPACT_ONLY && i % 2);
        if (!kept)
            continue;
        g_string_append_printf(threads, "%s%d", threads->len ? "," : "", n);
        entry.slots += entry.weight;
    }
    entry.threads = g_string_free(threads, FALSE);
    g_array_append_val(draft->entries, entry);
}

static void add_subjects(Draft *draft, const SfPlacement *placement, Depth depth)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SUBJECTS); i++)
        if (draft->most >= SUBJECTS[i].least_cpus)
            add_entry(draft, SUBJECTS[i].role, SUBJECTS[i].spec, placement, draft->most, depth);
}

static void add_locks(Draft *draft, const SfPlacement *placement, Depth depth)
{
    /* Few workers must think less, or they would not contend. */
    int think_ns = MIN(HOLD_NS * (draft->most - 1), MOST_THINK_NS);
    for (size_t i = 0; draft->most >= 2 && i < G_N_ELEMENTS(LOCKS); i++) {
        g_autofree char *spec =
            g_strdup_printf("mutex:lock=%s,hold=%dns,think=%dns", LOCKS[i], HOLD_NS, think_ns);
        add_entry(draft, SF_ROLE_LOCK, spec, placement, draft->most, depth);
    }
}

static void add_strides(Draft *draft)
{
    for (size_t i = 0; draft->most >= 2 && i < G_N_ELEMENTS(STRIDES); i++) {
        g_autofree char *spec = g_strdup_printf("false-sharing:stride=%d", STRIDES[i]);
        add_entry(draft, SF_ROLE_STRIDE, spec, draft->compact, 2, THOROUGH);
    }
}

/* Returns the slots of the whole plan. */
static double fill_draft(Draft *draft, Depth depth)
{
    g_array_set_size(draft->entries, 0);
    add_subjects(draft, draft->compact, depth);
    add_locks(draft, draft->compact, depth);
    if (draft->spread && depth < COMPACT_ONLY)
        add_subjects(draft, draft->spread, depth);
    if (draft->spread && depth < COMPACT_LOCKS)
        add_locks(draft, draft->spread, depth);
    add_strides(draft);
    double slots = 0;
    for (guint i = 0; i < draft->entries->len; i++)
        slots += g_array_index(draft->entries, Entry, i).slots;
    return slots;
}

static bool adopt(SfSession *session, const Draft *draft, SfRunnerMaker make, GError **error)
{
    session->result->survey = sf_survey_new();
    for (guint i = 0; i < draft->entries->len; i++) {
        const Entry *entry = &g_array_index(draft->entries, Entry, i);
        SfSettings settings = {.threads = entry->threads, .placement = entry->placement};
        if (!sf_session_add(session, make, (const void *[]){entry->spec}, 1, &settings, error))
            return false;
        sf_experiment_at(session, i)->weight = entry->weight;
        /* Built-in workloads warm up in each trial, and a slow machine needs the time. */
        sf_experiment_at(session, i)->piloted = true;
        sf_series_at(session->result, i)->role = g_strdup(entry->role);
    }
    return true;
}

static double usual_budget_s(const Draft *draft, double slots)
{
    g_autoptr(GArray) sizes = sf_sizes_default(draft->compact, draft->most);
    double refining = (int)sizes->len < draft->most ? REFINING : 0;
    return fmin(ceil(slots * USUAL_SLOT_S * (1 + refining)), MOST_USUAL_BUDGET_S);
}

bool sf_plan_survey(SfSession *session, SfRunnerMaker make, double budget_s, GError **error)
{
    g_auto(Draft) draft = new_draft(session);
    double slots = fill_draft(&draft, THOROUGH);
    if (budget_s == 0)
        budget_s = usual_budget_s(&draft, slots);
    double least_slot_s = LEAST_PASSES * (sf_least_window_s(draft.most) + PASS_OVERHEAD_S);
    for (Depth depth = FEW_SIZES;
         depth <= COMPACT_ONLY && budget_s < COMFORT * least_slot_s * slots; depth++)
        slots = fill_draft(&draft, depth);
    double least_s = fmax(ceil(least_slot_s * slots), LEAST_BUDGET_S);
    if (budget_s < least_s)
        return sf_fail(error, "a survey of this machine needs a budget of at least %.0fs, not %s",
                       least_s, sf_duration(budget_s).text);
    if (!adopt(session, &draft, make, error))
        return false;
    session->result->survey->budget_s = budget_s;
    for (guint i = 0; i < session->experiments->len; i++)
        sf_experiment_at(session, i)->window_s = budget_s / MOST_TRIALS;
    return true;
}

bool sf_plan_strides(SfSession *session, SfRunnerMaker make, GError **error)
{
    g_auto(Draft) draft = new_draft(session);
    add_strides(&draft);
    return adopt(session, &draft, make, error);
}
