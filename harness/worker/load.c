#include "worker/load.h"

#include "bare/basics.h"

#include <dlfcn.h>
#include <string.h>

static const char WORKLOAD_SYMBOL[] = "scalefit_workload_plugin";
static const char LOCK_SYMBOL[] = "scalefit_lock_plugin";

/* Copies the descriptor, so that fields which the plug-in's headers lacked are zero. */
static bool copy_descriptor(const uint32_t *exported, void *copy, size_t size, SfFault *fault)
{
    uint32_t abi = exported[0];
    size_t exported_size = exported[1];
    if (abi != SCALEFIT_ABI)
        return sf_fault(fault, SF_FAULT_INPUT,
                        "it has plug-in ABI version %u and this scalefit has %d; rebuild it", abi,
                        SCALEFIT_ABI);
    if (exported_size > size)
        return sf_fault(fault, SF_FAULT_INPUT,
                        "it was built with the headers of a newer scalefit; rebuild it");
    memset(copy, 0, size);
    memcpy(copy, exported, exported_size);
    return true;
}

static bool take_lock(struct scalefit_lock *lock, const void *exported, SfFault *fault)
{
    if (!copy_descriptor(exported, lock, sizeof *lock, fault))
        return false;
    if (!lock->name || !lock->acquire || !lock->release)
        return sf_fault(fault, SF_FAULT_INPUT, "a lock needs .name, .acquire and .release");
    return !lock->acquire_read == !lock->release_read ||
           sf_fault(fault, SF_FAULT_INPUT,
                    "a lock needs both .acquire_read and .release_read, or neither");
}

static bool take_code(struct scalefit_workload *code, const void *exported, SfFault *fault)
{
    return copy_descriptor(exported, code, sizeof *code, fault) &&
           ((code->name && code->run) ||
            sf_fault(fault, SF_FAULT_INPUT, "a workload needs .name and .run"));
}

static const void *find_exported(const char *path, const char *symbol)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    return library ? dlsym(library, symbol) : NULL;
}

static const void *find_code(const char *name)
{
    for (size_t i = 0; sf_built_in_workloads[i]; i++)
        if (strcmp(sf_built_in_workloads[i]->name, name) == 0)
            return sf_built_in_workloads[i];
    return find_exported(name, WORKLOAD_SYMBOL);
}

static const void *find_lock(const char *name)
{
    for (size_t i = 0; sf_built_in_locks[i]; i++)
        if (strcmp(sf_built_in_locks[i]->name, name) == 0)
            return sf_built_in_locks[i];
    return find_exported(name, LOCK_SYMBOL);
}

bool sf_workload_describe(const char *name, bool lock_only, SfMessage *reply, SfFault *fault)
{
    const void *exported_code = lock_only ? NULL : find_code(name);
    const void *exported_lock = find_lock(name);
    struct scalefit_workload code = {0};
    struct scalefit_lock lock = {0};
    if (!exported_lock && lock_only)
        return sf_fault(fault, SF_FAULT_INPUT, "it lacks the symbol %s", LOCK_SYMBOL);
    if (!exported_code && !exported_lock)
        return sf_fault(fault, SF_FAULT_INPUT,
                        "it lacks the symbol %s or %s; end it with SCALEFIT_WORKLOAD(...) "
                        "or SCALEFIT_LOCK(...)",
                        WORKLOAD_SYMBOL, LOCK_SYMBOL);
    if (exported_code ? !take_code(&code, exported_code, fault)
                      : !take_lock(&lock, exported_lock, fault))
        return false;

    SfDescription about = {
        .is_lock = !exported_code, .has_readers = lock.acquire_read, .flags = code.flags};
    while (code.params && code.params[about.param_count].name)
        about.param_count++;
    sf_put(reply, &about, sizeof about);
    sf_put_text(reply, exported_code ? code.name : lock.name);
    sf_put_text(reply, code.version);
    sf_put_text(reply, code.unit);
    for (int i = 0; i < about.param_count; i++) {
        sf_put(reply, &code.params[i].type, sizeof code.params[i].type);
        sf_put_text(reply, code.params[i].name);
        sf_put_text(reply, code.params[i].preset);
    }
    return true;
}

bool sf_workload_load(SfWorkload *workload, SfMessage *request, SfFault *fault)
{
    SfSetting setting = *(const SfSetting *)sf_take(request, sizeof setting);
    *workload = (SfWorkload){
        .setting = setting,
        .places = sf_take(request, setting.place_count * sizeof(SfPlace)),
        .values = sf_pages_new((setting.param_count + 1) * sizeof(struct scalefit_value))};
    const void *code = find_code(sf_take_text(request));
    const char *lock_name = sf_take_text(request);
    const void *lock = lock_name ? find_lock(lock_name) : NULL;
    if (!code || (lock_name && !lock))
        return sf_fault(fault, SF_FAULT_INPUT, "its file has gone or changed since the run began");
    if (!take_code(&workload->code, code, fault) ||
        (lock && !take_lock(&workload->lock, lock, fault)))
        return false;
    for (int i = 0; i < setting.param_count; i++) {
        struct scalefit_value *value = &workload->values[i];
        *value = *(const struct scalefit_value *)sf_take(request, sizeof *value);
        value->text = sf_take_text(request);
        value->lock = workload->code.params[i].type == SCALEFIT_LOCK_NAME ? &workload->lock : NULL;
    }
    return true;
}

int sf_l3_sharers(const SfPlace *places, int count, const SfPlace *place)
{
    int sharers = 0;
    for (int i = 0; i < count; i++)
        sharers += places[i].l3 == place->l3;
    return sharers;
}

bool sf_workload_configure(const SfWorkload *workload, int count, struct scalefit_team *team,
                           SfFault *fault)
{
    const SfPlace *places = workload->places;
    *team = (struct scalefit_team){.count = count,
                                   .weak = workload->setting.weak,
                                   .params = workload->values,
                                   .shared_size = workload->code.shared_size,
                                   .local_size = workload->code.local_size,
                                   .work = 1,
                                   .l1_bytes = places->l1_bytes,
                                   .l2_bytes = places->l2_bytes,
                                   .l3_bytes = places->l3_bytes,
                                   .cpu_count = SF_MIN(count, workload->setting.place_count),
                                   .memory_bytes = workload->setting.memory_bytes};
    for (int i = 0; i < (int)team->cpu_count; i++)
        if (sf_l3_sharers(places, i, &places[i]) == 0)
            team->team_l3_bytes += places[i].l3_bytes;
    const char *complaint = workload->code.configure ? workload->code.configure(team) : NULL;
    return !complaint || sf_fault(fault, SF_FAULT_INPUT, "%s", complaint);
}
