/*
 * As a tree, a result takes ten times its size. Nearly all of that is trials, which are read here
 * one by one, and what comes from analysis, which is never read. Only the outline becomes a tree.
 */
#include "data/result_json.h"
#include "data/result_parts.h"

#include <string.h>

enum {
    DOCUMENT_DEPTH = 1,
    SERIES_DEPTH = 3,
    POINT_DEPTH = 5,
};

static const char BLANKS[] = " \t\r\n";
static const char TRIALS_AT[] = "trials at";

static bool is_key(const char *quote, const char *name)
{
    return strncmp(quote + 1, name, strlen(name)) == 0 && quote[1 + strlen(name)] == '"';
}

/* Past the closing quote, or at the end of the text. */
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == '"');
}

static const char *skip_container(const char *at)
{
    int depth = 0;
    do {
        at += strcspn(at, "\"[]{}");
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? skip_string(at) : at + (*at != '\0');
    } while (depth > 0 && *at);
    return at;
}

/* The array or object that follows a key ending at `at`; otherwise NULL. */
static const char *container_after(const char *at)
{
    at += strspn(at, BLANKS);
    if (*at++ != ':')
        return NULL;
    at += strspn(at, BLANKS);
    return *at == '[' || *at == '{' ? at : NULL;
}

/* Appends a key, or what stands in for its whole member, and returns what follows. */
static const char *outline_member(GString *out, const char *text, const char *key, bool of_point)
{
    static const char *const unread[][6] = {
        {"fit", "findings", "regimes", "sizing", "predictions"},
        {"throughput", "speedup", "efficiency", "serial_fraction"}};
    const char *end = skip_string(key);
    const char *value = container_after(end);
    if (value && of_point && is_key(key, "trials") && *value == '[') {
        g_string_append_printf(out, "\"%s\":%td", TRIALS_AT, value - text);
        return skip_container(value);
    }
    g_string_append_len(out, key, end - key);
    for (const char *const *name = unread[of_point]; value && *name; name++) {
        if (is_key(key, *name)) {
            g_string_append(out, ":null");
            return skip_container(value);
        }
    }
    return end;
}

static json_t *parse_outline(const char *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bool in_series = false;
    bool in_points = false;
    int depth = 0;
    for (const char *at = text; *at;) {
        const char *next = *at == '"' ? skip_string(at) : at + 1;
        if (*at == '"' && depth == DOCUMENT_DEPTH)
            in_series = is_key(at, "series");
        if (*at == '"' && depth == SERIES_DEPTH)
            in_points = is_key(at, "points");
        if (*at == '"' && in_series &&
            (depth == SERIES_DEPTH || (depth == POINT_DEPTH && in_points))) {
            at = outline_member(out, text, at, depth == POINT_DEPTH);
            continue;
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        g_string_append_len(out, at, next - at);
        at = strchr(BLANKS, *at) ? at + strspn(at, BLANKS) : next;
    }
    return json_loadb(out->str, out->len, JSON_REJECT_DUPLICATES, NULL);
}

/* `at` is the array's bracket. */
static bool read_trials(const char *at, SfPoint *point)
{
    if (*at != '[')
        return false;
    if (at[1 + strspn(at + 1, BLANKS)] == ']')
        return true;
    do {
        const char *end = skip_container(++at);
        g_autoptr(json_t) trial = json_loadb(at, end - at, JSON_REJECT_DUPLICATES, NULL);
        if (!json_is_object(trial) || !sf_json_read_trial(trial, point, NULL))
            return false;
        at = end + strspn(end, BLANKS);
    } while (*at == ',');
    return *at == ']';
}

static bool fill_series(const json_t *object, const char *text, size_t length, SfSeries *series)
{
    size_t index;
    const json_t *point;
    json_array_foreach (json_object_get(object, "points"), index, point) {
        size_t offset = (size_t)json_integer_value(json_object_get(point, TRIALS_AT));
        if (offset &&
            (offset >= length || !read_trials(text + offset, sf_point_at(series, (guint)index))))
            return false;
    }
    return true;
}

SfResult *sf_result_from_sound_text(const char *text)
{
    g_autoptr(json_t) outline = parse_outline(text);
    g_autoptr(SfResult) result = outline ? sf_result_from_json(outline, "", NULL) : NULL;
    size_t length = strlen(text);
    for (guint i = 0; result && i < result->series->len; i++)
        if (!fill_series(json_array_get(json_object_get(outline, "series"), i), text, length,
                         sf_series_at(result, i)))
            return NULL;
    return g_steal_pointer(&result);
}
