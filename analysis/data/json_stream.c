#include "data/json_stream.h"

#include <errno.h>
#include <string.h>
#include <yajl/yajl_parse.h>

/* An object or array that has begun and not ended. */
typedef struct {
    json_t *tree; /* NULL unless it is being built */
    SfJsonChoice choice;
    bool whole; /* its members are kept without asking */
    size_t count;
    GString *key;
} Level;

typedef struct {
    size_t objects;
    size_t arrays;
    size_t values;
} Tally;

typedef struct {
    const SfJsonFilter *filter;
    Level levels[SF_MOST_JSON_DEPTH];
    SfJsonStep steps[SF_MOST_JSON_DEPTH];
    size_t depth;
    Tally built;
    Tally before_taken;
    json_t *top;
    GString *number;
    GError *fault;
    bool fault_has_path;
} Parser;

bool sf_json_path_is(SfJsonPath path, const char *pattern)
{
    for (size_t i = 0; i < path.depth; i++) {
        const char *key = path.steps[i].key;
        if ((key == NULL) != (*pattern == '#'))
            return false;
        for (const char *at = key ? key : "#"; *at; at++)
            if (*at != *pattern++ || *at == '.')
                return false;
        if (*pattern++ != (i + 1 < path.depth ? '.' : '\0'))
            return false;
    }
    return path.depth > 0;
}

static SfJsonPath path_of(const Parser *parser)
{
    return (SfJsonPath){parser->steps, parser->depth};
}

/* What becomes of the value that begins now. */
static SfJsonChoice choose(Parser *parser)
{
    if (parser->depth == 0)
        return SF_JSON_KEEP;
    Level *level = &parser->levels[parser->depth - 1];
    parser->steps[parser->depth - 1].index = level->count++;
    if (level->choice == SF_JSON_SKIP)
        return SF_JSON_SKIP;
    SfJsonChoice choice = level->whole ? SF_JSON_KEEP : parser->filter->choose(path_of(parser));
    if (choice == SF_JSON_TAKE)
        parser->before_taken = parser->built;
    return choice;
}

static bool is_built(SfJsonChoice choice)
{
    return choice == SF_JSON_KEEP || choice == SF_JSON_TAKE;
}

static bool hand_over(Parser *parser, const json_t *value)
{
    bool is_object = json_is_object(value);
    const SfJsonFilter *filter = parser->filter;
    parser->built = parser->before_taken;
    if (is_object ? filter->take(path_of(parser), value, filter->context, &parser->fault)
                  : sf_json_mismatch("", "an object", value, &parser->fault))
        return true;
    g_autoptr(GString) place = g_string_new(NULL);
    for (const SfJsonStep *step = parser->steps; step < parser->steps + parser->depth; step++) {
        if (step->key)
            g_string_append_printf(place, "%s%s", place->len ? "." : "", step->key);
        else
            g_string_append_printf(place, "[%zu]", step->index);
    }
    g_prefix_error(&parser->fault, "%s%s", place->str, is_object ? "." : "");
    parser->fault_has_path = true;
    return false;
}

static bool is_within(Parser *parser, size_t count, int most, const char *things)
{
    return count <= (size_t)most ||
           sf_fail(&parser->fault, "the JSON has too many %s; the limit is %d", things, most);
}

static bool count_value(Parser *parser, const json_t *value)
{
    Tally *built = &parser->built;
    built->objects += json_is_object(value);
    built->arrays += json_is_array(value);
    built->values++;
    return is_within(parser, built->objects, SF_MOST_JSON_OBJECTS, "objects") &&
           is_within(parser, built->arrays, SF_MOST_JSON_ARRAYS, "arrays") &&
           is_within(parser, built->values, SF_MOST_JSON_VALUES, "values");
}

/* Takes a value that has ended, which is NULL if it was not built. */
static bool place(Parser *parser, SfJsonChoice choice, json_t *ended)
{
    g_autoptr(json_t) value = ended;
    if (parser->depth == 0) {
        parser->top = g_steal_pointer(&value);
        return true;
    }
    if (choice == SF_JSON_TAKE)
        return hand_over(parser, value);
    json_t *parent = parser->levels[parser->depth - 1].tree;
    const char *key = parser->steps[parser->depth - 1].key;
    if (!parent || (!value && !key))
        return true;
    if (key && json_object_get(parent, key))
        return sf_fail(&parser->fault, "duplicate object key '%.60s'", key);
    if (key)
        json_object_set_nocheck(parent, key, value ? value : json_null());
    else
        json_array_append(parent, value);
    return count_value(parser, value);
}

static int on_null(void *parser)
{
    SfJsonChoice choice = choose(parser);
    return place(parser, choice, is_built(choice) ? json_null() : NULL);
}

static int on_boolean(void *parser, int truth)
{
    SfJsonChoice choice = choose(parser);
    return place(parser, choice, is_built(choice) ? json_boolean(truth) : NULL);
}

