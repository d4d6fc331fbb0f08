#include "cli/external.h"
#include "cli/measure.h"
#include "cli/present.h"

static const SfOption own_options[] = {
    {"weak", NULL, "The command's work grows with N, so a run counts N times", 0},
    {0},
};

static SfExit run(const SfArgs *args, GError **error)
{
    SfSettings settings;
    g_autoptr(SfExternal) external = sf_external_from_operands(args, error);
    if (!external || !sf_read_settings(args, &settings, error))
        return SF_EXIT_INPUT;
    g_autoptr(SfSession) session = sf_open_session(args, error);
    if (!session ||
        !sf_session_add(session, sf_make_external, (const void *[]){external}, 1, &settings,
                        error) ||
        !sf_check_command_cpus(session, error))
        return SF_EXIT_INPUT;
    return sf_run_session(session, args, "exec", error);
}

const SfCommand sf_exec_command = {
    .name = "exec",
    .usage = "[OPTION...] -- COMMAND [ARGUMENT...]",
    .summary = "Measure any command over a sweep of N, and fit it",
    .description =
        "Runs the command many times at each size, in random order, confined to N CPUs. {n} in its "
        "arguments becomes N, and OMP_NUM_THREADS and SCALEFIT_N are set to N. It is timed, unless "
        "--metric takes a figure from its output.\n"
        "A slow command gets at least 5 runs at each size, and about 10 if they fit in a minute. "
        "Without --timeout, the first run may take an hour, and later ones ten times the slowest "
        "so far, "
        "or two minutes if that is more.",
    .examples = "scalefit exec -- pigz -p {n} -c big.tar\n"
                "scalefit exec --metric 'per second: +([0-9.]+)' -- \\\n"
                "    sysbench cpu --threads={n} --time=1 run\n"
                "scalefit exec --no-pin --threads 1,2,4,8 -- mpirun -n {n} ./solver",
    .options = {sf_external_options, own_options, sf_setting_options, sf_sweep_options,
                sf_seed_options, sf_plan_options, sf_output_options, sf_present_options,
                sf_common_options},
    .run = run,
};
