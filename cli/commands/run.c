#include "cli/config.h"
#include "cli/limits.h"
#include "cli/measure.h"
#include "cli/present.h"

static const char *const USUAL_WORKLOADS[] = {"shared-nothing", "serial", "mutex", "false-sharing"};

static const SfOption own_options[] = {
    {"config", "FILE", "Take workloads and options from a JSON file; the command line wins", 'c'},
    {0},
};

static const SfOption explain_options[] = {
    {"explain", NULL, "Also measure where the shortfall from linear goes, in windows of its own",
     0},
    {0},
};

static const SfConfigForm config_form = {
    .options = (const SfOption *const[]){sf_setting_options, sf_weak_options, explain_options,
                                         sf_sweep_options, sf_seed_options, sf_limit_options, NULL},
    .list = "workloads",
    .entry_options = (const SfOption *const[]){sf_workload_keys, sf_setting_options,
                                               sf_weak_options, explain_options, NULL},
};

static bool read_settings(const SfArgs *args, SfSettings *settings, GError **error)
{
    bool sound = sf_read_settings(args, settings, error);
    settings->control = true;
    return sound;
}

static bool add_workload(SfSession *session, const char *spec, const SfArgs *args, GError **error)
{
    SfSettings settings;
    return read_settings(args, &settings, error) &&
           sf_session_add(session, sf_make_workload, (const void *[]){spec}, 1, &settings, error);
}

static bool add_entry(SfSession *session, const SfArgs *entry, GError **error)
{
    SfSettings settings;
    return read_settings(entry, &settings, error) &&
           sf_add_entry(session, entry, sf_arg(entry, "config"), &settings, error);
}

static bool add_workloads(SfSession *session, const SfConfig *config, GError **error)
{
    const SfArgs *args = config->args;
    bool added = true;
    if (args->operands->len) {
        for (guint i = 0; added && i < args->operands->len; i++)
            added = add_workload(session, sf_operand(args, i), args, error);
    } else if (config->entries->len) {
        for (guint i = 0; added && i < config->entries->len; i++)
            added = add_entry(session, config->entries->pdata[i], error) ||
                    sf_blame_entry(sf_arg(args, "config"), "workloads", i, error);
    } else {
        for (size_t i = 0; added && i < G_N_ELEMENTS(USUAL_WORKLOADS); i++)
            added = add_workload(session, USUAL_WORKLOADS[i], args, error);
    }
    return added;
}

static SfExit run(const SfArgs *args, GError **error)
{
    g_autoptr(SfConfig) config = sf_config_load(args, &config_form, error);
    g_autoptr(SfSession) session = config ? sf_open_session(config->args, error) : NULL;
    if (!session || !add_workloads(session, config, error))
        return SF_EXIT_INPUT;
    return sf_run_session(session, config->args, "run", error);
}

const SfCommand sf_run_command = {
    .name = "run",
    .usage = "[WORKLOAD...] [OPTION...]",
    .summary = "Measure workloads on pinned threads over a sweep of N, and fit them",
    .description =
        "Measures throughput at each number of workers, saves every trial as JSON, fits Amdahl's "
        "law and the Universal Scalability Law, and prints the implied serial fraction at each "
        "size.\n"
        "A WORKLOAD is NAME[:key=value,...], where NAME is built in (see 'scalefit list') or the "
        "path of a plug-in: a .so file, or a .c or .cpp file to compile. The default is "
        "shared-nothing, serial, mutex and false-sharing.",
    .examples = "scalefit run serial:fraction=0.1 mutex:lock=mcs,hold=500ns\n"
                "scalefit run my-workload.c --threads 1..8 -o mine.json\n"
                "scalefit run --plan --topology 'pack:2 core:32 pu:2'",
    .options = {own_options, sf_setting_options, sf_weak_options, explain_options, sf_sweep_options,
                sf_seed_options, sf_limit_options, sf_plan_options, sf_output_options,
                sf_present_options, sf_common_options},
    .run = run,
};
