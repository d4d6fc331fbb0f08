#include "cli/settings.h"

#include "cli/config.h"
#include "process/interrupt.h"

const SfOption sf_setting_options[] = {
    {"threads", "SIZES",
     "Worker counts, such as 1,2,4 or 1..16, max or 2xmax (default: chosen from the topology)",
     't'},
    {"placement", "NAME",
     "compact (default: a core each, nearest first), spread, smt, or CPUs such as 0,2,4-7", 0},
    {"oversubscribe", NULL, "Allow more workers than CPUs", 0},
    {"timeout", "DURATION",
     "How long one trial may take before it is a hang (default 10s for a workload)", 0},
    {0},
};

const SfOption sf_sweep_options[] = {
    {"budget", "DURATION", "The most time to spend, such as 60s (default: 0.4s a size)", 0},
    {"precision", "FRACTION", "Stop once every speed-up is known this well (default 0.5%)", 0},
    {0},
};

const SfOption sf_seed_options[] = {
    {"seed", "NUMBER", "Repeat the random order of an earlier run", 0},
    {0},
};

const SfOption sf_weak_options[] = {
    {"weak", NULL, "Grow the parallel work with N, as Gustafson's law has it (fork-join workloads)",
     0},
    {0},
};

const SfOption sf_workload_keys[] = {
    {"workload", "WORKLOAD", "What to run", 0},
    {"name", "TEXT", "What to call the series", 0},
    {0},
};

const SfOption sf_plan_options[] = {
    {"plan", NULL, "Print the sizes, CPUs and expected duration, and measure nothing", 0},
    {"topology", "FILE", "Plan for an hwloc XML file, or for text such as 'pack:2 core:8 pu:2'", 0},
    {0},
};

const SfOption sf_output_options[] = {
    {"output", "FILE", "Where to save the result (default: a new file under results/)", 'o'},
    {0},
};

bool sf_read_settings(const SfArgs *args, SfSettings *settings, GError **error)
{
    *settings = (SfSettings){.threads = sf_arg(args, "threads"),
                             .placement = sf_arg(args, "placement"),
                             .threads_file = sf_arg_origin(args, "threads"),
                             .placement_file = sf_arg_origin(args, "placement"),
                             .oversubscribe = sf_flag(args, "oversubscribe"),
                             .unpinned = sf_flag(args, "no-pin"),
                             .weak = sf_flag(args, "weak"),
                             .explain = sf_flag(args, "explain")};
    return sf_arg_duration(args, "timeout", &settings->timeout_s, error);
}

SfSession *sf_open_session(const SfArgs *args, GError **error)
{
    const char *topology = sf_arg(args, "topology");
    if (topology && !sf_flag(args, "plan")) {
        (void)sf_fail(error, "--topology needs --plan: only this machine can be measured");
        return NULL;
    }
    sf_interrupt_catch();
    SfHost *host = sf_host_new(topology, "/", error);
    return host ? sf_session_new(host, sf_flag(args, "plan")) : NULL;
}

bool sf_add_entry(SfSession *session, const SfArgs *entry, const char *origin,
                  const SfSettings *settings, GError **error)
{
    const char *typed = sf_arg(entry, "workload");
    if (!typed)
        return sf_fail(error, "it lacks the key \"workload\"");
    g_autofree char *spec = sf_config_locate(origin, typed, error);
    if (!spec ||
        !sf_session_add(session, sf_make_workload, (const void *[]){spec}, 1, settings, error))
        return false;
    if (sf_arg(entry, "name"))
        sf_series_rename(sf_series_at(session->result, session->result->series->len - 1),
                         sf_arg(entry, "name"));
    return true;
}

bool sf_read_sweep(const SfArgs *args, double usual_budget_s, SfSweep *sweep, GError **error)
{
    uint64_t seed = g_random_int();
    *sweep = (SfSweep){.budget_s = usual_budget_s, .budget_is_firm = sf_arg(args, "budget")};
    if (!sf_arg_duration(args, "budget", &sweep->budget_s, error) ||
        !sf_arg_count(args, "seed", 0, UINT32_MAX, &seed, error))
        return false;
    sweep->seed = (uint32_t)seed;
    return true;
}
