#include "measure/workload/spec.h"

#include <string.h>

enum {
    LONGEST_SPEC = 16384
};

static const char *end_of_name(const char *text)
{
    const char *first = strchrnul(text, ':');
    for (const char *end = first; *end;) {
        g_autofree char *path = g_strndup(text, end - text);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return end;
        end = strchrnul(end + 1, ':');
    }
    return *first && g_file_test(text, G_FILE_TEST_IS_REGULAR) ? strchr(text, '\0') : first;
}

static bool add_setting(SfSpec *spec, char *setting, GError **error)
{
    char *equals = strchr(g_strstrip(setting), '=');
    if (!equals || equals == setting)
        return sf_fail(error, "%s: '%s' is not key=value", spec->name, setting);
    *equals = '\0';
    if (sf_spec_get(spec, g_strchomp(setting)))
        return sf_fail(error, "%s: '%s' is given twice", spec->name, setting);
    g_ptr_array_add(spec->keys, g_strdup(setting));
    g_ptr_array_add(spec->texts, g_strdup(g_strchug(equals + 1)));
    return true;
}

SfSpec *sf_spec_parse(const char *text, GError **error)
{
    if (strlen(text) > LONGEST_SPEC) {
        (void)sf_fail(error, "a workload and its keys may take at most %d bytes", LONGEST_SPEC);
        return NULL;
    }
    const char *end = end_of_name(text);
    g_autoptr(SfSpec) spec = g_new(SfSpec, 1);
    *spec = (SfSpec){g_strndup(text, end - text), g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(g_free)};
    g_auto(GStrv) settings = g_strsplit(*end ? end + 1 : "", ",", -1);
    for (char **setting = settings; *setting; setting++)
        if (!add_setting(spec, *setting, error))
            return NULL;
    return g_steal_pointer(&spec);
}

void sf_spec_free(SfSpec *spec)
{
    g_free(spec->name);
    g_ptr_array_unref(spec->keys);
    g_ptr_array_unref(spec->texts);
    g_free(spec);
}

const char *sf_spec_get(const SfSpec *spec, const char *key)
{
    guint index = 0;
    bool found = g_ptr_array_find_with_equal_func(spec->keys, key, g_str_equal, &index);
    return found ? g_ptr_array_index(spec->texts, index) : NULL;
}

bool sf_is_plugin_path(const char *name)
{
    return strpbrk(name, "./") != NULL;
}

char *sf_spec_text(const SfSpec *spec)
{
    GString *text = g_string_new(spec->name);
    for (guint i = 0; i < spec->keys->len; i++)
        g_string_append_printf(text, "%c%s=%s", i ? ',' : ':', (char *)spec->keys->pdata[i],
                               (char *)spec->texts->pdata[i]);
    return g_string_free(text, FALSE);
}

char *sf_spec_with_presets(const char *text, const char *presets, GError **error)
{
    g_autofree char *named = g_strconcat("--set:", presets, NULL);
    g_autoptr(SfSpec) spec = sf_spec_parse(text, error);
    g_autoptr(SfSpec) common = spec ? sf_spec_parse(named, error) : NULL;
    if (!common)
        return NULL;
    for (guint i = 0; i < common->keys->len; i++) {
        if (sf_spec_get(spec, common->keys->pdata[i]))
            continue;
        g_ptr_array_add(spec->keys, g_strdup(common->keys->pdata[i]));
        g_ptr_array_add(spec->texts, g_strdup(common->texts->pdata[i]));
    }
    return sf_spec_text(spec);
}
