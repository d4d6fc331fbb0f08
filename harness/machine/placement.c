#include "machine/placement.h"

#include "base/names.h"
#include "machine/ranges.h"

#include <stddef.h>

typedef enum {
    COMPACT,
    SPREAD,
    SMT,
} Policy;

const char *const sf_placement_names[] = {"compact", "spread", "smt", NULL};

/* Slots are taken by tier, then by turn, and otherwise stay in order: g_array_sort is stable. */
typedef struct {
    const SfCpu *cpu;
    int tier;
    int turn;
} Slot;

static Slot *slot_at(const GArray *slots, guint index)
{
    return &g_array_index(slots, Slot, index);
}

static int compare_slots(const void *left, const void *right)
{
    const Slot *a = left;
    const Slot *b = right;
    return a->tier != b->tier ? a->tier - b->tier : a->turn - b->turn;
}

/* `level` is the offset of one of SfCpu's group numbers. */
static int group_of(const Slot *slot, size_t level)
{
    return G_STRUCT_MEMBER(const int, slot->cpu, level);
}

/* Within each tier of sorted slots, lets the groups of `level` take turns. */
static void interleave(GArray *slots, size_t level)
{
    g_autoptr(GHashTable) turns = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < slots->len; i++) {
        Slot *slot = slot_at(slots, i);
        if (i > 0 && slot->tier != slot_at(slots, i - 1)->tier)
            g_hash_table_remove_all(turns);
        void *group = GINT_TO_POINTER(group_of(slot, level));
        const Slot *before = g_hash_table_lookup(turns, group);
        slot->turn = before ? before->turn + 1 : 0;
        g_hash_table_insert(turns, group, slot);
    }
    g_array_sort(slots, compare_slots);
}

static bool order_by_policy(const SfTopology *topology, const char *name, GArray *slots,
                            GError **error)
{
    int policy = sf_name_index("placement", name, sf_placement_names, error);
    if (policy < 0)
        return false;
    for (int i = 0; i < sf_topology_cpu_count(topology); i++) {
        const SfCpu *cpu = sf_topology_cpu_at(topology, i);
        int sibling_tier = policy == SMT ? 0 : cpu->smt_rank * SF_MOST_CPUS;
        Slot slot = {.cpu = cpu, .tier = sibling_tier + cpu->kind};
        g_array_append_val(slots, slot);
    }
    g_array_sort(slots, compare_slots);
    if (policy == SPREAD) {
        /* Innermost first: each pass keeps the order within its groups. */
        interleave(slots, offsetof(SfCpu, l3));
        interleave(slots, offsetof(SfCpu, numa));
        interleave(slots, offsetof(SfCpu, package));
    }
    return true;
}

static bool order_by_list(const SfTopology *topology, const char *list, GArray *slots,
                          GError **error)
{
    g_autoptr(GArray) ranges = sf_ranges_parse(list, 0, 0, error);
    if (!ranges) {
        g_prefix_error(error, "placement: ");
        return false;
    }
    bool taken[SF_MOST_CPUS] = {false};
    for (guint i = 0; i < ranges->len; i++) {
        SfRange range = g_array_index(ranges, SfRange, i);
        for (int os = range.first; os <= range.last; os++) {
            Slot slot = {.cpu = sf_topology_find_cpu(topology, os)};
            if (!slot.cpu) {
                g_autofree char *usable = sf_topology_cpu_list(topology);
                return sf_fail(error, "placement: CPU %d is not one of the usable CPUs (%s)", os,
                               usable);
            }
            if (taken[os])
                return sf_fail(error, "placement: CPU %d is listed twice", os);
            taken[os] = true;
            g_array_append_val(slots, slot);
        }
    }
    return true;
}

static bool shares_a_core(const GArray *slots, guint index, GHashTable *cores_in_use)
{
    return !g_hash_table_add(cores_in_use, GINT_TO_POINTER(slot_at(slots, index)->cpu->core));
}

/* Where several boundaries fall together, only the one that matters most is kept. */
static void find_boundaries(const GArray *slots, GArray *boundaries)
{
    static const char *const kinds[] = {"smt", "core-kind", "package", "numa", "l3"};
    bool crossed[G_N_ELEMENTS(kinds)] = {false};
    g_autoptr(GHashTable) cores_in_use = g_hash_table_new(NULL, NULL);
    const SfCpu *first = slot_at(slots, 0)->cpu;
    for (guint n = 0; n < slots->len; n++) {
        const SfCpu *next = slot_at(slots, n)->cpu;
        const bool crosses[] = {shares_a_core(slots, n, cores_in_use), next->kind != first->kind,
                                next->package != first->package, next->numa != first->numa,
                                next->l3 != first->l3};
        const char *kind = NULL;
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            if (crosses[i] && !crossed[i] && !kind)
                kind = kinds[i];
            crossed[i] |= crosses[i];
        }
        if (kind) {
            SfBoundary boundary = {.n = (int)n, .kind = g_strdup(kind)};
            g_array_append_val(boundaries, boundary);
        }
    }
}

static void find_further_boundaries(const GArray *slots, GArray *boundaries)
{
    g_autoptr(GHashTable) packages = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    for (guint n = 0; n < slots->len; n++) {
        const SfCpu *next = slot_at(slots, n)->cpu;
        bool package = g_hash_table_add(packages, GINT_TO_POINTER(next->package));
        bool node = g_hash_table_add(nodes, GINT_TO_POINTER(next->numa));
        if (package ? g_hash_table_size(packages) > 2 : node && g_hash_table_size(nodes) > 2) {
            SfBoundary boundary = {(int)n, g_strdup(package ? "further-package" : "further-numa")};
            g_array_append_val(boundaries, boundary);
        }
    }
}

static void free_boundaries(GArray *boundaries)
{
    for (guint i = 0; i < boundaries->len; i++)
        g_free(g_array_index(boundaries, SfBoundary, i).kind);
    g_array_unref(boundaries);
}

SfPlacement *sf_placement_new(const SfTopology *topology, const char *name, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(name ? name : sf_placement_names[COMPACT]));
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    bool is_name = !*text || g_ascii_isalpha(*text);
    if (!(is_name ? order_by_policy : order_by_list)(topology, text, slots, error))
        return NULL;

    SfPlacement *placement = g_new0(SfPlacement, 1);
    placement->name = g_steal_pointer(&text);
    placement->cpus = g_array_sized_new(FALSE, FALSE, sizeof(int), slots->len);
    for (guint i = 0; i < slots->len; i++)
        g_array_append_val(placement->cpus, slot_at(slots, i)->cpu->os);
    placement->boundaries = g_array_new(FALSE, FALSE, sizeof(SfBoundary));
    find_boundaries(slots, placement->boundaries);
    placement->further = g_array_new(FALSE, FALSE, sizeof(SfBoundary));
    find_further_boundaries(slots, placement->further);
    return placement;
}

void sf_placement_free(SfPlacement *placement)
{
    if (!placement)
        return;
    free_boundaries(placement->boundaries);
    free_boundaries(placement->further);
    g_array_unref(placement->cpus);
    g_free(placement->name);
    g_free(placement);
}
