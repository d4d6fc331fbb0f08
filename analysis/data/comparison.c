#include "data/comparison.h"

const char *const sf_verdict_names[] = {"pass", "inconclusive", "regression", "failed", NULL};

static void clear_scenario(void *scenario)
{
    g_free(((SfScenario *)scenario)->name);
}

static void clear_check(void *check)
{
    g_free(((SfCheck *)check)->name);
    g_free(((SfCheck *)check)->message);
}

SfComparison *sf_comparison_new(void)
{
    SfComparison *comparison = g_new(SfComparison, 1);
    *comparison = (SfComparison){.scenarios = g_array_new(FALSE, FALSE, sizeof(SfScenario)),
                                 .changes = g_array_new(FALSE, FALSE, sizeof(SfChange)),
                                 .checks = g_array_new(FALSE, FALSE, sizeof(SfCheck)),
                                 .notes = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(comparison->scenarios, clear_scenario);
    g_array_set_clear_func(comparison->checks, clear_check);
    return comparison;
}

void sf_comparison_free(SfComparison *comparison)
{
    if (!comparison)
        return;
    g_free(comparison->conclusion);
    g_array_unref(comparison->scenarios);
    g_array_unref(comparison->changes);
    g_array_unref(comparison->checks);
    g_ptr_array_unref(comparison->notes);
    g_free(comparison);
}

void sf_comparison_add_scenario(SfComparison *comparison, const char *name, double threshold)
{
    SfScenario scenario = {g_strdup(name), threshold};
    g_array_append_val(comparison->scenarios, scenario);
}

void sf_comparison_add_check(SfComparison *comparison, SfVerdict verdict, const char *name,
                             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SfCheck check = {g_strdup(name), g_strdup_vprintf(format, arguments), verdict};
    va_end(arguments);
    g_array_append_val(comparison->checks, check);
}

void sf_comparison_add_note(SfComparison *comparison, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(comparison->notes, note, g_str_equal, NULL))
        g_ptr_array_add(comparison->notes, g_steal_pointer(&note));
}
