#include "measure/workload/code.h"

#include "measure/workload/catalogue.h"
#include "measure/workload/params.h"

/* A name from the spec, and how the worker knows it. */
typedef struct {
    const char *typed;
    const char *source;
    SfPlugin *plugin;
} Source;

static bool locate(Source *source, SfLink *link, GError **error)
{
    source->source = source->typed;
    if (!source->typed || !sf_is_plugin_path(source->typed))
        return true;
    source->plugin = sf_host_plugin(link->host, source->typed, error);
    if (source->plugin)
        source->source = sf_loading_add(link->loading, &source->plugin->library);
    return source->plugin != NULL;
}

static const char *keep_text(SfCode *code, SfMessage *answer)
{
    const char *text = sf_take_text(answer);
    return text ? g_string_chunk_insert(code->texts, text) : NULL;
}

static void take_workload(SfCode *code, const SfDescription *about, SfMessage *answer)
{
    code->flags = about->flags;
    code->name = keep_text(code, answer);
    code->version = keep_text(code, answer);
    code->unit = keep_text(code, answer);
    for (int i = 0; i < about->param_count; i++) {
        struct scalefit_param param = {0};
        param.type = *(const enum scalefit_type *)sf_take(answer, sizeof param.type);
        param.name = keep_text(code, answer);
        param.preset = keep_text(code, answer);
        g_array_append_val(code->params, param);
    }
}

static bool describe(SfCode *code, SfLink *link, SfRequestKind kind, Source source,
                     double timeout_s, GError **error)
{
    sf_put_text(sf_link_begin(link, (SfRequest){.kind = kind}), source.source);
    if (!sf_link_ask(link, timeout_s, error))
        return false;
    const SfDescription *about = sf_take(&link->message, sizeof *about);
    if (about->is_lock) {
        code->lock_name = keep_text(code, &link->message);
        code->lock_source = source.source;
        code->lock_plugin = source.plugin;
        code->has_readers = about->has_readers;
    } else {
        take_workload(code, about, &link->message);
        code->source = source.source;
    }
    return true;
}

static bool describe_named(SfCode *code, SfLink *link, Source named, double timeout_s,
                           GError **error)
{
    if (!describe(code, link, SF_REQUEST_DESCRIBE, named, timeout_s, error))
        return false;
    if (!code->lock_name)
        return true;
    if (sf_spec_get(code->spec, "lock"))
        return sf_fail(error, "it is a lock itself, so it takes no lock=");
    bool described =
        describe(code, link, SF_REQUEST_DESCRIBE, (Source){.source = "mutex"}, timeout_s, error);
    code->name = code->lock_name;
    return described;
}

static bool describe_lock(SfCode *code, SfLink *link, Source lock, double timeout_s, GError **error)
{
    for (guint i = 0; i < code->params->len && !code->lock_name; i++) {
        if (sf_code_params(code)[i].type != SCALEFIT_LOCK_NAME)
            continue;
        if (!lock.plugin)
            lock.source = code->values[i].text;
        if (!lock.plugin && !sf_find_lock(lock.source, error))
            return false;
        if (!describe(code, link, SF_REQUEST_DESCRIBE_LOCK, lock, timeout_s, error)) {
            g_prefix_error(error, "%s: ", code->values[i].text);
            return false;
        }
    }
    /* Whatever the workload round it, nothing is known of someone else's lock. */
    if (code->lock_plugin)
        code->flags &= ~(uint32_t)SCALEFIT_STEADY;
    return true;
}

static bool resolve_values(SfCode *code, const SfHost *host, GError **error)
{
    /* A plan for another machine cannot calibrate, and needs only that the work is not zero. */
    double steps_per_ns = host->steps_per_ns > 0 ? host->steps_per_ns : 1;
    code->values = sf_params_resolve(sf_code_params(code), code->spec, steps_per_ns, error);
    return code->values != NULL;
}

SfCode *sf_code_new(const char *spec, SfLink *link, double timeout_s, GError **error)
{
    g_autoptr(SfCode) code = g_new(SfCode, 1);
    *code = (SfCode){.spec = sf_spec_parse(spec, error),
                     .texts = g_string_chunk_new(0),
                     .params = g_array_sized_new(TRUE, TRUE, sizeof(struct scalefit_param), 1)};
    if (!code->spec)
        return NULL;
    Source named = {.typed = code->spec->name};
    Source lock = {.typed = sf_spec_get(code->spec, "lock")};
    if (!locate(&named, link, error) || !locate(&lock, link, error) ||
        !(named.plugin || sf_find_lock(named.typed, NULL) ||
          sf_find_workload(named.typed, error)) ||
        !sf_link_start(link, error))
        return NULL;
    if (describe_named(code, link, named, timeout_s, error) &&
        resolve_values(code, link->host, error) &&
        describe_lock(code, link, lock, timeout_s, error))
        return g_steal_pointer(&code);
    g_prefix_error(error, "%s: ", named.typed);
    return NULL;
}

void sf_code_free(SfCode *code)
{
    g_clear_pointer(&code->spec, sf_spec_free);
    g_string_chunk_free(code->texts);
    g_array_unref(code->params);
    g_free(code->values);
    g_free(code);
}

void sf_code_put(const SfCode *code, SfMessage *message)
{
    sf_put_text(message, code->source);
    sf_put_text(message, code->lock_source);
    for (guint i = 0; i < code->params->len; i++) {
        sf_put(message, &code->values[i], sizeof code->values[i]);
        sf_put_text(message, code->values[i].text);
    }
}
