#include "base/format.h"
#include "report/comparison.h"

typedef struct {
    GString *cases;
    guint counts[SF_FAILED + 1];
} Suite;

static void add_case(Suite *suite, const char *group, const char *name, SfVerdict verdict,
                     const char *message)
{
    static const char *const elements[] = {NULL, "skipped", "failure", "error"};
    /* XML has no way to write most control characters. */
    g_autofree char *safe_group = sf_printable(group);
    g_autofree char *safe_name = sf_printable(name);
    g_autofree char *safe_message = sf_printable(message);
    g_autofree char *outcome =
        verdict == SF_PASS
            ? g_markup_printf_escaped("<system-out>%s</system-out>", safe_message)
            : g_markup_printf_escaped("<%s message=\"%s\"/>", elements[verdict], safe_message);
    g_autofree char *opening = g_markup_printf_escaped(
        "<testcase classname=\"scalefit.%s\" name=\"%s\">", safe_group, safe_name);
    g_string_append_printf(suite->cases, "    %s\n      %s\n    </testcase>\n", opening, outcome);
    suite->counts[verdict]++;
}

char *sf_junit_comparison(const SfResult *result)
{
    const SfComparison *comparison = result->comparison;
    g_autoptr(GString) cases = g_string_new(NULL);
    Suite suite = {.cases = cases};
    for (guint i = 0; i < comparison->changes->len; i++) {
        const SfChange *change = &g_array_index(comparison->changes, SfChange, i);
        const SfScenario *scenario =
            &g_array_index(comparison->scenarios, SfScenario, change->scenario);
        g_autofree char *name = g_strconcat("N = ", sf_size(change->n).text, NULL);
        g_autofree char *figure = sf_change_text(change);
        g_autofree char *message = g_strdup_printf("throughput changed by %s; the threshold is %s",
                                                   figure, sf_percent(scenario->threshold).text);
        add_case(&suite, scenario->name ? scenario->name : "throughput", name, change->verdict,
                 message);
    }
    for (guint i = 0; i < comparison->checks->len; i++) {
        const SfCheck *check = &g_array_index(comparison->checks, SfCheck, i);
        add_case(&suite, "checks", check->name, check->verdict, check->message);
    }
    return g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"scalefit\" tests=\"%u\" failures=\"%u\" errors=\"%u\" "
        "skipped=\"%u\" time=\"%.3f\">\n%s  </testsuite>\n</testsuites>\n",
        comparison->changes->len + comparison->checks->len, suite.counts[SF_REGRESSION],
        suite.counts[SF_FAILED], suite.counts[SF_INCONCLUSIVE], fmax(result->elapsed_s, 0),
        cases->str);
}
