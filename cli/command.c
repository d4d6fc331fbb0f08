#include "cli/command.h"

#include "base/names.h"
#include "base/secrets.h"
#include "cli/complete.h"
#include "cli/help.h"
#include "cli/manual.h"
#include "cli/process.h"
#include "cli/terminal.h"
#include "model/statistics.h"
#include "process/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

extern const SfCommand sf_run_command;
extern const SfCommand sf_exec_command;
extern const SfCommand sf_fit_command;
extern const SfCommand sf_compare_command;
extern const SfCommand sf_law_command;
extern const SfCommand sf_report_command;
extern const SfCommand sf_machine_command;
extern const SfCommand sf_survey_command;
extern const SfCommand sf_demo_command;
extern const SfCommand sf_list_command;

/* clang-format off */
const SfCommand *const sf_commands[] = {
    &sf_run_command,
    &sf_exec_command,
    &sf_compare_command,
    &sf_machine_command,
    &sf_survey_command,
    &sf_fit_command,
    &sf_law_command,
    &sf_report_command,
    &sf_demo_command,
    &sf_list_command,
    NULL,
};
/* clang-format on */

const SfOption sf_common_options[] = {
    {"json", NULL, "Print one JSON document, and nothing else, on standard output", 0},
    {"help", NULL, "Show this help", 'h'},
    {0},
};

static const SfCommand *find_command(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(sf_commands)] = {0};
    for (size_t i = 0; sf_commands[i]; i++)
        names[i] = sf_commands[i]->name;
    int index = sf_name_index("command", name, names, error);
    return index < 0 ? NULL : sf_commands[index];
}

static SfExit dispatch(int argc, char **argv, GError **error)
{
    if (argc < 2) {
        g_autofree char *overview = sf_help_overview(sf_stream_style(stderr));
        (void)fputs(overview, stderr);
        return SF_EXIT_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        sf_print("scalefit " SCALEFIT_VERSION "\n");
        return SF_EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--man") == 0) {
        sf_print_and_free(sf_manual());
        return SF_EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--complete") == 0) {
        sf_print_and_free(sf_complete(argc - 2, argv + 2));
        return SF_EXIT_SUCCESS;
    }
    bool help = g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, argv[1]);
    if (help && argc == 2) {
        sf_print_and_free(sf_help_overview(sf_stream_style(stdout)));
        return SF_EXIT_SUCCESS;
    }
    const SfCommand *command = find_command(argv[1 + help], error);
    g_autoptr(SfArgs) args =
        command ? sf_args_parse(command->options, argc - 1, argv + 1, error) : NULL;
    if (!args)
        return SF_EXIT_INPUT;
    if (!help && !sf_flag(args, "help"))
        return command->run(args, error);
    sf_print_and_free(sf_help_command(command, sf_stream_style(stdout)));
    return SF_EXIT_SUCCESS;
}

SfExit sf_main(int argc, char **argv)
{
    if (!sf_check_standard_streams())
        return SF_EXIT_INPUT;
    sf_catch_lack_of_memory();
    /* A size limit or a closed pipe should fail the write, and not end a measurement unsaved. */
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGPIPE, SIG_IGN);
    /* Children must be waited for. */
    (void)signal(SIGCHLD, SIG_DFL);
    g_autoptr(GError) error = NULL;
    SfExit status = dispatch(argc, argv, &error);
    int fault = sf_flush_output();
    if (fault && fault != EPIPE && !error)
        (void)sf_fail(&error, "cannot write to standard output: %s", g_strerror(fault));
    const char *reason = sf_take_statistics_fault();
    if (reason && !error)
        (void)sf_fail(&error,
                      "a statistical calculation failed (%s), so do not rely on the intervals, the "
                      "fit or the verdict",
                      reason);
    if (error && !g_error_matches(error, SF_ERROR, SF_ERROR_INTERRUPTED)) {
        g_autofree char *message = sf_mask_secrets(error->message);
        sf_note("scalefit: %s", message);
    }
    if (sf_interrupt_signal())
        return SF_EXIT_SIGNAL + sf_interrupt_signal();
    if (!error)
        return status;
    bool input = error->domain != SF_ERROR || error->code == SF_ERROR_INPUT;
    return input ? SF_EXIT_INPUT : SF_EXIT_WORKLOAD;
}
