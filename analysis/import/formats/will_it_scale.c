/* will-it-scale's runtest.py. Its other columns are idle time and a computed straight line. */
#include "import/format.h"

#include <string.h>

enum {
    HEAD_BYTES = 4096
};

static bool recognise(const SfInput *source)
{
    g_autofree char *head = g_strndup(source->text, HEAD_BYTES);
    g_strdelimit(head, " -", '_');
    return strcasestr(head, "processes_idle") && strcasestr(head, "threads_idle");
}

static bool read_will_it_scale(const SfInput *source, SfCollector *collector, GError **error)
{
    SfImportOptions options = *source->options;
    SfInput known = *source;
    options.n = options.n ? options.n : "tasks";
    known.options = &options;
    return sf_read_known_table(&known, SF_MEASURE_THROUGHPUT, "processes,threads", collector,
                               error);
}

const SfFormatReader sf_will_it_scale_format = {"will-it-scale output", false, recognise,
                                                read_will_it_scale};
