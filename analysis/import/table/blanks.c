#include "import/table/blanks.h"

#include "import/table/cell.h"

#include <string.h>

enum {
    MOST_JOINED_BYTES = 64
};

typedef struct {
    guint start;
    guint end;
} Span;

struct SfBlanks {
    GArray *spans; /* of this line's cells */
    GArray *full;  /* of the last row that had every column */
};

SfBlanks *sf_blanks_new(void)
{
    SfBlanks *blanks = g_new(SfBlanks, 1);
    blanks->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    blanks->full = g_array_new(FALSE, FALSE, sizeof(Span));
    return blanks;
}

void sf_blanks_free(SfBlanks *blanks)
{
    g_array_unref(blanks->spans);
    g_array_unref(blanks->full);
    g_free(blanks);
}

static Span *span_at(const GArray *spans, guint index)
{
    return &g_array_index(spans, Span, index);
}

static bool is_number(const char *line, guint start, guint end)
{
    char text[MOST_JOINED_BYTES + 1] = "";
    if (end - start <= MOST_JOINED_BYTES)
        memcpy(text, line + start, end - start);
    return sf_cell_of(text).type == SF_CELL_NUMBER;
}

static bool is_plus_minus(const char *text)
{
    return g_str_has_prefix(text, "±") || g_str_has_prefix(text, "+/-") ||
           g_str_has_prefix(text, "+- ");
}

static bool continues_cell(const char *line, Span cell, Span word, char separator)
{
    const char *text = line + word.start;
    bool after_sign = cell.end - cell.start > 2 && (memcmp(line + cell.end - 2, "±", 2) == 0 ||
                                                    memcmp(line + cell.end - 2, "/-", 2) == 0 ||
                                                    memcmp(line + cell.end - 2, "+-", 2) == 0);
    if (after_sign || (!g_ascii_isdigit(*text) && is_plus_minus(text)))
        return true;
    if (word.start - cell.end > 1 || line[cell.end] == '\t' || *text == '"')
        return false;
    if (*text == '(' || *text == '[')
        return true;
    if (separator == SF_BY_GAPS)
        return !is_number(line, cell.start, cell.end) || !is_number(line, word.start, word.end);
    return !g_ascii_isdigit(*text) && is_number(line, cell.start, word.end);
}

static guint word_length(const char *word)
{
    static const char pairs[] = "\"\"()[]";
    const char *opening = strchr(pairs, *word);
    const char *closing = NULL;
    if (opening && (opening - pairs) % 2 == 0)
        closing = memchr(word + 1, opening[1], strnlen(word + 1, MOST_JOINED_BYTES * 4UL));
    const char *rest = closing ? closing : word;
    return (guint)(rest - word + strcspn(rest, " \t"));
}

static void find_cells(const char *line, char separator, GArray *spans)
{
    g_array_set_size(spans, 0);
    for (guint at = 0; spans->len <= SF_MOST_COLUMNS;) {
        at += (guint)strspn(line + at, " \t");
        if (!line[at] || (line[at] == '#' && spans->len && line[at + 1] != 'N'))
            return;
        Span word = {at, at + word_length(line + at)};
        if (spans->len && continues_cell(line, *span_at(spans, spans->len - 1), word, separator))
            span_at(spans, spans->len - 1)->end = word.end;
        else
            g_array_append_val(spans, word);
        at = word.end;
    }
}

/* The first column from `least` on that the cell stands under, or the number of columns. */
static guint column_of(const GArray *full, Span cell, guint least)
{
    while (least < full->len &&
           (span_at(full, least)->end <= cell.start || span_at(full, least)->start >= cell.end))
        least++;
    return least;
}

static bool is_aligned(const SfBlanks *blanks, const char *line)
{
    guint next = 0;
    for (guint i = 0; i < blanks->spans->len; i++)
        next = column_of(blanks->full, *span_at(blanks->spans, i), next) + 1;
    return next <= blanks->full->len && strstr(line, "  ");
}

void sf_split_at_blanks(SfBlanks *blanks, const char *line, SfSheet *sheet)
{
    GArray *spans = blanks->spans;
    find_cells(line, sheet->separator, spans);
    bool is_short =
        spans->len && spans->len < blanks->full->len &&
        is_number(line, span_at(spans, spans->len - 1)->start, span_at(spans, spans->len - 1)->end);
    bool placed = is_short && is_aligned(blanks, line);
    for (guint i = 0, column = 0; i < spans->len; i++, column++) {
        Span cell = *span_at(spans, i);
        for (guint own = placed ? column_of(blanks->full, cell, column) : 0; column < own; column++)
            sf_sheet_add_cell(sheet, "", 0);
        guint quoted =
            cell.end - cell.start > 1 && line[cell.start] == '"' && line[cell.end - 1] == '"';
        sf_sheet_add_cell(sheet, line + cell.start + quoted, cell.end - cell.start - 2 * quoted);
    }
    if (!is_short && spans->len > 1) {
        blanks->spans = blanks->full;
        blanks->full = spans;
    }
}
