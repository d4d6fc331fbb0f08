#include "cli/config.h"
#include "cli/external.h"
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/measure.h"
#include "cli/present.h"
#include "jobs/scenarios.h"
#include "measure/gate.h"
#include "measure/schedule.h"
#include "measure/workload/catalogue.h"
#include "measure/workload/compiler.h"
#include "measure/workload/spec.h"
#include "model/analyse.h"
#include "model/gate/saved.h"
#include "report/text.h"

#include <elf.h>
#include <string.h>

static const double USUAL_THRESHOLD = 0.02;
static const double USUAL_BUDGET_S = 30;

static const SfOption scenario_options[] = {
    {"set", "KEYS", "Keys for both workloads, such as hold=1us,think=0", 0},
    {"threshold", "FRACTION", "The loss of throughput that counts as a regression (default 2%)", 0},
    {0},
};

static const SfOption gate_options[] = {
    {"budget", "DURATION", "The most time to spend on a verdict (default 30s)", 0},
    {"latency-threshold", "FRACTION", "Fail if NEW's p99 wait is this much longer than BASE's", 0},
    {0},
};

static const SfOption own_options[] = {
    {"exec", NULL, "BASE and NEW are commands, as for 'scalefit exec'", 0},
    {"config", "FILE", "Take scenarios and options from a JSON file; the command line wins", 'c'},
    {0},
};

static const SfOption entry_keys[] = {
    {"name", "TEXT", "What to call the scenario", 0},
    {0},
};

static const SfConfigForm config_form = {
    .options = (const SfOption *const[]){scenario_options, sf_setting_options, gate_options,
                                         sf_seed_options, sf_limit_options, NULL},
    .list = "scenarios",
    .entry_options =
        (const SfOption *const[]){scenario_options, entry_keys, sf_setting_options, NULL},
};

/* The verdict has tables of its own. */
static char *text_of_machine(const SfResult *result, SfStyle style)
{
    return result->machine ? sf_text_machine(result->machine, style) : g_strdup("");
}

static bool is_library(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file && g_mapped_file_get_length(file) >= SELFMAG &&
           memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0;
}

/* A missing or damaged file is taken for what its name says, so that the error fits it. */
static bool is_saved_result(const char *operand)
{
    g_autoptr(SfSpec) spec = sf_spec_parse(operand, NULL);
    const char *name = spec ? spec->name : operand;
    if (g_str_has_suffix(name, ".json") || g_str_has_suffix(name, ".partial") ||
        g_str_equal(name, "-"))
        return true;
    bool is_code = sf_find_lock(name, NULL) || sf_find_workload(name, NULL) || sf_is_source(name) ||
                   g_str_has_suffix(name, ".so") || is_library(name);
    return !is_code && g_file_test(name, G_FILE_TEST_EXISTS);
}

static bool refuse_options(const SfArgs *args, const SfOption *group, const char *why,
                           GError **error)
{
    for (const SfOption *option = group; option->name; option++)
        if (sf_arg(args, option->name))
            return sf_fail(error, "--%s %s", option->name, why);
    return true;
}

static bool refuse_measuring(const SfConfig *config, GError **error)
{
    const char *why = "is for measuring, and these are saved results";
    const SfOption *const groups[] = {sf_setting_options, gate_options, sf_seed_options,
                                      sf_plan_options};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (!refuse_options(config->args, groups[i], why, error))
            return false;
    if (config->entries->len)
        return sf_fail(error, "a scenario %s", why);
    return !sf_arg(config->args, "set") || sf_fail(error, "--set %s", why);
}

static SfExit compare_saved(const SfConfig *config, const SfLimits *limits, GError **error)
{
    const SfArgs *args = config->args;
    double threshold = USUAL_THRESHOLD;
    if (!refuse_measuring(config, error) || !sf_arg_fraction(args, "threshold", &threshold, error))
        return SF_EXIT_INPUT;
    g_autoptr(SfResult) base = sf_read_result(args, sf_operand(args, 0), error);
    g_autoptr(SfResult) candidate = base ? sf_read_result(args, sf_operand(args, 1), error) : NULL;
    g_autoptr(SfStore) store = NULL;
    if (!candidate || !sf_limits_apply(args, candidate, error) ||
        (sf_arg(args, "output") && !(store = sf_store_open(args, "compare", error))))
        return SF_EXIT_INPUT;
    g_autoptr(SfResult) both = sf_compare_saved(base, candidate, threshold, limits);
    both->command = g_strdup(args->command_line);
    return sf_deliver(both, text_of_machine, args, store, NULL, error);
}

static bool add_commands(SfSession *session, GPtrArray *commands, const SfArgs *args,
                         const SfSettings *settings, GError **error)
{
    if (sf_arg(args, "set"))
        return sf_fail(error, "--set gives keys to workloads; a command has none");
    const void *sides[2];
    for (guint side = 0; side < 2; side++) {
        SfExternal *command = sf_external_from_text(args, sf_operand(args, side), error);
        if (!command)
            return false;
        g_ptr_array_add(commands, command);
        sides[side] = command;
    }
    return sf_session_add(session, sf_make_external, sides, 2, settings, error) &&
           sf_check_command_cpus(session, error);
}

/* A live comparison. A plan or a checkpoint has no verdict, so that joins the result last. */
typedef struct {
    SfSession *session;
    GPtrArray *commands; /* SfExternal, which must outlive the sweep */
    SfComparison *comparison;
} Contest;

