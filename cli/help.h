/* The help, made from the command and option tables. */
#pragma once

#include "cli/command.h"
#include "report/style.h"

extern const char sf_purpose[];
extern const char sf_usage[]; /* what follows the program's name; one line for each form */
extern const char sf_exit_statuses[];

/* Such as "-o, --output FILE", with blanks in place of a letter that it lacks. */
char *sf_option_form(const SfOption *option);

char *sf_help_overview(SfStyle style);
char *sf_help_command(const SfCommand *command, SfStyle style);
