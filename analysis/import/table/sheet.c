#include "import/table/sheet.h"

#include "import/format.h"
#include "import/table/blanks.h"
#include "import/table/cell.h"

#include <csv.h>
#include <string.h>

enum {
    SAMPLE_ROWS = 200,
    MOST_LINE_BYTES = 1 << 20,
};

/* Of those that do equally well, the first is taken. */
static const char SEPARATORS[] = {'|', '\t', ';', ',', SF_BY_GAPS, SF_BY_SPACES};

SfSheet *sf_sheet_new(char separator)
{
    SfSheet *sheet = g_new(SfSheet, 1);
    *sheet = (SfSheet){separator, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(guint)),
                       g_array_new(FALSE, FALSE, sizeof(SfRow))};
    return sheet;
}

void sf_sheet_free(SfSheet *sheet)
{
    g_string_free(sheet->texts, TRUE);
    g_array_unref(sheet->cells);
    g_array_unref(sheet->rows);
    g_free(sheet);
}

/* Markdown's marks for code and bold go too. */
static bool is_padding(const SfSheet *sheet, char c)
{
    return c == ' ' || c == '\t' || (sheet->separator == '|' && (c == '`' || c == '*'));
}

void sf_sheet_add_cell(SfSheet *sheet, const char *text, size_t length)
{
    for (; length && is_padding(sheet, *text); length--)
        text++;
    while (length && is_padding(sheet, text[length - 1]))
        length--;
    guint start = (guint)sheet->texts->len;
    g_array_append_val(sheet->cells, start);
    char *copy = g_string_set_size(sheet->texts, start + length + 1)->str + start;
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
}

bool sf_sheet_end_row(SfSheet *sheet, guint line, bool comment, GError **error)
{
    const SfRow *last = sheet->rows->len ? sf_sheet_row(sheet, sheet->rows->len - 1) : NULL;
    guint first = last ? last->first + last->width : 0;
    guint end = sheet->cells->len;
    while (end > first && !sheet->texts->str[g_array_index(sheet->cells, guint, end - 1)])
        end--;
    g_array_set_size(sheet->cells, end);
    if (end - first > SF_MOST_COLUMNS)
        return sf_fail_at(error, line, "there are more than the limit of %d columns",
                          SF_MOST_COLUMNS);
    SfRow row = {line, first, (guint16)(end - first), comment};
    if (row.width)
        g_array_append_val(sheet->rows, row);
    return true;
}

typedef struct {
    SfSheet *sheet;
    struct csv_parser csv;
    SfBlanks *blanks;
    GString *text;   /* the current line */
    guint open_line; /* where the row began, if a quote in it is still open; otherwise 0 */
} Splitter;

static void on_cell(void *text, size_t length, void *splitter)
{
    sf_sheet_add_cell(((Splitter *)splitter)->sheet, text, length);
}

static void on_row(G_GNUC_UNUSED int terminator, void *splitter)
{
    ((Splitter *)splitter)->open_line = 0;
}

static bool is_rule(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (!strchr("-=+|:_~ \t", *text) && !(c >= 0x2500 && c <= 0x257F)) /* box drawing */
            return false;
    }
    return true;
}

/* Markdown has no quotes, but writes a pipe in a cell as "\|". */
static void split_at_pipes(GString *line, SfSheet *sheet)
{
    g_string_replace(line, "│", "|", 0);
    char *start = line->str + strspn(line->str, " \t");
    start += *start == '|';
    char *kept = start;
    for (const char *at = start; *at; at++) {
        if (*at == '|') {
            sf_sheet_add_cell(sheet, start, kept - start);
            kept = start;
            continue;
        }
        at += *at == '\\' && g_ascii_ispunct(at[1]);
        *kept++ = *at;
    }
    sf_sheet_add_cell(sheet, start, kept - start);
}

/* A stray quote in a title does no harm; one that takes in further lines must be well formed. */
static bool split_csv(Splitter *splitter, guint line, bool comment, GError **error)
{
    csv_set_opts(&splitter->csv, CSV_REPALL_NL | (splitter->open_line ? CSV_STRICT : 0));
    guint first_line = splitter->open_line ? splitter->open_line : line;
    splitter->open_line = first_line;
    const GString *text = g_string_append_c(splitter->text, '\n');
    if (csv_parse(&splitter->csv, text->str, text->len, on_cell, on_row, splitter) != text->len)
        return sf_fail_at(error, first_line, "a quote is not closed");
    if (comment && splitter->open_line)
        csv_fini(&splitter->csv, on_cell, on_row, splitter);
    return splitter->open_line || sf_sheet_end_row(splitter->sheet, first_line, comment, error);
}

