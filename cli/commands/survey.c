#include "bare/clock.h"
#include "cli/examine.h"
#include "cli/input.h"
#include "cli/terminal.h"
#include "jobs/survey/plan.h"
#include "jobs/survey/resume.h"
#include "report/text_survey.h"

/* Of its budget, the least that an interrupted survey is given to finish in. */
static const double LEAST_SHARE_LEFT = 0.1;

static const SfOption own_options[] = {
    {"budget", "DURATION", "The time to spend, such as 90s (default: by the machine, under 5m)", 0},
    {"resume", "FILE", "Go on from a saved survey, for the rest of its budget or for --budget", 0},
    {0},
};

/* Sets `*budget_s` to what is left of the saved survey's, unless it is given. */
static SfResult *read_earlier(const SfArgs *args, double *budget_s, GError **error)
{
    const char *path = sf_arg(args, "resume");
    g_autoptr(SfResult) earlier = sf_read_result(args, path, error);
    if (!earlier)
        return NULL;
    double whole_s = earlier->survey ? earlier->survey->budget_s : NAN;
    if (!(whole_s > 0))
        (void)sf_fail(error, "cannot resume %s: it is not a survey", path);
    else if (*budget_s == 0 && !earlier->interrupted)
        (void)sf_fail(error, "%s is complete; add --budget to measure for longer", path);
    else if (*budget_s == 0)
        *budget_s = fmax(whole_s - earlier->elapsed_s, LEAST_SHARE_LEFT * whole_s);
    return whole_s > 0 && *budget_s > 0 ? g_steal_pointer(&earlier) : NULL;
}

/* Sets `*budget_s` to the time for this sitting. */
static bool prepare(SfSession *session, const SfArgs *args, double *budget_s, GError **error)
{
    if (!sf_arg_duration(args, "budget", budget_s, error))
        return false;
    const char *path = sf_arg(args, "resume");
    g_autoptr(SfResult) earlier = path ? read_earlier(args, budget_s, error) : NULL;
    if (path && !earlier)
        return false;
    double whole_s =
        earlier ? fmax(earlier->survey->budget_s, earlier->elapsed_s + *budget_s) : *budget_s;
    if (!sf_plan_survey(session, sf_make_workload, whole_s, error))
        return false;
    sf_examine_machine(session);
    if (!earlier) {
        *budget_s = session->result->survey->budget_s;
        return true;
    }
    if (sf_resume_survey(session, earlier, error))
        return true;
    g_prefix_error(error, "cannot resume %s: ", path);
    return false;
}

static bool check_usage(const SfArgs *args, GError **error)
{
    if (args->operands->len)
        return sf_fail(error,
                       "survey takes no operand such as '%s'; 'scalefit run' measures one workload",
                       sf_operand(args, 0));
    if (sf_arg(args, "resume") && sf_flag(args, "plan"))
        return sf_fail(error, "--plan and --resume cannot be used together");
    return sf_check_present(args, error);
}

static SfExit survey(const SfArgs *args, GError **error)
{
    double start_s = sf_now_s();
    double budget_s = 0;
    g_autoptr(SfSession) session = check_usage(args, error) ? sf_open_session(args, error) : NULL;
    if (!session || !prepare(session, args, &budget_s, error))
        return SF_EXIT_INPUT;
    if (session->planning) {
        sf_print_plan(session, args, budget_s);
        return SF_EXIT_SUCCESS;
    }
    g_autoptr(SfStore) store = sf_store_open(args, "survey", error);
    if (store)
        sf_carry_out_survey(session, sf_text_survey, args, store, start_s + budget_s, error);
    return SF_EXIT_SUCCESS;
}

const SfCommand sf_survey_command = {
    .name = "survey",
    .usage = "[OPTION...]",
    .summary = "Characterise this machine within a time budget",
    .description =
        "Measures compute, memory bandwidth, a shared atomic, false sharing and eight locks, "
        "compact and spread, and adds sizes where the curves bend. Ends with a one-screen summary: "
        "what SMT adds, what crossing an L3 group or a package costs, how many cores saturate "
        "memory, and the best N and lock under contention.\n"
        "Ctrl-C saves what was measured, and --resume goes on from it. 'scalefit fit' and "
        "'scalefit report' show every curve of the saved file.",
    .examples = "scalefit survey -o server.json\n"
                "scalefit survey --resume server.json -o server.json\n"
                "scalefit survey --plan --topology 'pack:2 l3:8 core:8 pu:2'",
    .options = {own_options, sf_seed_options, sf_plan_options, sf_output_options,
                sf_present_options, sf_common_options},
    .run = survey,
};
