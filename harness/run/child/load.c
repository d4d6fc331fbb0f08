#include "run/child/load.h"

#include "data/json.h"
#include "run/child/params.h"

#include <dlfcn.h>
#include <string.h>

static const char WORKLOAD_SYMBOL[] = "scalefit_workload_plugin";
static const char LOCK_SYMBOL[] = "scalefit_lock_plugin";

/* Copies the descriptor, so that fields which the plug-in's headers lacked are zero. */
static bool copy_descriptor(const uint32_t *exported, void *copy, size_t size, GError **error)
{
    uint32_t abi = exported[0];
    size_t exported_size = exported[1];
    if (abi != SCALEFIT_ABI)
        return sf_fail(error, "it has plug-in ABI version %u and this scalefit has %d; rebuild it",
                       abi, SCALEFIT_ABI);
    if (exported_size > size)
        return sf_fail(error, "it was built with the headers of a newer scalefit; rebuild it");
    memset(copy, 0, size);
    memcpy(copy, exported, exported_size);
    return true;
}

static bool take_lock(SfWorkload *workload, const void *exported, GError **error)
{
    struct scalefit_lock *lock = &workload->lock;
    if (!copy_descriptor(exported, lock, sizeof *lock, error))
        return false;
    if (!lock->name || !lock->acquire || !lock->release)
        return sf_fail(error, "a lock needs .name, .acquire and .release");
    if (!lock->acquire_read != !lock->release_read)
        return sf_fail(error, "a lock needs both .acquire_read and .release_read, or neither");
    return true;
}

static void *open_library(const SfPlugin *plugin, GError **error)
{
    void *library = dlopen(plugin->library, RTLD_NOW);
    if (!library) {
        const char *cause = dlerror();
        if (g_str_has_prefix(cause, plugin->library))
            cause += strlen(plugin->library) + strlen(": ");
        (void)sf_fail(error, "cannot load it: %s", cause);
    }
    return library;
}

static bool load_plugin(SfWorkload *workload, const SfPlugin *plugin, GError **error)
{
    void *library = open_library(plugin, error);
    if (!library)
        return false;
    const void *code = dlsym(library, WORKLOAD_SYMBOL);
    const void *lock = dlsym(library, LOCK_SYMBOL);
    if (code)
        return copy_descriptor(code, &workload->code, sizeof workload->code, error) &&
               ((workload->code.name && workload->code.run) ||
                sf_fail(error, "a workload needs .name and .run"));
    if (!lock)
        return sf_fail(error,
                       "it lacks the symbol %s or %s; end it with SCALEFIT_WORKLOAD(...) "
                       "or SCALEFIT_LOCK(...)",
                       WORKLOAD_SYMBOL, LOCK_SYMBOL);
    return take_lock(workload, lock, error);
}

static bool load_code(SfWorkload *workload, const SfWorkloadSource *source, GError **error)
{
    if (source->plugin && !load_plugin(workload, source->plugin, error))
        return false;
    if (!source->plugin && sf_find_lock(source->spec->name, NULL))
        workload->lock = *sf_find_lock(source->spec->name, NULL);
    if (!workload->code.run)
        workload->code =
            *sf_find_workload(workload->lock.name ? "mutex" : source->spec->name, NULL);
    workload->name = workload->lock.name ? workload->lock.name : workload->code.name;
    if (workload->lock.name && sf_spec_get(source->spec, "lock"))
        return sf_fail(error, "it is a lock itself, so it takes no lock=");
    if (source->weak && !(workload->code.flags & SCALEFIT_WEAK))
        return sf_fail(error, "--weak needs a workload whose operations can grow with N");
    return true;
}

static bool load_lock(SfWorkload *workload, const SfWorkloadSource *source, const char *name,
                      GError **error)
{
    if (!source->lock_plugin) {
        const struct scalefit_lock *lock = sf_find_lock(name, error);
        return lock && take_lock(workload, lock, error);
    }
    void *library = open_library(source->lock_plugin, error);
    const void *lock = library ? dlsym(library, LOCK_SYMBOL) : NULL;
    if (library && !lock)
        (void)sf_fail(error, "it lacks the symbol %s", LOCK_SYMBOL);
    if (lock && take_lock(workload, lock, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

bool sf_workload_load(SfWorkload *workload, const SfWorkloadSource *source, GError **error)
{
    *workload = (SfWorkload){.memory_bytes = source->memory_bytes, .weak = source->weak};
    if (!load_code(workload, source, error))
        return false;
    const struct scalefit_param *params = workload->code.params;
    workload->values = sf_params_resolve(params, source->spec, source->steps_per_ns, error);
    if (!workload->values)
        return false;
    for (size_t i = 0; params && params[i].name; i++) {
        if (params[i].type != SCALEFIT_LOCK_NAME)
            continue;
        if (!workload->lock.name && !load_lock(workload, source, workload->values[i].text, error))
            return false;
        workload->values[i].lock = &workload->lock;
        if (source->lock_plugin || (source->plugin && workload->name == workload->lock.name))
            workload->code.flags &= ~(uint32_t)SCALEFIT_STEADY;
    }
    return true;
}

static void describe_caches(const SfThreads *threads, struct scalefit_team *team)
{
    const SfCpu *first = sf_threads_cpu(threads, 0);
    team->l1_bytes = (size_t)first->l1_bytes;
    team->l2_bytes = (size_t)first->l2_bytes;
    team->l3_bytes = (size_t)first->l3_bytes;
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < (int)team->count; i++) {
        const SfCpu *cpu = sf_threads_cpu(threads, i);
        if (g_hash_table_add(groups, GINT_TO_POINTER(cpu->l3)))
            team->team_l3_bytes += (size_t)cpu->l3_bytes;
    }
}

bool sf_workload_configure(const SfWorkload *workload, const SfThreads *threads, int count,
                           struct scalefit_team *team, GError **error)
{
    *team = (struct scalefit_team){.count = count,
                                   .weak = workload->weak,
                                   .params = workload->values,
                                   .shared_size = workload->code.shared_size,
                                   .local_size = workload->code.local_size,
                                   .work = 1,
                                   .memory_bytes = (size_t)workload->memory_bytes,
                                   .cpu_count = sf_threads_cpu_count(threads, count)};
    describe_caches(threads, team);
    const char *complaint = workload->code.configure ? workload->code.configure(team) : NULL;
    return !complaint || sf_fail(error, "%s", complaint);
}

json_t *sf_workload_describe(const SfWorkload *workload)
{
    const struct scalefit_workload *code = &workload->code;
    json_t *description = sf_params_describe(code->params, workload->values);
    json_object_set_new(description, "name", sf_json_string(workload->name));
    json_object_set_new(description, "version", sf_json_string(code->version));
    json_object_set_new(description, "unit", sf_json_string(code->unit ? code->unit : "ops"));
    json_object_set_new(description, "flags", json_integer(code->flags));
    return description;
}
