#include "data/json_writer.h"

#include <stdint.h>
#include <string.h>

enum {
    INDENT = 2,
    MOST_DECIMALS = 22, /* the last power of ten that a double holds exactly */
    MOST_INLINE_MEMBERS = 4,
};

SfJsonWriter sf_json_writer(void)
{
    return (SfJsonWriter){.text = g_string_new(NULL), .empty = true};
}

char *sf_json_finish(SfJsonWriter *writer)
{
    g_string_append_c(writer->text, '\n');
    return g_string_free(g_steal_pointer(&writer->text), FALSE);
}

/* Lengthens `text` and returns the new part. */
static char *extend(GString *text, size_t length)
{
    g_string_set_size(text, text->len + length);
    return text->str + text->len - length;
}

static void append_string(GString *out, const char *text)
{
    size_t plain = 0;
    while (g_ascii_isprint(text[plain]) && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain] == '\0') {
        char *quoted = extend(out, plain + 2);
        quoted[0] = quoted[plain + 1] = '"';
        memcpy(quoted + 1, text, plain);
        return;
    }
    g_autoptr(json_t) string = sf_json_string(text);
    size_t length = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    json_dumpb(string, extend(out, length), length, JSON_ENCODE_ANY);
}

/* Appends digits / 10^decimals. */
static void append_decimal(GString *out, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char buffer[MOST_DECIMALS + sizeof "0."];
    char *start = buffer + sizeof buffer;
    for (int place = 0; digits > 0 || place <= decimals; place++) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
        digits /= 10;
    }
    g_string_append_len(out, start, buffer + sizeof buffer - start);
}

/*
 * A number of up to 15 digits is written as just those, several times faster than by printf.
 * The test is exact, because a division of exact operands rounds as reading the decimal does.
 */
void sf_append_exact_number(GString *out, double value)
{
    if (value < 0)
        g_string_append_c(out, '-');
    double size = fabs(value);
    double scale = 1;
    int decimals = 0;
    if (size != floor(size))
        for (; decimals < MOST_DECIMALS && size * scale < 1e14; decimals++)
            scale *= 10;
    double digits = rint(size * scale);
    if (digits <= 0x1p53 && digits / scale == size) {
        append_decimal(out, (uint64_t)digits, decimals);
        return;
    }
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_dtostr(buffer, sizeof buffer, size));
}

static void break_line(SfJsonWriter *writer)
{
    size_t indent = (size_t)writer->depth * INDENT;
    char *line = extend(writer->text, indent + 1);
    line[0] = '\n';
    memset(line + 1, ' ', indent);
}

static void begin_member(SfJsonWriter *writer, const char *key)
{
    if (!writer->empty)
        g_string_append_c(writer->text, ',');
    if (writer->depth > 0 && !writer->inline_depth)
        break_line(writer);
    else if (!writer->empty)
        g_string_append_c(writer->text, ' ');
    writer->empty = false;
    if (key) {
        append_string(writer->text, key);
        g_string_append_c(writer->text, ':');
        g_string_append_c(writer->text, ' ');
    }
}

static void begin(SfJsonWriter *writer, const char *key, SfJsonLayout layout, char bracket)
{
    begin_member(writer, key);
    g_string_append_c(writer->text, bracket);
    writer->depth++;
    writer->empty = true;
    if (layout == SF_JSON_INLINE && !writer->inline_depth)
        writer->inline_depth = writer->depth;
}

static void end(SfJsonWriter *writer, char bracket)
{
    writer->depth--;
    if (!writer->inline_depth && !writer->empty)
        break_line(writer);
    if (writer->inline_depth > writer->depth)
        writer->inline_depth = 0;
    writer->empty = false;
    g_string_append_c(writer->text, bracket);
}

void sf_json_begin_object(SfJsonWriter *writer, const char *key, SfJsonLayout layout)
{
    begin(writer, key, layout, '{');
}

void sf_json_end_object(SfJsonWriter *writer)
{
    end(writer, '}');
}

void sf_json_begin_array(SfJsonWriter *writer, const char *key, SfJsonLayout layout)
{
    begin(writer, key, layout, '[');
}

void sf_json_end_array(SfJsonWriter *writer)
{
    end(writer, ']');
}

void sf_json_put_null(SfJsonWriter *writer, const char *key)
{
    begin_member(writer, key);
    g_string_append(writer->text, "null");
}

void sf_json_put_bool(SfJsonWriter *writer, const char *key, bool value)
{
    begin_member(writer, key);
    g_string_append(writer->text, value ? "true" : "false");
}

void sf_json_put_number(SfJsonWriter *writer, const char *key, double value)
{
    if (!isfinite(value)) {
        sf_json_put_null(writer, key);
        return;
    }
    begin_member(writer, key);
    sf_append_exact_number(writer->text, value);
}

void sf_json_put_string(SfJsonWriter *writer, const char *key, const char *text)
{
    if (!text) {
        sf_json_put_null(writer, key);
        return;
    }
    begin_member(writer, key);
    append_string(writer->text, text);
}

void sf_json_put_estimate(SfJsonWriter *writer, const char *key, SfEstimate estimate)
{
    if (sf_json_estimate_is_null(estimate)) {
        sf_json_put_null(writer, key);
        return;
    }
    sf_json_begin_object(writer, key, SF_JSON_INLINE);
    sf_json_put_number(writer, "value", estimate.value);
    sf_json_put_number(writer, "low", estimate.low);
    sf_json_put_number(writer, "high", estimate.high);
    sf_json_end_object(writer);
}

static bool is_container(const json_t *value)
{
    return json_is_object(value) || json_is_array(value);
}

/* Lists of numbers and small flat objects, such as estimates, take one line. */
static SfJsonLayout layout_of(json_t *container)
{
    const char *key;
    size_t index;
    json_t *member;
    json_array_foreach (container, index, member)
        if (is_container(member))
            return SF_JSON_LINES;
    json_object_foreach (container, key, member)
        if (is_container(member))
            return SF_JSON_LINES;
    return json_object_size(container) <= MOST_INLINE_MEMBERS ? SF_JSON_INLINE : SF_JSON_LINES;
}

void sf_json_put_tree(SfJsonWriter *writer, const char *key, const json_t *value)
{
    json_t *container = (json_t *)value; /* jansson's iterators do not take const */
    json_t *member;
    if (json_is_object(value)) {
        const char *name;
        sf_json_begin_object(writer, key, layout_of(container));
        json_object_foreach (container, name, member)
            sf_json_put_tree(writer, name, member);
        sf_json_end_object(writer);
    } else if (json_is_array(value)) {
        size_t index;
        sf_json_begin_array(writer, key, layout_of(container));
        json_array_foreach (container, index, member)
            sf_json_put_tree(writer, NULL, member);
        sf_json_end_array(writer);
    } else if (json_is_integer(value)) {
        begin_member(writer, key);
        g_string_append_printf(writer->text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        sf_json_put_number(writer, key, json_real_value(value));
    } else if (json_is_boolean(value)) {
        sf_json_put_bool(writer, key, json_is_true(value));
    } else {
        sf_json_put_string(writer, key, json_string_value(value));
    }
}

char *sf_json_text(const json_t *value)
{
    SfJsonWriter writer = sf_json_writer();
    sf_json_put_tree(&writer, NULL, value);
    return sf_json_finish(&writer);
}
