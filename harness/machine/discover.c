#include "machine/discover.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_XML_BYTES = 64 << 20
};

/*
 * Under its variables hwloc describes another machine, or pretends to bind. Unsets them all, and
 * returns them as NAME=value.
 */
static GStrv hide_variables(void)
{
    g_autoptr(GStrvBuilder) hidden = g_strv_builder_new();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        if (!g_str_has_prefix(*name, "HWLOC_") || !g_getenv(*name))
            continue;
        g_autofree char *setting = g_strconcat(*name, "=", g_getenv(*name), NULL);
        g_strv_builder_add(hidden, setting);
        g_unsetenv(*name);
    }
    return g_strv_builder_end(hidden);
}

static void restore_variables(GStrv hidden)
{
    for (char **setting = hidden; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        g_setenv(parts[0], parts[1], TRUE);
    }
}

/* Returns a copy of `text`, which need not be UTF-8, less all that matches `pattern`. */
static char *without(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    char *rest = g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
    return rest ? rest : g_strdup(text);
}

/* The product of the counts in a synthetic description, which hwloc would build however large. */
static double synthetic_cpu_count(const char *text)
{
    double count = 1;
    int depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        /* The digit of a name such as "l3" is no count. */
        if (depth > 0 || !g_ascii_isdigit(*at) || (at > text && g_ascii_isalpha(at[-1])))
            continue;
        char *end = NULL;
        count *= (double)g_ascii_strtoull(at, &end, 0);
        at = end - 1;
    }
    return count;
}

static bool load_synthetic(hwloc_topology_t hwloc, const char *text, GError **error)
{
    /* hwloc would read 010 as eight. */
    g_autofree char *decimal = without(text, "\\b0+(?=\\d)");
    if (synthetic_cpu_count(decimal) > SF_MOST_CPUS)
        return sf_fail(error, "topology '%s' has more than %d CPUs", text, SF_MOST_CPUS);
    /* hwloc reads a negative count as a huge one. */
    bool negative = g_regex_match_simple("(^|[\\s:)\\]])-\\d", text, G_REGEX_RAW, 0);
    if (negative || !strpbrk(text, "123456789") ||
        hwloc_topology_set_synthetic(hwloc, decimal) != 0 || hwloc_topology_load(hwloc) != 0)
        return sf_fail(error,
                       "topology '%s' is neither a file nor a description such as "
                       "'pack:2 core:8 pu:2' (the last level must be pu)",
                       text);
    return true;
}

static bool load_xml(hwloc_topology_t hwloc, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = sf_read_input(path, MOST_XML_BYTES, error);
    if (!bytes)
        return false;
    /* hwloc's own parser stops at a byte-order mark, a carriage return or a comment. */
    g_autofree char *xml =
        without(g_bytes_get_data(bytes, NULL), "\\A[^<]+|\\r|<!--.*?(-->\\s*|\\z)");
    /* It crashes on an object that has a set but not its complete_ twin. */
    if (g_regex_match_simple("<object((?=[^<>]*\\scpuset=)(?![^<>]*complete_cpuset=)|"
                             "(?=[^<>]*\\snodeset=)(?![^<>]*complete_nodeset=))",
                             xml, G_REGEX_RAW, 0))
        return sf_fail(
            error, "topology '%s' has an object without its complete_cpuset or complete_nodeset",
            path);
    if (!strstr(xml, "</topology>") ||
        hwloc_topology_set_xmlbuffer(hwloc, xml, (int)strlen(xml) + 1) != 0 ||
        hwloc_topology_load(hwloc) != 0)
        return sf_fail(error,
                       "'%s' is not a topology that hwloc %s reads; "
                       "save one with 'lstopo FILE.xml'",
                       path, HWLOC_VERSION);
    return true;
}

static bool load_this_machine(hwloc_topology_t hwloc, GError **error)
{
    /* This component runs on every CPU in turn, in the user's mask or not; Linux knows enough. */
    hwloc_topology_set_components(hwloc, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    return hwloc_topology_load(hwloc) == 0 ||
           sf_fail(error, "cannot read this machine's topology: %s", g_strerror(errno));
}

static bool names_a_file(const char *description)
{
    return strchr(description, '/') || g_str_has_suffix(description, ".xml") ||
           g_file_test(description, G_FILE_TEST_EXISTS);
}

static hwloc_topology_t load(const char *description, GError **error)
{
    hwloc_topology_t hwloc = NULL;
    if (hwloc_topology_init(&hwloc) != 0) {
        (void)sf_fail(error, "cannot start hwloc: %s", g_strerror(errno));
        return NULL;
    }
    hwloc_topology_set_flags(hwloc, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    bool loaded = false;
    if (!description)
        loaded = load_this_machine(hwloc, error);
    else if (names_a_file(description))
        loaded = load_xml(hwloc, description, error);
    else
        loaded = load_synthetic(hwloc, description, error);
    if (!loaded)
        g_clear_pointer(&hwloc, hwloc_topology_destroy);
    return hwloc;
}

hwloc_topology_t sf_discover(const char *description, GError **error)
{
    g_auto(GStrv) hidden = hide_variables();
    g_setenv("HWLOC_HIDE_ERRORS", "2", TRUE);
    /* The plug-ins find GPUs and PCI devices, and take longer to load than all the rest. */
    g_setenv("HWLOC_PLUGINS_PATH", "/dev/null", TRUE);
    hwloc_topology_t hwloc = load(description, error);
    g_unsetenv("HWLOC_HIDE_ERRORS");
    g_unsetenv("HWLOC_PLUGINS_PATH");
    restore_variables(hidden);
    return hwloc;
}
