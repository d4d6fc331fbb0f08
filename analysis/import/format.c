#include "import/format.h"

#include <string.h>

bool sf_next_line(SfLine *line)
{
    if (!*line->rest)
        return false;
    line->start = line->rest;
    line->length = strcspn(line->start, "\r\n");
    line->rest += line->length;
    line->rest += *line->rest == '\r';
    line->rest += *line->rest == '\n';
    line->number++;
    return true;
}

bool sf_refuse_columns(const SfInput *source, GError **error)
{
    return !source->options->values ||
           sf_fail(error, "this format says what its figures mean; leave out --throughput, --time, "
                          "--speedup and --latency");
}
