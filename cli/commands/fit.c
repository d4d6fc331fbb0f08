#include "base/parse.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/present.h"
#include "import/target.h"
#include "model/analyse.h"

enum {
    MOST_PREDICTIONS = 1000
};

static const double MOST_SIZE = 1e12;

static const SfOption own_options[] = {
    {"predict", "SIZES", "Predict throughput and response time at these sizes, such as 64,128", 0},
    {"target", "GOAL", "Find the size that gives this throughput (5000, 30k/min) or job time (90s)",
     0},
    {"efficiency", "SHARE", "Find the largest size that keeps this efficiency, such as 80%", 0},
    {"think", "TIME", "Take this pause between a worker's requests off the response times", 0},
    {"loss", "relative|absolute",
     "Fit to relative errors (default), or to absolute ones as R's usl does", 0},
    {0},
};

static bool parse_sizes(const char *text, GArray *sizes, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, ",", MOST_PREDICTIONS + 1);
    guint count = g_strv_length(items);
    if (count == 0 || count > MOST_PREDICTIONS)
        return sf_fail(error, "give 1 to %d sizes, such as 64,128", MOST_PREDICTIONS);
    for (guint i = 0; i < count; i++) {
        double n;
        if (!sf_parse_number(items[i], &n, error))
            return false;
        if (n < 1 / MOST_SIZE || n > MOST_SIZE)
            return sf_fail(error, "a size must be from %g to %g, not %g", 1 / MOST_SIZE, MOST_SIZE,
                           n);
        g_array_append_val(sizes, n);
    }
    return true;
}

static bool read_options(const SfArgs *args, SfAnalysisOptions *options, GArray *sizes,
                         GError **error)
{
    int loss = SF_LOSS_RELATIVE;
    if (!sf_arg_choice(args, "loss", (const char *const[]){"relative", "absolute", NULL}, &loss,
                       error) ||
        !sf_arg_fraction(args, "efficiency", &options->least_efficiency, error) ||
        !sf_arg_duration(args, "think", &options->think_s, error))
        return false;
    options->loss = (SfLoss)loss;
    options->predict = sizes;
    if (sf_arg(args, "predict") && !parse_sizes(sf_arg(args, "predict"), sizes, error))
        return sf_blame_option(args, "predict", error);
    if (sf_arg(args, "target") && !sf_check_target(sf_arg(args, "target"), error))
        return sf_blame_option(args, "target", error);
    if (sf_arg(args, "efficiency") && options->least_efficiency == 0)
        return sf_fail(error, "--efficiency: give a share above 0, such as 80%%");
    if (options->think_s > 0 && sizes->len == 0)
        return sf_fail(error, "--think changes the response times of --predict; give that too");
    return true;
}

static SfExit fit(const SfArgs *args, GError **error)
{
    if (args->operands->len != 1) {
        (void)sf_fail(error, "fit takes one file, or - for standard input");
        return SF_EXIT_INPUT;
    }
    SfAnalysisOptions options = {0};
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
    if (!read_options(args, &options, sizes, error) || !sf_check_present(args, error))
        return SF_EXIT_INPUT;
    g_autoptr(SfResult) result = sf_read_result(args, sf_operand(args, 0), error);
    if (!result)
        return SF_EXIT_INPUT;
    if (sf_arg(args, "target") &&
        !sf_parse_target(sf_arg(args, "target"), result, &options.target, error)) {
        (void)sf_blame_option(args, "target", error);
        return SF_EXIT_INPUT;
    }
    sf_result_analyse(result, &options);
    return sf_present(result, args, error) ? SF_EXIT_SUCCESS : SF_EXIT_INPUT;
}

const SfCommand sf_fit_command = {
    .name = "fit",
    .usage = "FILE|- [OPTION...]",
    .summary = "Analyse a table, another tool's output or a saved result",
    .description =
        "Says where scaling stops and why, fits the laws that hold, and predicts other sizes.",
    .examples = "scalefit fit results/sample.json\n"
                "scalefit fit load-test.csv --predict 64,128 --target 5000 --efficiency 70%\n"
                "scalefit fit runs.csv --n nodes --time seconds --weak",
    .options = {sf_input_options, own_options, sf_present_options, sf_common_options},
    .run = fit,
};
