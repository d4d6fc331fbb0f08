/* What the machine module's tests share. */
#pragma once

#include "support/check.h"

#include "machine/topology.h"

#include <ftw.h>
#include <stdio.h>

static inline SfTopology *load(const char *description)
{
    GError *error = NULL;
    SfTopology *topology = sf_topology_load(description, &error);
    assert_string_equal(error ? error->message : "", "");
    return topology;
}

/* `expected` is like "0 2 1 3". */
static inline void assert_numbers(const GArray *numbers, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; numbers && i < numbers->len; i++)
        g_string_append_printf(text, "%s%d", i ? " " : "", g_array_index(numbers, int, i));
    assert_string_equal(text->str, expected);
}

/* A test with an empty folder of its own as `*state`. */
#define test_in_folder(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

static inline int make_folder(void **state)
{
    *state = g_dir_make_tmp("scalefit-XXXXXX", NULL);
    return *state ? 0 : -1;
}

static inline int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                               G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

static inline int remove_folder(void **state)
{
    g_autofree char *folder = *state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static inline void put(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/*
 * Saves the XML of cores {0,1}, {2,3}, {4} and {5}, of which the mask `allowed` may be used, and
 * returns its path. `kinds` is <cpukind> elements, and `newline` ends each line.
 */
static inline char *save_xml(const char *folder, const char *start, const char *newline,
                             unsigned allowed, const char *kinds)
{
#define SETS "cpuset=\"0x%1$x\" complete_cpuset=\"0x%1$x\" nodeset=\"0x1\" complete_nodeset=\"0x1\""
    static const unsigned cores[] = {0x3, 0xc, 0x10, 0x20};
    g_autoptr(GString) xml = g_string_new(start);
    g_string_append(xml, "<?xml version=\"1.0\"?>\n<topology version=\"2.0\">\n");
    g_string_append_printf(xml,
                           "<object type=\"Machine\" " SETS " allowed_cpuset=\"0x%2$x\" "
                           "allowed_nodeset=\"0x1\">\n"
                           "<info name=\"CPUModel\" value=\"Test\x7f chip  \"/>\n"
                           "<object type=\"NUMANode\" os_index=\"0\" " SETS "/>\n",
                           0x3fU, allowed);
    for (size_t core = 0; core < G_N_ELEMENTS(cores); core++) {
        g_string_append_printf(xml, "<object type=\"Core\" " SETS ">\n", cores[core]);
        for (int os = 0; os < 6; os++)
            if (cores[core] >> os & 1)
                g_string_append_printf(xml, "<object type=\"PU\" " SETS " os_index=\"%2$d\"/>\n",
                                       1U << os, os);
        g_string_append(xml, "</object>\n");
    }
#undef SETS
    g_string_append_printf(xml, "</object>\n%s</topology>\n", kinds);
    g_string_replace(xml, "\n", newline, 0);
    put(folder, "machine.xml", xml->str);
    return g_build_filename(folder, "machine.xml", NULL);
}

#define KIND(mask, name, value)                                                                    \
    "<cpukind cpuset=\"" mask "\"><info name=\"" name "\" value=\"" value "\"/></cpukind>\n"
