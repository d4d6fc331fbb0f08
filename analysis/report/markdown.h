/* Markdown, in GitHub's dialect. For tables, see sf_append_markdown_grid. */
#pragma once

#include "report/style.h"

/* Appends any text so that it shows as itself, on one line: in a paragraph, heading or cell. */
void sf_append_markdown_text(GString *out, const char *text);

/* `before` and `after` are markup, such as "## " and "\n\n". */
void sf_append_markdown(GString *out, const char *before, const char *text, const char *after);

/* Makes sure that a blank line comes before what follows. */
void sf_begin_markdown_block(GString *out);

/* What sf_append_wrapped would set: a heading if it is strong and has no lead, or an item. */
void sf_append_markdown_block(GString *out, SfInk ink, const char *lead, const char *text);
