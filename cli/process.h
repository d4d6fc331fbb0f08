/* What the program needs of its own process before any command runs. */
#pragma once

#include <stdbool.h>

/*
 * Says so and is false if standard input, output or error is closed. The next file to be opened
 * would take its number, and be read or written in its place.
 */
bool sf_check_standard_streams(void);

/* From now on, running out of memory ends the program with a message and status 2. */
void sf_catch_lack_of_memory(void);
