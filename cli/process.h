/* What the program needs of its own process before any command runs. */
#pragma once

#include <stdbool.h>

/*
 * Puts /dev/null in the place of a closed standard stream, whose number the next file to be opened
 * would take. If that is standard output, where the answer goes, it says so and is false.
 */
bool sf_check_standard_streams(void);

/* From now on, running out of memory ends the program with a message and status 2. */
void sf_catch_lack_of_memory(void);
