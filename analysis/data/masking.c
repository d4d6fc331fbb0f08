#include "data/masking.h"

#include "base/secret_forms.h"
#include "base/secrets.h"
#include "data/json.h"

static void mask(char **text)
{
    g_autofree char *plain = *text;
    *text = sf_mask_secrets(plain);
}

static void mask_tree(const char *name, json_t *tree)
{
    const char *key;
    size_t index;
    json_t *member;
    json_object_foreach (tree, key, member)
        mask_tree(key, member);
    json_array_foreach (tree, index, member)
        mask_tree(name, member);
    const char *text = json_string_value(tree);
    if (!text)
        return;
    g_autofree char *masked = sf_mask_secrets(sf_names_a_secret(name, text) ? SF_MASK : text);
    json_string_set(tree, masked);
}

static void mask_series(SfSeries *series)
{
    mask(&series->name);
    mask_tree("", series->params);
    for (guint i = 0; i < series->failures->len; i++)
        mask(&g_array_index(series->failures, SfFailure, i).message);
}

static void mask_comparison(SfComparison *comparison)
{
    mask(&comparison->conclusion);
    for (guint i = 0; i < comparison->scenarios->len; i++)
        mask(&g_array_index(comparison->scenarios, SfScenario, i).name);
    for (guint i = 0; i < comparison->checks->len; i++) {
        mask(&g_array_index(comparison->checks, SfCheck, i).name);
        mask(&g_array_index(comparison->checks, SfCheck, i).message);
    }
    for (guint i = 0; i < comparison->notes->len; i++)
        mask((char **)&comparison->notes->pdata[i]);
}

void sf_result_mask_secrets(SfResult *result)
{
    sf_remember_secrets(result->command);
    mask(&result->command);
    mask(&result->read_as);
    mask_tree("", result->demo);
    for (guint i = 0; i < result->series->len; i++)
        mask_series(sf_series_at(result, i));
    if (result->comparison)
        mask_comparison(result->comparison);
}
