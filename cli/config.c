#include "cli/config.h"

#include "base/files.h"
#include "data/json.h"
#include "measure/workload/spec.h"

#include <string.h>

enum {
    MOST_CONFIG_BYTES = 1 << 20
};

/* What would be typed on the command line; NULL if the value has no such form. */
static char *option_text(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_number(value))
        return g_strchomp(sf_json_text(value));
    if (!json_array_size(value))
        return NULL;
    g_auto(GStrv) items = g_new0(char *, json_array_size(value) + 1);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        if (json_is_string(item))
            items[i] = g_strdup(json_string_value(item));
        else if (json_is_number(item))
            items[i] = g_strchomp(sf_json_text(item));
        else
            return NULL;
    }
    return g_strjoinv(",", items);
}

static bool set_option(SfArgs *layer, const SfOption *option, const json_t *value, GError **error)
{
    g_autofree char *text = NULL;
    if (option->value)
        text = option_text(value);
    else if (json_is_boolean(value))
        text = g_strdup(json_is_true(value) ? "true" : "false");
    if (!text)
        return sf_json_mismatch(
            option->name, option->value ? "text, a number or a list of them" : "true or false",
            value, error);
    sf_args_set(layer, option->name, text);
    return true;
}

/* `list`, if not NULL, is a valid key that the caller reads. */
static bool read_keys(SfArgs *layer, const SfOption *const *groups, const char *list,
                      json_t *object, GError **error)
{
    const SfOption own[] = {{.name = "$schema"}, {.name = "comment"}, {.name = list}, {0}};
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (; *groups; groups++)
        g_ptr_array_add(all, (void *)*groups);
    g_ptr_array_add(all, (void *)(list ? own : own + 1));
    g_ptr_array_add(all, NULL);

    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        const SfOption *option =
            sf_option_find((const SfOption *const *)all->pdata, "key", "", key, error);
        if (!option || (option->help && !set_option(layer, option, value, error)))
            return false;
    }
    return true;
}

static SfArgs *add_layer(SfConfig *config, const SfArgs *fallback, const char *origin)
{
    SfArgs *layer = sf_args_new();
    layer->fallback = fallback;
    layer->origin = g_strdup(origin);
    g_ptr_array_add(config->layers, layer);
    return layer;
}

/* The command line again, over `fallback`. */
static SfArgs *overlay(SfConfig *config, const SfArgs *args, const SfArgs *fallback)
{
    SfArgs *layer = add_layer(config, fallback, NULL);
    g_hash_table_unref(layer->values);
    g_ptr_array_unref(layer->operands);
    layer->values = g_hash_table_ref(args->values);
    layer->operands = g_ptr_array_ref(args->operands);
    layer->command_line = g_strdup(args->command_line);
    return layer;
}

static bool read_entry(SfArgs *layer, const SfConfigForm *form, json_t *entry, GError **error)
{
    if (json_is_string(entry))
        return set_option(layer, form->entry_options[0], entry, error);
    if (!json_is_object(entry))
        return sf_json_mismatch("the entry", "text or an object", entry, error);
    return read_keys(layer, form->entry_options, NULL, entry, error);
}

static bool read_document(SfConfig *config, const SfArgs *args, SfArgs *file,
                          const SfConfigForm *form, json_t *document, GError **error)
{
    json_t *entries = NULL;
    if (!json_is_object(document))
        return sf_json_mismatch("the file", "an object", document, error);
    if (!read_keys(file, form->options, form->list, document, error) ||
        !sf_json_get_array(document, form->list, &entries, error))
        return false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        SfArgs *layer = add_layer(config, file, file->origin);
        if (!read_entry(layer, form, json_array_get(entries, i), error)) {
            g_prefix_error(error, "%s[%zu]: ", form->list, i);
            return false;
        }
        g_ptr_array_add(config->entries, overlay(config, args, layer));
    }
    return true;
}

SfConfig *sf_config_new(const SfArgs *args, const SfConfigForm *form, json_t *document,
                        const char *origin, GError **error)
{
    g_autoptr(SfConfig) config = g_new0(SfConfig, 1);
    config->entries = g_ptr_array_new();
    config->layers = g_ptr_array_new_with_free_func((GDestroyNotify)sf_args_free);
    SfArgs *file = add_layer(config, NULL, origin);
    config->args = overlay(config, args, file);
    if (!document || read_document(config, args, file, form, document, error))
        return g_steal_pointer(&config);
    g_prefix_error(error, "%s: ", origin);
    return NULL;
}

SfConfig *sf_config_load(const SfArgs *args, const SfConfigForm *form, GError **error)
{
    const char *path = sf_arg(args, "config");
    if (!path)
        return sf_config_new(args, form, NULL, NULL, error);
    g_autoptr(GBytes) text = sf_read_input(path, MOST_CONFIG_BYTES, error);
    g_autoptr(json_t) document =
        text ? sf_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), path, error)
             : NULL;
    return document ? sf_config_new(args, form, document, path, error) : NULL;
}

void sf_config_free(SfConfig *config)
{
    g_ptr_array_unref(config->entries);
    g_ptr_array_unref(config->layers);
    g_free(config);
}

static void locate(char **name, const char *folder)
{
    if (!sf_is_plugin_path(*name) || g_path_is_absolute(*name))
        return;
    g_autofree char *relative = *name;
    *name = g_build_filename(folder, relative, NULL);
}

char *sf_config_locate(const char *origin, const char *spec, GError **error)
{
    g_autoptr(SfSpec) parsed = sf_spec_parse(spec, error);
    if (!parsed)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(origin);
    locate(&parsed->name, folder);
    for (guint i = 0; i < parsed->keys->len; i++)
        if (strcmp(parsed->keys->pdata[i], "lock") == 0)
            locate((char **)&parsed->texts->pdata[i], folder);
    return sf_spec_text(parsed);
}
