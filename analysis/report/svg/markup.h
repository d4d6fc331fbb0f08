/* Text inside SVG and HTML. */
#pragma once

#include <glib.h>

/* Appends any bytes so that they show as text, in an element or in a quoted attribute. */
void sf_append_escaped(GString *out, const char *text);

/* `before` and `after` are markup, such as "<p>" and "</p>". */
void sf_append_element(GString *out, const char *before, const char *text, const char *after);

/* The text of one of the .css, .js and .html files of this module. */
const char *sf_report_asset(const char *name);
