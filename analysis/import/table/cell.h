/* What one cell of a table says. */
#pragma once

#include "import/words.h"

typedef enum {
    SF_CELL_EMPTY, /* or a dash */
    SF_CELL_NUMBER,
    SF_CELL_FAILURE, /* "OOM", "timeout" */
    SF_CELL_TEXT,
} SfCellType;

typedef struct {
    SfCellType type;
    guint counted; /* a hash of what a rate counts, without its prefix; 0 if it does not say */
    double value;  /* with its prefix applied; a time is in seconds, and a rate is per second */
    SfRole role;   /* what its unit says: time, throughput, speed-up, or nothing */
    bool percent : 1;
    bool prefixed : 1;  /* with k, M or the like */
    bool two_parts : 1; /* as "1:30", which `value` takes for minutes and seconds */
    bool scaled;        /* it has a prefix or a unit */
    char decimal;       /* the decimal mark that it gives away: '.', ',' or 0 */
    char doubtful; /* the mark of "1,234" or "1.234", which `value` takes for a decimal one; or 0 */
} SfCell;

/* `text` has no spaces around it. A deviation after "±", and a remark in brackets, are dropped. */
SfCell sf_cell_of(const char *text);

/* Whether it is a number or a failure. */
bool sf_is_figure(const char *text);
