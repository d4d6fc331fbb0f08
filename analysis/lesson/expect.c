/* Claims in words, before anything is measured. */
#include "base/format.h"
#include "lesson/sizes.h"
#include "model/laws.h"

static void describe_law(GString *text, const SfClaim *claim)
{
    const SfLessonLaw *law = claim->law;
    const double *values = claim->parameters;
    g_string_append(text, law->title);
    for (int i = 0; law->parameters[i]; i++)
        g_string_append_printf(text, " %s %s = %s", i ? "and" : "with", law->parameters[i],
                               (law->durations ? sf_nanoseconds : sf_percent)(values[i]).text);
    double n = claim->n;
    g_string_append_printf(text, " gives %s× at N = %s", sf_number(sf_claim_speedup(claim, n)).text,
                           sf_size(n).text);

    if (isfinite(sf_claim_ceiling(claim)))
        g_string_append_printf(text, ", and never more than %s×",
                               sf_number(sf_claim_ceiling(claim)).text);
    double peak_n = law == sf_lesson_law("usl") ? round(sf_usl_peak(values[0], values[1])) : NAN;
    if (isfinite(peak_n))
        g_string_append_printf(text, ", and a peak of %s× at N = %s",
                               sf_number(sf_claim_speedup(claim, peak_n)).text,
                               sf_size(peak_n).text);
    g_string_append_c(text, '.');
}

static char *expectation(const SfClaim *claim)
{
    GString *text = g_string_new(NULL);
    SfShort largest = sf_size(claim->n);
    switch (claim->kind) {
    case SF_CLAIM_LAW:
        describe_law(text, claim);
        break;
    case SF_CLAIM_BEATS:
        g_string_printf(text, "At least %s× the throughput of “%s” at N = %s.",
                        sf_size(claim->factor).text, claim->rival->name, largest.text);
        break;
    case SF_CLAIM_AT_MOST:
        g_string_printf(text, "A speed-up of at most %s× at N = %s.", sf_size(claim->factor).text,
                        largest.text);
        break;
    case SF_CLAIM_PEAK:
        g_string_printf(text, "The USL, fitted to sizes up to N = %s alone, will place the peak.",
                        largest.text);
        break;
    }
    return g_string_free(text, FALSE);
}

void sf_lesson_expect(SfLesson *lesson)
{
    for (guint i = 0; i < lesson->claims->len; i++) {
        SfClaim *claim = sf_claim_at(lesson, i);
        claim->n = (claim->kind == SF_CLAIM_BEATS ? sf_contested_point(claim)
                                                  : sf_largest_point(claim->series))
                       ->n;
        claim->one_size = claim->series->points->len < 2 || claim->n == 1;
        claim->expectation = claim->one_size
                                 ? g_strdup("None: this machine has room for one size only.")
                                 : expectation(claim);
    }
}
