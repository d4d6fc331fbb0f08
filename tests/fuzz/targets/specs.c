/* NAME:key=value,... with the keys of the built-in workloads. A second line is for --set. */
#include "cli/config.h"
#include "data/json.h"
#include "measure/workload/catalogue.h"
#include "measure/workload/params.h"
#include "support.h"

#include <string.h>

static void resolve(const SfSpec *spec)
{
    GError *error = NULL;
    const struct scalefit_workload *workload = sf_find_workload(spec->name, &error);
    if (!settled(workload, &error))
        return;
    g_autofree struct scalefit_value *values = sf_params_resolve(workload->params, spec, 3, &error);
    if (!settled(values, &error))
        return;
    g_autoptr(json_t) description = sf_params_describe(workload->params, values, NULL);
    REQUIRE(description);
}

static void check_spec(const char *text)
{
    GError *error = NULL;
    g_autoptr(SfSpec) spec = sf_spec_parse(text, &error);
    if (!settled(spec, &error))
        return;
    resolve(spec);
    g_autofree char *typed = sf_spec_text(spec);
    g_autoptr(SfSpec) again = sf_spec_parse(typed, &error);
    REQUIRE(settled(again, &error));
    g_autofree char *typed_again = sf_spec_text(again);
    REQUIRE(g_str_equal(typed, typed_again));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *input = fuzz_text(data, size);
    char *presets = input;
    const char *text = strsep(&presets, "\n");
    GError *error = NULL;
    g_autofree char *located = sf_config_locate("folder/config.json", text, &error);
    settled(located, &error);
    g_autofree char *merged = sf_spec_with_presets(text, presets, &error);
    if (settled(merged, &error))
        check_spec(merged);
    return 0;
}