static int on_number(void *context, const char *digits, size_t length)
{
    Parser *parser = context;
    SfJsonChoice choice = choose(parser);
    if (!is_built(choice))
        return place(parser, choice, NULL);
    const char *text =
        g_string_append_len(g_string_truncate(parser->number, 0), digits, (gssize)length)->str;
    errno = 0;
    bool whole = !strpbrk(text, ".eE");
    json_int_t integer = whole ? g_ascii_strtoll(text, NULL, 10) : 0;
    json_t *value = whole && !errno ? json_integer(integer) : json_real(g_ascii_strtod(text, NULL));
    return value ? place(parser, choice, value)
                 : sf_fail(&parser->fault, "the number %.60s is too large", text);
}

static bool check_text(Parser *parser, const unsigned char *text, size_t length)
{
    return g_utf8_validate_len((const char *)text, length, NULL) ||
           sf_fail(&parser->fault, "a string holds a NUL, or something that is not Unicode");
}

static int on_string(void *parser, const unsigned char *text, size_t length)
{
    SfJsonChoice choice = choose(parser);
    return check_text(parser, text, length) &&
           place(parser, choice,
                 is_built(choice) ? json_stringn_nocheck((const char *)text, length) : NULL);
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    Parser *parser = context;
    GString *key = g_string_truncate(parser->levels[parser->depth - 1].key, 0);
    parser->steps[parser->depth - 1].key =
        g_string_append_len(key, (const char *)text, (gssize)length)->str;
    return check_text(parser, text, length);
}

static bool begin(Parser *parser, json_t *(*make)(void))
{
    if (parser->depth == SF_MOST_JSON_DEPTH)
        return sf_fail(&parser->fault, "the JSON is nested too deeply; the limit on depth is %d",
                       SF_MOST_JSON_DEPTH);
    SfJsonChoice choice = choose(parser);
    Level *level = &parser->levels[parser->depth];
    bool inherited = parser->depth ? level[-1].whole : !parser->filter;
    *level = (Level){.tree = is_built(choice) ? make() : NULL,
                     .choice = choice,
                     .whole = inherited || choice == SF_JSON_TAKE,
                     .key = level->key ? level->key : g_string_new(NULL)};
    parser->steps[parser->depth++].key = NULL;
    return true;
}

static int on_object(void *parser)
{
    return begin(parser, json_object);
}

static int on_array(void *parser)
{
    return begin(parser, json_array);
}

static int on_end(void *context)
{
    Parser *parser = context;
    Level *level = &parser->levels[--parser->depth];
    return place(parser, level->choice, g_steal_pointer(&level->tree));
}

static void free_parser(Parser *parser)
{
    for (size_t i = 0; i < SF_MOST_JSON_DEPTH && parser->levels[i].key; i++) {
        json_decref(parser->levels[i].tree);
        g_string_free(parser->levels[i].key, TRUE);
    }
    json_decref(parser->top);
    g_string_free(parser->number, TRUE);
    g_clear_error(&parser->fault);
    g_free(parser);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parser, free_parser)

/* yajl does not check what malloc returns, and GLib does. */
static void *allocate(G_GNUC_UNUSED void *context, size_t bytes)
{
    return g_malloc(bytes);
}

static void *reallocate(G_GNUC_UNUSED void *context, void *memory, size_t bytes)
{
    return g_realloc(memory, bytes);
}

static void release(G_GNUC_UNUSED void *context, void *memory)
{
    g_free(memory);
}

/* Returns how far it read. */
static size_t run(Parser *parser, const char *text, size_t length)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_array,
                                             .yajl_end_array = on_end};
    yajl_handle yajl =
        yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, reallocate, release, NULL}, parser);
    bool sound = yajl_parse(yajl, (const unsigned char *)text, length) == yajl_status_ok;
    size_t read = sound ? length : yajl_get_bytes_consumed(yajl);
    if (!(sound && yajl_complete_parse(yajl) == yajl_status_ok) && !parser->fault) {
        g_autofree char *cause = (char *)yajl_get_error(yajl, 0, NULL, 0);
        const char *colon = strstr(g_strchomp(cause), ": ");
        (void)sf_fail(&parser->fault, "the JSON is malformed: %s",
                      sound   ? "it ends too soon"
                      : colon ? colon + 2
                              : cause);
    }
    yajl_free(yajl);
    return MIN(read, length);
}

json_t *sf_json_parse_parts(const char *text, size_t length, const char *name,
                            const SfJsonFilter *filter, GError **error)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t skipped =
        length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    if (length == skipped) {
        (void)sf_fail(error, "%s: the file is empty", name);
        return NULL;
    }
    g_autoptr(Parser) parser = g_new0(Parser, 1);
    parser->filter = filter;
    parser->number = g_string_new(NULL);
    size_t read = skipped + run(parser, text + skipped, length - skipped);
    if (!parser->fault)
        return g_steal_pointer(&parser->top);

    size_t line = 1;
    for (size_t i = 0; i + 1 < read; i++)
        line += text[i] == '\n';
    g_autofree char *cause = g_utf8_make_valid(parser->fault->message, -1);
    if (parser->fault_has_path)
        (void)sf_fail(error, "%s: %s", name, cause);
    else
        (void)sf_fail(error, "%s:%zu: %s", name, line, cause);
    return NULL;
}

json_t *sf_json_parse(const char *text, size_t length, const char *name, GError **error)
{
    return sf_json_parse_parts(text, length, name, NULL, error);
}
