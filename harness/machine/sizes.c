#include "machine/sizes.h"

#include "machine/ranges.h"

#include <math.h>

enum {
    GRID_SIZES = 16 /* the least that a sweep holds, if there are so many */
};

/* A size within this ratio of another says little that is new. */
static const double NEAR_RATIO = 1.2;

/* `chosen[n]` says whether size n is in the sweep. */
static GArray *list_chosen(const bool *chosen, int most)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(int));
    for (int n = 1; n <= most; n++)
        if (chosen[n])
            g_array_append_val(sizes, n);
    return sizes;
}

static bool has_size_near(const bool *chosen, int most, int n)
{
    for (int other = (int)(n / NEAR_RATIO) + 1; other <= most && other < n * NEAR_RATIO; other++)
        if (chosen[other])
            return true;
    return false;
}

/*
 * Halves the widest gaps. Width is in square roots: a log scale would leave the top half of the
 * machine unmeasured, and a linear one the bottom.
 */
static void fill_gaps(bool *chosen, int most, int wanted)
{
    for (;;) {
        int count = 1;
        double widest = 0;
        int middle = 0;
        for (int n = 2, below = 1; n <= most; n++) {
            if (!chosen[n])
                continue;
            double width = sqrt(n) - sqrt(below);
            if (n - below > 1 && width > widest) {
                widest = width;
                middle = (below + n) / 2;
            }
            below = n;
            count++;
        }
        if (count >= wanted)
            return;
        chosen[middle] = true;
    }
}

GArray *sf_sizes_default(const SfPlacement *placement, int most)
{
    most = MAX(most, 1);
    g_autofree bool *chosen = g_new0(bool, most + 1);
    chosen[1] = chosen[most] = true;
    for (guint i = 0; i < placement->boundaries->len; i++) {
        int n = g_array_index(placement->boundaries, SfBoundary, i).n;
        if (n < most)
            chosen[n] = chosen[n + 1] = true;
    }
    for (int n = 2; n < most; n *= 2)
        if (!has_size_near(chosen, most, n))
            chosen[n] = true;
    fill_gaps(chosen, most, MIN(most, GRID_SIZES));
    return list_chosen(chosen, most);
}

GArray *sf_sizes_parse(const char *text, int max, GError **error)
{
    g_autoptr(GArray) ranges = sf_ranges_parse(text, 1, CLAMP(max, 1, SF_MOST_CPUS), error);
    if (!ranges)
        return NULL;
    bool chosen[SF_MOST_CPUS + 1] = {false};
    for (guint i = 0; i < ranges->len; i++) {
        SfRange range = g_array_index(ranges, SfRange, i);
        for (int n = range.first; n <= range.last; n++)
            chosen[n] = true;
    }
    return list_chosen(chosen, SF_MOST_CPUS);
}
