/* The help, made from the command and option tables. */
#pragma once

#include "cli/command.h"
#include "report/style.h"

char *sf_help_overview(SfStyle style);
char *sf_help_command(const SfCommand *command, SfStyle style);