/* Blanks out "#" or "//", so that what follows stays above its column. */
static bool erase_comment_mark(char *text)
{
    if (g_ascii_isalnum(*text))
        return false;
    text += strspn(text, " \t");
    size_t word = strcspn(text, ",;\t ");
    if (*text == '#' && (strncmp(text, "#N/A", word) == 0 || text[word - 1] == '!') && word > 3)
        return false; /* a spreadsheet's error, such as #DIV/0! */
    size_t length = g_str_has_prefix(text, "//") ? 2 : *text == '#' ? strspn(text, "#") : 0;
    memset(text, ' ', length);
    return length;
}

static bool split_line(Splitter *splitter, const SfLine *line, GError **error)
{
    if (line->length > MOST_LINE_BYTES)
        return sf_fail_at(error, line->number, "the line is longer than the limit of 1 MiB");
    GString *text = g_string_truncate(splitter->text, 0);
    g_string_append_len(text, line->start, (gssize)line->length);
    bool comment = !splitter->open_line && erase_comment_mark(text->str);
    if (!splitter->open_line && is_rule(text->str))
        return true;
    SfSheet *sheet = splitter->sheet;
    if (sheet->separator == '|')
        split_at_pipes(text, sheet);
    else if (sf_is_by_blanks(sheet))
        sf_split_at_blanks(splitter->blanks, text->str, sheet);
    else
        return split_csv(splitter, line->number, comment, error);
    return sf_sheet_end_row(sheet, line->number, comment, error);
}

/* Stops after `most_rows` rows, not counting comments. */
static bool split(SfSheet *sheet, const char *text, guint most_rows, GError **error)
{
    g_autoptr(SfBlanks) blanks = sf_blanks_new();
    g_autoptr(GString) line_text = g_string_new(NULL);
    Splitter splitter = {.sheet = sheet, .blanks = blanks, .text = line_text};
    csv_init(&splitter.csv, 0);
    csv_set_delim(&splitter.csv, sheet->separator);
    bool sound = true;
    guint rows = 0;
    for (SfLine line = {.rest = text}; sound && rows < most_rows && sf_next_line(&line);) {
        guint before = sheet->rows->len;
        sound = split_line(&splitter, &line, error);
        rows += sheet->rows->len > before && !sf_sheet_row(sheet, before)->comment;
    }
    csv_free(&splitter.csv);
    return sound &&
           (!splitter.open_line || sf_fail_at(error, splitter.open_line, "a quote is not closed"));
}

/* The share of its filled cells that are figures. */
static double share_of_figures(const SfSheet *sheet, const SfRow *row)
{
    guint filled = 0;
    guint figures = 0;
    for (guint i = 0; i < row->width; i++) {
        filled += *sf_sheet_text(sheet, row, i) != '\0';
        figures += sf_is_figure(sf_sheet_text(sheet, row, i));
    }
    return (double)figures / MAX(filled, 1);
}

/*
 * A row of figures scores up to 1, and less if it is not as wide as the words above it. Commas and
 * spaces are also found inside cells, so they score only as far as they give figures.
 */
static double score(const SfSheet *sheet)
{
    bool unmistakable = strchr("|\t;", sheet->separator);
    guint header_width = 0;
    double total = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const SfRow *row = sf_sheet_row(sheet, i);
        double share = share_of_figures(sheet, row);
        if (row->comment)
            continue;
        if (share == 0 && total == 0)
            header_width = row->width;
        else if (share > 0 && (row->width > 1 || header_width > 1))
            total += (unmistakable ? 1 : share) * (!header_width || row->width == header_width ? 1
                                                   : row->width > header_width                 ? 0.4
                                                   : row->width > 1                            ? 0.8
                                                                    : 0.1);
    }
    return total;
}

static char choose_separator(const char *text)
{
    char best = ',';
    double best_score = 0;
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        g_autoptr(SfSheet) sample = sf_sheet_new(SEPARATORS[i]);
        split(sample, text, SAMPLE_ROWS, NULL);
        double own_score = score(sample);
        if (own_score > 1.1 * best_score) {
            best = SEPARATORS[i];
            best_score = own_score;
        }
    }
    return best;
}

SfSheet *sf_sheet_parse(const char *text, GError **error)
{
    for (SfLine line = {.rest = text}; sf_next_line(&line);) {
        if (line.number > SF_MOST_ROWS) {
            (void)sf_fail(error, "there are more than the limit of %d lines", SF_MOST_ROWS);
            return NULL;
        }
    }
    g_autoptr(SfSheet) sheet = sf_sheet_new(choose_separator(text));
    return split(sheet, text, G_MAXUINT, error) ? g_steal_pointer(&sheet) : NULL;
}
