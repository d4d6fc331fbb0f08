#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool holds, const char *condition, const char *file, int line)
{
    if (holds)
        return;
    (void)fprintf(stderr, "%s:%d: REQUIRE(%s) failed\n", file, line, condition);
    abort();
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    char *text = g_malloc0(size + 1);
    return size ? memcpy(text, data, size) : text;
}

bool settled(bool succeeded, GError **error)
{
    REQUIRE(succeeded ? !*error : *error && *(*error)->message);
    g_clear_error(error);
    return succeeded;
}

const SfTopology *fuzz_topology(void)
{
    static SfTopology *topology;
    if (!topology)
        topology = sf_topology_load("pack:2 core:4 pu:2", NULL);
    return topology;
}
