/* Splitting a line at spaces, of which some are inside cells: "12.3 ms", "Time (s)". */
#pragma once

#include "import/table/sheet.h"

typedef struct SfBlanks SfBlanks;

SfBlanks *sf_blanks_new(void);
void sf_blanks_free(SfBlanks *blanks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SfBlanks, sf_blanks_free)

/* Adds the line's cells. In an aligned table, a short row's cells go under those above them. */
void sf_split_at_blanks(SfBlanks *blanks, const char *line, SfSheet *sheet);
