/* Markdown, in GitHub's dialect. For tables, see sf_append_markdown_grid. */
#pragma once

#include <glib.h>

/* Appends any text so that it shows as itself, on one line: in a paragraph, heading or cell. */
void sf_append_markdown_text(GString *out, const char *text);

/* `before` and `after` are markup, such as "## " and "\n\n". */
void sf_append_markdown(GString *out, const char *before, const char *text, const char *after);
