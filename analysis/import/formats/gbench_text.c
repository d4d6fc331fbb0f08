/* Google Benchmark's CSV and console output, which lack the version that says what a time means. */
#include "import/format.h"

#include <string.h>

static bool recognise(const SfInput *source)
{
    const char *console = strstr(source->text, "-----\nBenchmark  ");
    return strstr(source->text, "name,iterations,real_time,cpu_time,time_unit") ||
           (console &&
            g_regex_match_simple("^-+\nBenchmark +Time +CPU +Iterations", console, G_REGEX_RAW, 0));
}

static bool refuse(G_GNUC_UNUSED const SfInput *source, G_GNUC_UNUSED SfCollector *collector,
                   GError **error)
{
    return sf_fail(error,
                   "Google Benchmark's times are for one thread or for all, by a version that "
                   "this output does not give; run it with --benchmark_format=json");
}

const SfFormatReader sf_gbench_text_format = {"Google Benchmark's text", false, recognise, refuse};
