#include "base/files.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "data/json.h"
#include "data/result_json.h"
#include "model/analyse.h"
#include "report/text.h"

static const size_t MOST_INPUT_BYTES = (size_t)256 << 20;

static const SfOption own_options[] = {
    {"loss", "NAME", "Fit to relative errors (default), or to absolute ones as R's usl does", 0},
    {0},
};

static SfResult *read_result(const char *path, GError **error)
{
    g_autoptr(GBytes) text = sf_read_input(path, MOST_INPUT_BYTES, error);
    g_autoptr(json_t) document =
        text ? sf_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), path, error)
             : NULL;
    return document ? sf_result_from_json(document, path, error) : NULL;
}

static SfExit fit(const SfArgs *args, GError **error)
{
    int loss = SF_LOSS_RELATIVE;
    if (args->operands->len != 1) {
        (void)sf_fail(error, "fit takes one file, or - for standard input");
        return SF_EXIT_INPUT;
    }
    if (!sf_arg_choice(args, "loss", (const char *const[]){"relative", "absolute", NULL}, &loss,
                       error))
        return SF_EXIT_INPUT;
    g_autoptr(SfResult) result = read_result(sf_operand(args, 0), error);
    if (!result)
        return SF_EXIT_INPUT;
    if (!isnan(result->estimated_s)) {
        (void)sf_fail(error, "%s is a plan, and holds no measurements", sf_operand(args, 0));
        return SF_EXIT_INPUT;
    }
    sf_result_analyse(result, &(SfAnalysisOptions){.loss = (SfLoss)loss});
    sf_print_and_free(sf_flag(args, "json") ? sf_result_to_text(result)
                                            : sf_text_result(result, sf_stream_style(stdout)));
    return SF_EXIT_SUCCESS;
}

const SfCommand sf_fit_command = {
    .name = "fit",
    .usage = "FILE|- [OPTION...]",
    .summary = "Analyse a saved result again",
    .description =
        "Works out every figure, fit and finding again from the trials in a result file.",
    .examples = "scalefit fit results/sample.json",
    .options = {own_options, sf_common_options},
    .run = fit,
};