/* An `entry` is one of a config file's scenarios. */
static bool add_scenario(const Contest *contest, const SfArgs *args, bool entry, GError **error)
{
    SfScenarioPlan plan = {.base = sf_operand(args, 0),
                           .candidate = sf_operand(args, 1),
                           .presets = sf_arg(args, "set"),
                           .threshold = USUAL_THRESHOLD};
    if (entry)
        plan.name = sf_arg(args, "name") ? sf_arg(args, "name") : plan.presets;
    if (!sf_read_settings(args, &plan.settings, error) ||
        !sf_arg_fraction(args, "threshold", &plan.threshold, error))
        return false;
    if (!sf_flag(args, "exec"))
        return (entry ? sf_add_scenario : sf_add_usual_scenarios)(
            contest->session, contest->comparison, &plan, error);
    sf_comparison_add_scenario(contest->comparison, plan.name, plan.threshold);
    return add_commands(contest->session, contest->commands, args, &plan.settings, error);
}

static bool add_scenarios(const Contest *contest, const SfConfig *config, GError **error)
{
    for (guint i = 0; i < config->entries->len; i++) {
        const SfArgs *entry = config->entries->pdata[i];
        if (!add_scenario(contest, entry, true, error))
            return sf_blame_entry(sf_arg(entry, "config"), "scenarios", i, error);
    }
    return config->entries->len || add_scenario(contest, config->args, false, error);
}

static SfExit run_gate(Contest *contest, const SfArgs *args, const SfLimits *limits, GError **error)
{
    SfSession *session = contest->session;
    SfResult *result = session->result;
    SfExperiment *experiments = sf_experiment_at(session, 0);
    double usual_s = 2 * sf_usual_budget_s(experiments, session->experiments->len);
    SfSweep sweep;
    if (!sf_limits_apply(args, result, error) ||
        !sf_read_sweep(args, fmax(USUAL_BUDGET_S, usual_s), &sweep, error))
        return SF_EXIT_INPUT;
    if (session->planning) {
        sf_print_plan(session, args, sweep.budget_s);
        return SF_EXIT_SUCCESS;
    }
    g_autoptr(SfStore) store = sf_store_open(args, "compare", error);
    if (!store)
        return SF_EXIT_INPUT;

    g_autoptr(SfGate) gate = sf_gate_new(contest->comparison, experiments, limits);
    g_autoptr(GError) failure = NULL;
    sf_gate_attach(gate, &sweep);
    sf_measure(session, args, &sweep, store, &failure);
    /* Bad input is no verdict on either side. */
    if (g_error_matches(failure, SF_ERROR, SF_ERROR_INPUT) && !sf_result_has_points(result)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return SF_EXIT_INPUT;
    }
    result->comparison = g_steal_pointer(&contest->comparison);
    sf_result_analyse(result, NULL);
    sf_gate_conclude(gate, result->elapsed_s);
    return sf_deliver(result, text_of_machine, args, store, failure, error);
}

static SfExit compare_live(const SfConfig *config, const SfLimits *limits, GError **error)
{
    g_autoptr(GPtrArray) commands =
        g_ptr_array_new_with_free_func((GDestroyNotify)sf_external_free);
    g_autoptr(SfSession) session = sf_open_session(config->args, error);
    if (!session)
        return SF_EXIT_INPUT;
    Contest contest = {session, commands, sf_comparison_new()};
    SfExit status = add_scenarios(&contest, config, error)
                        ? run_gate(&contest, config->args, limits, error)
                        : SF_EXIT_INPUT;
    sf_comparison_free(contest.comparison);
    return status;
}

static SfExit compare(const SfArgs *given, GError **error)
{
    if (given->operands->len != 2) {
        (void)sf_fail(error, "compare takes BASE and NEW, but got %u operand%s",
                      given->operands->len, given->operands->len == 1 ? "" : "s");
        return SF_EXIT_INPUT;
    }
    SfLimits limits;
    g_autoptr(SfConfig) config = sf_config_load(given, &config_form, error);
    if (!config || !sf_read_limits(config->args, &limits, error) ||
        !sf_check_present(config->args, error))
        return SF_EXIT_INPUT;
    int saved = is_saved_result(sf_operand(given, 0)) + is_saved_result(sf_operand(given, 1));
    if (sf_flag(given, "exec"))
        saved = 0;
    else if (!refuse_options(given, sf_external_options, "needs --exec", error))
        return SF_EXIT_INPUT;
    if (saved == 2)
        return compare_saved(config, &limits, error);
    if (saved == 1) {
        (void)sf_fail(error, "compare takes two workloads or two result files, not one of each");
        return SF_EXIT_INPUT;
    }
    return compare_live(config, &limits, error);
}

const SfCommand sf_compare_command = {
    .name = "compare",
    .usage = "BASE NEW [OPTION...]\n--exec 'COMMAND A {n}' 'COMMAND B {n}' [OPTION...]\nBASE.json "
             "NEW.json [OPTION...]",
    .summary = "Say whether NEW is slower than BASE, with an exit status for CI",
    .description =
        "Measures two workloads or locks side by side until the verdict is clear. It is a "
        "regression (status 1) if NEW is confidently slower by more than the threshold at some "
        "size, a pass (0) if it confidently is not at any, and otherwise inconclusive (3). A "
        "crash, a hang or broken mutual exclusion is a failure (4).\n"
        "Locks that are given no keys are compared uncontended, contended and, if they have "
        "readers, "
        "read-mostly.\n"
        "Two saved results can be compared too, but only large changes show between separate runs.",
    .examples = "scalefit compare old.c new.c\n"
                "scalefit compare ticket mcs --set hold=500ns,think=0\n"
                "scalefit compare old.c new.c --config configs/lock-gate.json --junit gate.xml",
    .options = {own_options, scenario_options, sf_setting_options, gate_options, sf_seed_options,
                sf_limit_options, sf_external_options, sf_plan_options, sf_output_options,
                sf_present_options, sf_common_options},
    .run = compare,
};
