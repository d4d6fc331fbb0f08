#include "run/exec/job.h"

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

/* Ends what the command left, and then has all of its output. */
static void finish(const SfLaunch *launch)
{
    sf_end_descendants();
    if (launch->out)
        sf_output_finish(launch->out);
    sf_output_finish(launch->err);
}

static bool fail_with_output(const SfLaunch *launch, GError **error)
{
    if (launch->out)
        sf_output_quote(launch->out, "its output", *error);
    sf_output_quote(launch->err, "its error output", *error);
    return false;
}

/* What it starts in the background, such as a server, lasts until the end of the run. */
static bool prepare(const SfLauncher *launcher, const SfLaunch *launch, GError **error)
{
    SfCost cost;
    if (sf_launch(launcher, launch, &cost, error))
        return true;
    finish(launch);
    g_prefix_error(error, "--prepare: ");
    return fail_with_output(launch, error);
}

static bool read_metric(SfJob *job, const SfLaunch *launch, double *value, GError **error)
{
    bool is_time = job->external->metric_unit_s > 0;
    const SfOutput *source = launch->out->match ? launch->out : launch->err;
    job->unit = source->unit;
    if (!source->match)
        return sf_fail(error, "--metric matched nothing%s",
                       launch->out->text->len || launch->err->text->len
                           ? ""
                           : ", as the command printed nothing");
    return sf_output_number(source, value, error) &&
           (!is_time || *value > 0 || sf_fail(error, "--metric found a time of zero"));
}

static bool fill_trial(SfJob *job, const SfLaunch *launch, int n, SfCost cost, SfTrial *trial,
                       GError **error)
{
    *trial = (SfTrial){.operations = job->weak ? n : 1,
                       .seconds = cost.wall_s,
                       .latency_ns = NAN,
                       .user_s = (float)cost.user_s,
                       .system_s = (float)cost.system_s};
    double unit_s = job->external->metric_unit_s;
    double value = 0;
    if (!launch->out)
        return true;
    if (!read_metric(job, launch, &value, error))
        return false;
    if (unit_s > 0)
        trial->seconds = value * unit_s;
    else
        trial->operations = value * cost.wall_s;
    return isfinite(trial->operations / trial->seconds) ||
           sf_fail(error, "--metric found %g, which is out of range", value);
}

static bool measure(SfJob *job, const SfLauncher *launcher, const SfLaunch *launch, int n,
                    SfTrial *trial, GError **error)
{
    SfCost cost = {0};
    g_auto(SfSpan) span = {.before = sf_load_snapshot()};
    bool ran = sf_launch(launcher, launch, &cost, error);
    span.after = sf_load_snapshot();
    span.seconds = cost.wall_s;
    finish(launch);
    if (!ran || !fill_trial(job, launch, n, cost, trial, error))
        return fail_with_output(launch, error);
    if (launch->cpu_count)
        trial->disturbance = sf_load_judge(&job->lookout, &span, cost.user_s + cost.system_s,
                                           launch->cpus, launch->cpu_count);
    return true;
}

bool sf_job_run(SfJob *job, const SfLauncher *launcher, int n, double timeout_s, SfTrial *trial,
                GError **error)
{
    const SfExternal *external = job->external;
    g_autofree char *size = g_strdup_printf("%d", n);
    g_auto(GStrv) environment = environment_for(size);
    SfLaunch launch = {
        .environment = environment, .shell = external->shell, .timeout_s = timeout_s};

    g_auto(GStrv) preparation = external->prepare ? fill_in_size(external->prepare, size) : NULL;
    g_autoptr(SfOutput) remarks = preparation ? sf_output_new(NULL, error) : NULL;
    launch.argv = preparation;
    launch.err = remarks;
    if (preparation && !(remarks && prepare(launcher, &launch, error)))
        return false;

    g_auto(GStrv) argv = fill_in_size(external->argv, size);
    g_autoptr(SfOutput) err = sf_output_new(external->metric, error);
    g_autoptr(SfOutput) out =
        err && external->metric ? sf_output_new(external->metric, error) : NULL;
    if (!err || (external->metric && !out)) {
        sf_end_descendants();
        return false;
    }
    launch.argv = argv;
    launch.out = out;
    launch.err = err;
    if (job->cpus) {
        launch.cpus = &g_array_index(job->cpus, int, 0);
        launch.cpu_count = MIN(n, (int)job->cpus->len);
    }
    return measure(job, launcher, &launch, n, trial, error);
}
