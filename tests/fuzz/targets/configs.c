/* Configs of `run` and `compare`, and lessons, through the real commands as far as their plans. */
#include "cli/command.h"
#include "data/json.h"
#include "measure/workload/catalogue.h"
#include "measure/workload/params.h"
#include "measure/workload/runner.h"
#include "support.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void free_runner(SfRunner *runner)
{
    g_free(runner);
}

/* Replaces the real one, which would start a process, and compile any file that an input names. */
SfRunner *sf_workload_runner_new(G_GNUC_UNUSED SfHost *host, const char *spec,
                                 G_GNUC_UNUSED SfWorkloadSettings settings, SfSeries *series,
                                 GError **error)
{
    g_autoptr(SfSpec) parsed = sf_spec_parse(spec, error);
    const struct scalefit_workload *workload =
        parsed ? sf_find_workload(parsed->name, error) : NULL;
    g_autofree struct scalefit_value *values =
        workload ? sf_params_resolve(workload->params, parsed, 1, error) : NULL;
    if (!values)
        return NULL;
    g_autoptr(json_t) about = sf_params_describe(workload->params, values, NULL);
    json_object_update(series->params, json_object_get(about, "params"));
    sf_series_rename(series, parsed->name);
    series->timed_waits = workload->flags & SCALEFIT_WAITS;
    return g_memdup2(&(SfRunner){.free = free_runner}, sizeof(SfRunner));
}

/* A plan has no control, but the linker would bring in the real runner for it. */
SfRunner *sf_control_runner_new(G_GNUC_UNUSED SfHost *host, G_GNUC_UNUSED const SfRunner *model,
                                G_GNUC_UNUSED SfWorkloadSettings settings,
                                G_GNUC_UNUSED GError **error)
{
    abort();
}

static void plan(const char *command, int file)
{
    g_autofree char *line = g_strdup_printf(
        "scalefit %s /dev/fd/%d --plan --topology 'pack:2 core:2 pu:2'", command, file);
    g_auto(GStrv) words = NULL;
    int count = 0;
    REQUIRE(g_shell_parse_argv(line, &count, &words, NULL));
    REQUIRE(lseek(file, 0, SEEK_SET) == 0);
    SfExit status = sf_main(count, words);
    if (status > SF_EXIT_SIGNAL)
        _exit(status); /* the command took the Ctrl-C that was meant for libFuzzer */
    REQUIRE(status == SF_EXIT_SUCCESS || status == SF_EXIT_INPUT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    int file = memfd_create("config", 0);
    REQUIRE(write(file, text, size) == (ssize_t)size);
    if (strstr(text, "\"title\""))
        plan("demo", file);
    else if (strstr(text, "\"scenarios\""))
        plan("compare mutex mutex:lock=mcs --config", file);
    else
        plan("run --config", file);
    close(file);
    return 0;
}
