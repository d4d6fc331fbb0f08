#include "cli/command.h"
#include "cli/input.h"
#include "cli/present.h"
#include "model/analyse.h"

static const SfOption own_options[] = {
    {"loss", "NAME", "Fit to relative errors (default), or to absolute ones as R's usl does", 0},
    {0},
};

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
    g_autoptr(SfResult) result =
        sf_check_present(args, error) ? sf_read_result(args, sf_operand(args, 0), error) : NULL;
    if (!result)
        return SF_EXIT_INPUT;
    sf_result_analyse(result, &(SfAnalysisOptions){.loss = (SfLoss)loss});
    return sf_present(result, args, error) ? SF_EXIT_SUCCESS : SF_EXIT_INPUT;
}

const SfCommand sf_fit_command = {
    .name = "fit",
    .usage = "FILE|- [OPTION...]",
    .summary = "Analyse a saved result again",
    .description =
        "Works out every figure, fit and finding again from the trials in a result file.",
    .examples = "scalefit fit results/sample.json",
    .options = {sf_input_options, own_options, sf_present_options, sf_common_options},
    .run = fit,
};
