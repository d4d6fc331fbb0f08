/* External commands, as `exec` and `compare --exec` take them. */
#pragma once

#include "cli/options.h"
#include "jobs/session.h"
#include "measure/command/external.h"

/* --metric, --metric-time, --prepare, --warmup, --shell and --no-pin. */
extern const SfOption sf_external_options[];

/* Both read those options, but for --no-pin, which sf_read_settings reads. */

/* Splits `text` into words as a shell would, and runs it through one only under --shell. */
SfExternal *sf_external_from_text(const SfArgs *args, const char *text, GError **error);
/* The operands are the words. A single one that names no program is taken as text. */
SfExternal *sf_external_from_operands(const SfArgs *args, GError **error);

/* Once the commands are in the session: refuses CPUs over which their threads would not spread. */
bool sf_check_command_cpus(const SfSession *session, GError **error);
