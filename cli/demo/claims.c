#include "cli/demo/claims.h"

#include "base/names.h"
#include "base/parse.h"
#include "lesson/sizes.h"

#include <string.h>

static const double USUAL_TOLERANCE = 0.1;

const SfOption sf_claim_keys[] = {
    {"of", "NAME", "The series that it is about", 0},
    {"law", "LAW", "The law that its speed-up follows", 0},
    {"beats", "NAME", "A series of lower throughput", 0},
    {"at-most", "NUMBER", "A bound on its speed-up", 0},
    {"peak", NULL, "A fit of its sizes finds the peak", 0},
    {"serial", "KEY", "A law's parameter", 0},
    {"alpha", "KEY", "A law's parameter", 0},
    {"beta", "KEY", "A law's parameter", 0},
    {"hold", "KEY", "A law's parameter", 0},
    {"think", "KEY", "A law's parameter", 0},
    {"by", "NUMBER", "How many times it beats the other", 0},
    {"tolerance", "FRACTION", "How far off a law or a peak may be", 0},
    {"remedy", NULL, "It tests the remedy", 0},
    {0},
};

static SfSeries *find_series(const SfLesson *lesson, const char *name, GError **error)
{
    g_autofree const char **names = g_new0(const char *, lesson->series->len + 1);
    for (guint i = 0; i < lesson->series->len; i++)
        names[i] = ((const SfSeries *)lesson->series->pdata[i])->name;
    int index = sf_name_index("series", name, names, error);
    return index < 0 ? NULL : lesson->series->pdata[index];
}

/* `text` is a key of the workload, or a value. */
static bool read_parameter(const SfClaim *claim, const char *text, double *value, GError **error)
{
    bool duration = claim->law->durations;
    if (!g_ascii_isalpha(*text)) {
        bool sound = (duration ? sf_parse_duration : sf_parse_fraction)(text, value, error);
        *value *= duration ? 1e9 : 1;
        return sound;
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    const char *key = NULL;
    json_t *setting = NULL;
    json_object_foreach (claim->series->params, key, setting) {
        double number = json_number_value(setting);
        bool timed = g_str_has_suffix(key, "_ns");
        if (!json_is_number(setting) || timed != duration || number < 0 || (!timed && number > 1))
            continue;
        g_ptr_array_add(keys, g_strndup(key, strlen(key) - (timed ? strlen("_ns") : 0)));
        if (g_str_equal(keys->pdata[keys->len - 1], text))
            *value = number;
    }
    if (!keys->len)
        return sf_fail(error, "“%s” has no key that could give it; give a value",
                       claim->series->name);
    g_ptr_array_add(keys, NULL);
    return sf_name_index("workload key", text, (const char *const *)keys->pdata, error) >= 0;
}

static bool read_law(const SfArgs *entry, SfClaim *claim, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const SfLessonLaw *law = sf_lesson_laws; law->name; law++)
        g_ptr_array_add(names, (void *)law->name);
    g_ptr_array_add(names, NULL);
    int index =
        sf_name_index("law", sf_arg(entry, "law"), (const char *const *)names->pdata, error);
    if (index < 0)
        return false;
    claim->law = &sf_lesson_laws[index];
    for (int i = 0; claim->law->parameters[i]; i++) {
        const char *name = claim->law->parameters[i];
        const char *text = sf_arg(entry, name);
        if (!read_parameter(claim, text ? text : name, &claim->parameters[i], error)) {
            g_prefix_error(error, "%s: ", name);
            return false;
        }
    }
    return true;
}

static bool read_factor(const SfArgs *entry, const char *key, SfClaim *claim, GError **error)
{
    const char *text = sf_arg(entry, key);
    if (!text || (sf_parse_number(text, &claim->factor, error) &&
                  (claim->factor > 0 || sf_fail(error, "it must be above zero"))))
        return true;
    g_prefix_error(error, "%s: ", key);
    return false;
}

static bool read_rival(const SfArgs *entry, const SfLesson *lesson, SfClaim *claim, GError **error)
{
    const SfSeries *series = claim->series;
    const SfSeries *rival = claim->rival = find_series(lesson, sf_arg(entry, "beats"), error);
    if (!rival)
        return false;
    if (rival == series)
        return sf_fail(error, "“%s” cannot beat itself", series->name);
    if (rival->weak != series->weak || rival->timed_waits != series->timed_waits ||
        g_strcmp0(rival->unit, series->unit) != 0)
        return sf_fail(error,
                       "“%s” and “%s” cannot be compared: they differ in unit, in \"weak\" or in "
                       "being timed waits",
                       series->name, rival->name);
    if (!sf_contested_point(claim))
        return sf_fail(error, "“%s” and “%s” have no size in common", series->name, rival->name);
    return read_factor(entry, "by", claim, error);
}

static bool read_kind(const SfArgs *entry, SfClaim *claim, GError **error)
{
    const bool given[] = {[SF_CLAIM_LAW] = sf_arg(entry, "law"),
                          [SF_CLAIM_BEATS] = sf_arg(entry, "beats"),
                          [SF_CLAIM_AT_MOST] = sf_arg(entry, "at-most"),
                          [SF_CLAIM_PEAK] = sf_flag(entry, "peak")};
    int count = 0;
    for (size_t kind = 0; kind < G_N_ELEMENTS(given); kind++) {
        count += given[kind];
        claim->kind = given[kind] ? (SfClaimKind)kind : claim->kind;
    }
    return count == 1 ||
           sf_fail(error, "it needs exactly one of \"law\", \"beats\", \"at-most\" and \"peak\"");
}

/* A key that the claim ignored would look as if it had been obeyed. */
static bool check_all_used(const SfArgs *entry, const SfClaim *claim, GError **error)
{
    for (const SfLessonLaw *law = sf_lesson_laws; law->name; law++)
        for (const char *const *key = law->parameters; *key; key++)
            if (sf_arg(entry, *key) &&
                !(claim->law && g_strv_contains(claim->law->parameters, *key)))
                return sf_fail(error, "this prediction has no use for \"%s\"", *key);
    if (sf_arg(entry, "by") && !claim->rival)
        return sf_fail(error, "\"by\" goes with \"beats\"");
    if (sf_arg(entry, "tolerance") && !claim->law && claim->kind != SF_CLAIM_PEAK)
        return sf_fail(error, "\"tolerance\" goes with \"law\" or \"peak\"");
    return true;
}

bool sf_read_claim(const SfArgs *entry, SfLesson *lesson, GError **error)
{
    SfClaim claim = {.remedy = sf_flag(entry, "remedy"),
                     .tolerance = USUAL_TOLERANCE,
                     .factor = 1,
                     .peak_n = SF_UNKNOWN};
    if (!sf_arg(entry, "of"))
        return sf_fail(error, "it lacks the key \"of\", which names a series");
    if (claim.remedy && !lesson->remedy)
        return sf_fail(error, "it tests a remedy, but the lesson has no \"remedy\" text");
    claim.series = find_series(lesson, sf_arg(entry, "of"), error);
    const char *tolerance = sf_arg(entry, "tolerance");
    bool sound = claim.series && read_kind(entry, &claim, error) &&
                 (claim.kind != SF_CLAIM_LAW || read_law(entry, &claim, error)) &&
                 (claim.kind != SF_CLAIM_BEATS || read_rival(entry, lesson, &claim, error)) &&
                 read_factor(entry, "at-most", &claim, error) &&
                 (!tolerance || sf_parse_fraction(tolerance, &claim.tolerance, error)) &&
                 check_all_used(entry, &claim, error);
    if (sound)
        g_array_append_val(lesson->claims, claim);
    return sound;
}
