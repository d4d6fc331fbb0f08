#include "cli/examine.h"

#include "bare/clock.h"
#include "jobs/survey/pairs.h"
#include "jobs/survey/stages.h"
#include "machine/distortions.h"
#include "machine/limits.h"
#include "model/analyse.h"
#include "process/interrupt.h"

/* Long enough for the kernel's ticks to show other load. */
static const gulong LOAD_SAMPLE_US = 150000;
/* Of the time that is left, for the trial under way, the analysis and the saving. */
static const double CLOSING_SHARE = 0.02;

/* The number of CPUs that other work keeps busy. */
static double sample_load(const SfTopology *topology)
{
    double start_s = sf_now_s();
    double before_s = sf_busy_s(topology, "/");
    g_usleep(LOAD_SAMPLE_US);
    return (sf_busy_s(topology, "/") - before_s) / (sf_now_s() - start_s);
}

void sf_examine_machine(SfSession *session)
{
    const SfTopology *topology = session->host->topology;
    SfMachine *machine = session->host->machine;
    if (!session->planning && !(machine->quota_cpus < 2))
        machine->latencies = sf_choose_pairs(topology);
    if (sf_topology_is_this_machine(topology))
        machine->id = sf_machine_id("/");
    sf_find_distortions(machine, topology, "/", session->planning ? 0 : sample_load(topology));
}

void sf_carry_out_survey(SfSession *session, SfTextOf text_of, const SfArgs *args, SfStore *store,
                         double end_s, GError **error)
{
    SfSweep sweep;
    if (!sf_read_sweep(args, 0, &sweep, error))
        return;
    sweep.budget_s = (end_s - sf_now_s()) * (1 - CLOSING_SHARE);
    g_autoptr(GError) failure = NULL;
    sf_measure_by(sf_survey_measure, session, args, &sweep, store, &failure);

    if (!failure && !sf_result_has_content(session->result) && !sf_interrupt_signal())
        (void)sf_fail(&failure,
                      "the time ran out before anything was measured; is the machine busy?");
    sf_result_analyse(session->result, NULL);
    sf_deliver(session->result, text_of, args, store, failure, error);
}
