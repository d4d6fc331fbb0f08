#include "measure/settle.h"

/* Fewer faults than this cost a worker under 1%, even where each takes ten microseconds. */
static const double HARMLESS_PAGES_PER_S = 1000;
/* In its first window, any team touches so much stack and code. */
static const double FIRST_PAGES = 64;
static const double FIRST_PAGES_EACH = 16;
/* Windows double from the first of these to the second. */
static const double SHORTEST_S = 0.002;
static const double LONGEST_S = 0.128;
/* A table needs ever fewer new pages an operation. Growth that has not eased by then is a leak. */
static const double LEAK_AFTER_S = 1;
static const double EASED = 0.95;
static const double MOST_S = 20;
static const double MOST_OF_MEMORY = 0.25;

static bool grows(double pages, const SfWindow *window, int n)
{
    return pages > HARMLESS_PAGES_PER_S * window->trial.seconds * n;
}

void sf_growth_note(SfGrowth *growth, const SfWindow *first, int n)
{
    growth->fills |= growth->leaks_pages_per_s == 0 &&
                     grows(first->grown_pages - FIRST_PAGES - FIRST_PAGES_EACH * n, first, n);
}

static bool run(SfRunner *runner, SfTrialRequest request, double length_s, SfWindow *window,
                GError **error)
{
    request.window_s = length_s;
    request.warmup_s = 0;
    request.windows = 1;
    request.probe = false;
    *window = (SfWindow){0};
    bool ran = runner->trial(runner, &request, window, error);
    g_clear_pointer(&window->trial.workers, g_free);
    return ran;
}

static bool fill(SfRunner *runner, SfGrowth *growth, SfTrialRequest request, double *spent_s,
                 GError **error)
{
    double pages = 0;
    double operations = 0;
    double seconds = 0;
    while (growth->fills) {
        SfWindow window;
        if (!run(runner, request, CLAMP(seconds, SHORTEST_S, LONGEST_S), &window, error))
            return false;
        *spent_s += window.trial.seconds;
        if (!grows(window.grown_pages, &window, request.n))
            break;
        bool eases = window.grown_pages * operations < EASED * pages * window.trial.operations;
        pages += window.grown_pages;
        operations += window.trial.operations;
        seconds += window.trial.seconds;
        bool crowds = !window.has_untouched && pages > MOST_OF_MEMORY * runner->memory_pages;
        if (crowds || seconds > (eases || window.has_untouched ? MOST_S : LEAK_AFTER_S))
            *growth = (SfGrowth){.leaks_pages_per_s = pages / seconds / request.n};
    }
    return true;
}

bool sf_settle_team(SfRunner *runner, SfGrowth *growth, SfTrialRequest request, double age_s,
                    double *spent_s, GError **error)
{
    SfWindow window;
    if (age_s > 0 && !run(runner, request, age_s, &window, error))
        return false;
    *spent_s += age_s;
    return fill(runner, growth, request, spent_s, error);
}

double sf_growth_allows_s(const SfGrowth *growth, const SfRunner *runner, int n)
{
    return growth->leaks_pages_per_s > 0
               ? MOST_OF_MEMORY * runner->memory_pages / (growth->leaks_pages_per_s * n)
               : INFINITY;
}
