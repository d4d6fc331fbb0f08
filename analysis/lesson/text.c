#include "lesson/show.h"
#include "lesson/wording.h"
#include "report/html/charts.h"
#include "report/text_parts.h"

static const char INDENT[] = "  ";

static void append_section(GString *out, SfStyle style, const char *heading, const char *text)
{
    g_string_append_c(out, '\n');
    sf_append_wrapped(out, style, SF_INK_STRONG, "", heading);
    if (text)
        sf_append_wrapped(out, style, SF_INK_PLAIN, INDENT, text);
}

char *sf_text_lesson_opening(const SfLesson *lesson, SfStyle style)
{
    GString *out = g_string_new("\n");
    sf_append_wrapped(out, style, SF_INK_STRONG, "", lesson->title);
    g_autofree char *title = sf_printable(lesson->title);
    sf_append_repeated(out, "═", MIN(sf_text_width(title), sf_style_width(style)));
    sf_end_line(out);
    append_section(out, style, "Question", lesson->question);
    append_section(out, style, "Prediction", lesson->reasoning);
    for (guint i = 0; i < lesson->claims->len; i++) {
        const SfClaim *claim = sf_claim_at(lesson, i);
        g_autofree char *label = sf_lesson_series_label(claim->series);
        g_autofree char *line = g_strconcat(label, ": ", claim->expectation, NULL);
        sf_append_wrapped(out, style, SF_INK_MODEL, "  • ", line);
    }
    return g_string_free(out, FALSE);
}

static void append_series(GString *out, SfStyle style, const SfLesson *lesson,
                          const SfSeries *series)
{
    g_autofree char *title = sf_lesson_series_title(lesson, series);
    sf_append_wrapped(out, style, SF_INK_STRONG, INDENT, title);
    if (sf_caveat(series))
        sf_append_wrapped(out, style, SF_INK_WARNING, INDENT, sf_caveat(series));
    g_autoptr(SfGrid) grid = sf_lesson_grid(lesson, series, true);
    if (series->points->len)
        sf_append_grid(out, style, 2 * SF_TEXT_INDENT, grid);
    g_autoptr(GPtrArray) cautions = sf_lesson_cautions(series);
    for (guint i = 0; i < cautions->len; i++)
        sf_append_wrapped(out, style, SF_INK_FAINT, "    ", cautions->pdata[i]);
}

char *sf_text_lesson_forecast(const SfLesson *lesson, const SfClaim *claim, SfStyle style)
{
    GString *out = g_string_new(NULL);
    append_section(out, style, "First sizes", NULL);
    append_series(out, style, lesson, claim->series);
    sf_append_wrapped(out, style, SF_INK_MODEL, "  • ", claim->forecast);
    return g_string_free(out, FALSE);
}

static void append_outcomes(GString *out, SfStyle style, const SfLesson *lesson,
                            const SfSeries *series, bool remedy)
{
    for (guint i = 0; i < lesson->claims->len; i++) {
        const SfClaim *claim = sf_claim_at(lesson, i);
        if (claim->series != series || claim->remedy != remedy)
            continue;
        SfOutcomeWords words = sf_outcome_words(claim->outcome);
        g_autofree char *line = g_strconcat(words.label, " ", claim->message, NULL);
        sf_append_wrapped(out, style, words.ink, "  → ", line);
    }
}

static void append_part(GString *out, SfStyle style, const SfLesson *lesson, bool remedy)
{
    for (guint i = 0; i < lesson->series->len; i++) {
        const SfSeries *series = lesson->series->pdata[i];
        gsize start = out->len;
        if (sf_lesson_is_remedy(lesson, series) == remedy)
            append_series(out, style, lesson, series);
        append_outcomes(out, style, lesson, series, remedy);
        if (out->len > start)
            g_string_append_c(out, '\n');
    }
    SfTally tally = sf_lesson_tally(lesson, remedy);
    sf_append_wrapped(out, style, tally.ink, INDENT, tally.text);
}

char *sf_text_lesson_closing(const SfLesson *lesson, SfStyle style)
{
    GString *out = g_string_new(NULL);
    append_section(out, style, "Measurement, with 95% intervals", NULL);
    append_part(out, style, lesson, false);
    g_autofree char *explanation = sf_lesson_explanation(lesson);
    if (explanation)
        append_section(out, style, "Why", explanation);
    if (lesson->remedy) {
        append_section(out, style, "Remedy", lesson->remedy);
        g_string_append_c(out, '\n');
        append_part(out, style, lesson, true);
    }
    return g_string_free(out, FALSE);
}
