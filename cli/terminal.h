/* Standard output and standard error. Failed writes are reported once, as the program ends. */
#pragma once

#include "report/style.h"

#include <jansson.h>
#include <stdio.h>

/* Colour only on a terminal, and not under NO_COLOR. */
SfStyle sf_stream_style(FILE *stream);

void sf_print(const char *text);
void sf_print_and_free(char *text);
void sf_print_json(const json_t *document);

/* Flushes standard output. Returns the errno of the first write to it that failed, or 0. */
int sf_flush_output(void);

/* One line on standard error, in which users' text cannot steer the terminal or show a secret. */
void sf_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A bar on standard error, if that is a terminal. Any other output erases it. */
void sf_show_progress(double elapsed_s, double left_s);
