#include "measure/workload/catalogue.h"

#include "base/names.h"

static int find(const char *kind, const char *name, GPtrArray *names, GError **error)
{
    g_ptr_array_add(names, NULL);
    return sf_name_index(kind, name, (const char *const *)names->pdata, error);
}

const struct scalefit_workload *sf_find_workload(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; sf_built_in_workloads[i]; i++)
        g_ptr_array_add(names, (char *)sf_built_in_workloads[i]->name);
    int index = find("workload", name, names, error);
    return index < 0 ? NULL : sf_built_in_workloads[index];
}

const struct scalefit_lock *sf_find_lock(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; sf_built_in_locks[i]; i++)
        g_ptr_array_add(names, (char *)sf_built_in_locks[i]->name);
    int index = find("lock", name, names, error);
    return index < 0 ? NULL : sf_built_in_locks[index];
}
