#include "model/gate/differences.h"

#include "base/format.h"
#include "data/json.h"
#include "model/levels.h"
#include "model/rate.h"

#include <string.h>

static const double MOST_SET_ASIDE = 0.2;

static void compare_text(GString *out, const char *what, const char *base, const char *candidate)
{
    if (g_strcmp0(base, candidate) != 0)
        g_string_append_printf(out, "%s%s %s against %s", out->len ? ", " : "", what,
                               base ? base : "none", candidate ? candidate : "none");
}

static void compare_number(GString *out, const char *what, double base, double candidate)
{
    compare_text(out, what, isnan(base) ? NULL : sf_size(base).text,
                 isnan(candidate) ? NULL : sf_size(candidate).text);
}

static void compare_flag(GString *out, const char *what, bool base, bool candidate)
{
    compare_text(out, what, base ? "on" : "off", candidate ? "on" : "off");
}

static char *cause_from(const char *kind, const GString *details)
{
    return details->len ? g_strdup_printf("%s (%s)", kind, details->str) : NULL;
}

char *sf_machine_difference(const SfMachine *a, const SfMachine *b)
{
    g_autoptr(GString) out = g_string_new(NULL);
    compare_text(out, "CPU", a->brand, b->brand);
    compare_text(out, "vendor", a->vendor, b->vendor);
    compare_text(out, "architecture", a->architecture, b->architecture);
    compare_number(out, "family", a->family, b->family);
    compare_number(out, "model", a->model, b->model);
    compare_text(out, "hypervisor", a->hypervisor, b->hypervisor);
    compare_number(out, "packages", a->packages, b->packages);
    compare_number(out, "NUMA nodes", a->numa_nodes, b->numa_nodes);
    compare_number(out, "L3 groups", a->l3_groups, b->l3_groups);
    compare_number(out, "L3 bytes", a->l3_bytes, b->l3_bytes);
    compare_number(out, "cores", a->cores, b->cores);
    compare_number(out, "CPUs", a->cpus, b->cpus);
    compare_text(out, "governor", a->governor, b->governor);
    compare_number(out, "CPU quota", a->quota_cpus, b->quota_cpus);
    compare_text(out, "kernel", a->kernel, b->kernel);
    compare_text(out, "compiler", a->compiler, b->compiler);
    return cause_from("they are from different machines", out);
}

char *sf_result_difference(const SfResult *base, const SfResult *candidate)
{
    const SfMachine *a = base->machine;
    const SfMachine *b = candidate->machine;
    if (!a || !b)
        return g_strdup_printf("%s does not say what machine it is from", a ? "NEW" : "BASE");
    char *cause = sf_machine_difference(a, b);
    if (!cause && (base->interrupted || candidate->interrupted))
        return g_strdup_printf("%s was interrupted", base->interrupted ? "BASE" : "NEW");
    return cause;
}

static char *setting_text(const json_t *params, const char *key)
{
    const json_t *value = json_object_get(params, key);
    return value ? g_strchomp(sf_json_text(value)) : NULL;
}

char *sf_series_difference(const SfSeries *base, const SfSeries *candidate)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(json_t) settings = json_copy(base->params);
    json_object_update(settings, candidate->params);
    json_object_del(settings, "lock");
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach (settings, key, value) {
        g_autofree char *before = setting_text(base->params, key);
        g_autofree char *after = setting_text(candidate->params, key);
        compare_text(out, key, before, after);
    }
    compare_text(out, "workload version", base->version, candidate->version);
    compare_text(out, "unit", base->unit, candidate->unit);
    compare_text(out, "placement", base->placement, candidate->placement);
    compare_flag(out, "weak scaling", base->weak, candidate->weak);
    return cause_from("the settings differ", out);
}

static bool has_same_cpus(const GArray *base, const GArray *candidate)
{
    if (!base || !candidate)
        return base == candidate;
    return base->len == candidate->len &&
           memcmp(base->data, candidate->data, base->len * sizeof(int)) == 0;
}

char *sf_point_difference(const SfPoint *base, const SfPoint *candidate)
{
    const SfPoint *const sides[] = {base, candidate};
    for (int i = 0; i < 2; i++) {
        SfRate rate = sf_rate(sides[i], NULL);
        if (isnan(rate.error))
            return g_strdup_printf("%s has too few trials to show its own noise",
                                   i ? "NEW" : "BASE");
        if (rate.tainted || rate.set_aside > MOST_SET_ASIDE)
            return g_strdup_printf("%s was disturbed by other work", i ? "NEW" : "BASE");
    }
    if (!has_same_cpus(base->cpus, candidate->cpus))
        return g_strdup("the two ran on different CPUs");
    double before_ns = sf_point_probed_ns(base);
    double after_ns = sf_point_probed_ns(candidate);
    if (base->n > 1 && sf_levels_differ(base, candidate))
        return g_strdup_printf(
            "the machine was in another state (core-to-core latency %s against %s)",
            sf_nanoseconds(before_ns).text, sf_nanoseconds(after_ns).text);
    return NULL;
}
