#include "measure/command/job.h"

#include "base/format.h"
#include "process/interrupt.h"

#include <string.h>
#include <sys/wait.h>

enum {
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
};

/* The prepare command or the measured one, on its way. */
typedef struct {
    SfSupervisor *supervisor;
    SfLaunch launch;
    bool shell; /* its statuses for a missing command are a fault of the input */
    double timeout_s;
    SfOutput *out; /* NULL to discard standard output */
    SfOutput *err;
    SfEnding ending;
} Run;

static GStrv fill_in_size(char *const *words, const char *size)
{
    g_autoptr(GStrvBuilder) filled = g_strv_builder_new();
    for (; *words; words++) {
        g_autoptr(GString) word = g_string_new(*words);
        g_string_replace(word, SF_SIZE_MARK, size, 0);
        g_strv_builder_add(filled, word->str);
    }
    return g_strv_builder_end(filled);
}

static GStrv environment_for(const char *size)
{
    GStrv environment = g_environ_setenv(g_get_environ(), "OMP_NUM_THREADS", size, TRUE);
    return g_environ_setenv(environment, "SCALEFIT_N", size, TRUE);
}

static bool judge_status(const Run *run, GError **error)
{
    int status = run->ending.status;
    if (WIFSTOPPED(status))
        return sf_fail_as(error, SF_ERROR_WORKLOAD,
                          "it stopped to use the terminal, as for a password");
    if (WIFSIGNALED(status))
        return sf_fail_as(error, SF_ERROR_WORKLOAD, "it was killed by signal %d (%s)",
                          WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    status = WEXITSTATUS(status);
    bool missing = run->shell && (status == SHELL_NOT_FOUND || status == SHELL_CANNOT_EXECUTE);
    return !status || sf_fail_as(error, missing ? SF_ERROR_INPUT : SF_ERROR_WORKLOAD,
                                 "it ended with exit status %d", status);
}

/* Fails unless it exits with status 0. What it left in the background still runs. */
static bool launch(Run *run, GError **error)
{
    SfLaunch launch = run->launch;
    launch.files = (const int[]){-1, run->out ? run->out->inlet : -1, run->err->inlet};
    launch.file_count = 3;
    launch.gently = true;
    sf_supervisor_start(run->supervisor, &launch);
    SfWatch watches[] = {sf_output_watch(run->err),
                         sf_output_watch(run->out ? run->out : run->err)};
    SfWait wait = sf_supervisor_wait(run->supervisor, watches, run->out ? 2 : 1, run->timeout_s,
                                     &run->ending, error);
    if (wait == SF_WAIT_LATE)
        return sf_fail_as(error, SF_ERROR_HANG,
                          "it timed out after %s: it hung, or needs a longer --timeout",
                          sf_duration(run->timeout_s).text);
    return wait == SF_WAIT_ENDED && judge_status(run, error);
}

/* Ends what the command left, and then has all of its output. */
static void finish(const Run *run)
{
    sf_supervisor_end_all(run->supervisor);
    if (run->out)
        sf_output_finish(run->out);
    sf_output_finish(run->err);
}

static bool fail_with_output(const Run *run, GError **error)
{
    if (run->out)
        sf_output_quote(run->out, "its output", *error);
    sf_output_quote(run->err, "its error output", *error);
    return false;
}

/* What it starts in the background, such as a server, lasts until the end of the run. */
static bool prepare(Run run, GError **error)
{
    if (launch(&run, error))
        return true;
    finish(&run);
    g_prefix_error(error, "--prepare: ");
    return fail_with_output(&run, error);
}

/* The dynamic loader only warns, and then runs the program without the library. */
static bool check_preloads(const Run *run, GError **error)
{
    const SfOutput *const streams[] = {run->err, run->out};
    for (size_t i = 0; i < G_N_ELEMENTS(streams) && streams[i]; i++)
        if (sf_output_holds(streams[i], "from LD_PRELOAD cannot be preloaded"))
            return sf_fail(error, "a library in LD_PRELOAD could not be loaded, so the command ran "
                                  "without it");
    return true;
}

static bool read_metric(SfJob *job, const Run *run, double *value, GError **error)
{
    bool is_time = job->external->metric_unit_s > 0;
    const SfOutput *source = run->out->match ? run->out : run->err;
    job->unit = source->unit;
    if (!source->match)
        return sf_fail(
            error, "--metric matched nothing%s",
            run->out->text->len || run->err->text->len ? "" : ", as the command printed nothing");
    return sf_output_number(source, value, error) &&
           sf_metric_check_sense(source->sense, job->external->metric_unit_s, error) &&
           (!is_time || *value > 0 || sf_fail(error, "--metric found a time of zero"));
}

static bool fill_trial(SfJob *job, const Run *run, int n, SfTrial *trial, GError **error)
{
    *trial = (SfTrial){.operations = job->weak ? n : 1,
                       .seconds = run->ending.wall_s,
                       .latency_ns = NAN,
                       .user_s = (float)run->ending.user_s,
                       .system_s = (float)run->ending.system_s};
    double unit_s = job->external->metric_unit_s;
    double value = 0;
    if (!run->out)
        return true;
    if (!read_metric(job, run, &value, error))
        return false;
    if (unit_s > 0)
        trial->seconds = value * unit_s;
    else
        trial->operations = value * run->ending.wall_s;
    return isfinite(trial->operations / trial->seconds) ||
           sf_fail(error, "--metric found %g, which is out of range", value);
}

static bool measure(SfJob *job, Run *run, int n, SfTrial *trial, GError **error)
{
    int resumptions = sf_resumptions();
    g_auto(SfSpan) span = {.before = sf_load_snapshot()};
    bool ran = launch(run, error);
    span.after = sf_load_snapshot();
    span.seconds = run->ending.wall_s;
    finish(run);
    if (!ran || !check_preloads(run, error) || !fill_trial(job, run, n, trial, error))
        return fail_with_output(run, error);
    /* While scalefit was stopped, the command may have had to wait for it to read. */
    if (sf_resumptions() != resumptions)
        trial->disturbance = SF_PREEMPTED;
    else if (run->launch.cpu_count)
        trial->disturbance = sf_load_judge(&job->lookout, &span, trial->user_s + trial->system_s,
                                           run->launch.cpus, run->launch.cpu_count);
    return true;
}

bool sf_job_run(SfJob *job, SfSupervisor *supervisor, int n, double timeout_s, SfTrial *trial,
                GError **error)
{
    const SfExternal *external = job->external;
    g_autofree char *size = g_strdup_printf("%d", n);
    g_auto(GStrv) environment = environment_for(size);
    Run run = {.supervisor = supervisor,
               .launch.environment = environment,
               .shell = external->shell,
               .timeout_s = timeout_s};

    g_auto(GStrv) preparation = external->prepare ? fill_in_size(external->prepare, size) : NULL;
    g_autoptr(SfOutput) remarks = preparation ? sf_output_new(NULL, error) : NULL;
    run.launch.argv = preparation;
    run.err = remarks;
    if (preparation && !(remarks && prepare(run, error)))
        return false;

    g_auto(GStrv) argv = fill_in_size(external->argv, size);
    g_autoptr(SfOutput) err = sf_output_new(external->metric, error);
    g_autoptr(SfOutput) out =
        err && external->metric ? sf_output_new(external->metric, error) : NULL;
    if (!err || (external->metric && !out)) {
        sf_supervisor_end_all(supervisor);
        return false;
    }
    run.launch.argv = argv;
    run.out = out;
    run.err = err;
    if (job->cpus) {
        run.launch.cpus = &g_array_index(job->cpus, int, 0);
        run.launch.cpu_count = MIN(n, (int)job->cpus->len);
    }
    return measure(job, &run, n, trial, error);
}
