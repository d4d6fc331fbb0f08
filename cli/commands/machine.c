#include "bare/clock.h"
#include "cli/examine.h"
#include "jobs/survey/plan.h"
#include "process/interrupt.h"
#include "report/text_survey.h"

static const double STRIDE_SWEEP_S = 1.5;
static const double VISITS_OF_A_PAIR_S = 0.005;

static const SfOption own_options[] = {
    {"topology", "FILE",
     "Describe an hwloc XML file, or text such as 'pack:2 core:8 pu:2'; measure nothing", 0},
    {"output", "FILE", "Also save the result, for 'scalefit report'", 'o'},
    {0},
};

static void measure(SfSession *session, const SfArgs *args, GError **error)
{
    bool saving = sf_arg(args, "output");
    g_autoptr(SfStore) store = saving ? sf_store_open(args, "machine", error) : NULL;
    if (saving && !store)
        return;
    sf_examine_machine(session);
    if (session->planning) {
        sf_deliver(session->result, sf_text_examination, args, store, NULL, error);
        return;
    }
    if (!sf_plan_strides(session, sf_make_workload, error))
        return;
    const SfLatencies *latencies = session->host->machine->latencies;
    double length_s = STRIDE_SWEEP_S + (latencies ? latencies->pairs->len * VISITS_OF_A_PAIR_S : 0);
    sf_carry_out_survey(session, sf_text_examination, args, store, sf_now_s() + length_s, error);
}

static SfExit machine(const SfArgs *args, GError **error)
{
    if (args->operands->len) {
        (void)sf_fail(error, "machine takes no operand such as '%s'; a topology follows --topology",
                      sf_operand(args, 0));
        return SF_EXIT_INPUT;
    }
    if (!sf_check_present(args, error))
        return SF_EXIT_INPUT;
    sf_interrupt_catch();
    const char *topology = sf_arg(args, "topology");
    SfHost *host = sf_host_new(topology, "/", error);
    if (!host)
        return SF_EXIT_INPUT;
    g_autoptr(SfSession) session = sf_session_new(host, topology != NULL);
    measure(session, args, error);
    return SF_EXIT_SUCCESS;
}

const SfCommand sf_machine_command = {
    .name = "machine",
    .usage = "[OPTION...]",
    .summary = "Describe this machine, and what will distort measurements on it",
    .description =
        "Prints the processor, topology and caches, and each thing that will distort a measurement "
        "with its remedy. In a few seconds it measures the core-to-core latency, and the distance "
        "at which false sharing ends.",
    .examples = "scalefit machine\n"
                "scalefit machine --topology server.xml",
    .options = {own_options, sf_present_options, sf_common_options},
    .run = machine,
};
