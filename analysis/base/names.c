#include "base/names.h"

#include <stdint.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 64,
    MOST_LISTED = 16,
};

/* Levenshtein distance, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, LONGEST_COMPARED);
    size_t b_length = strnlen(b, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t changed = diagonal + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            size_t shifted = MIN(row[j], row[j - 1]) + 1;
            row[j] = MIN(changed, shifted);
        }
    }
    return row[b_length];
}

int sf_name_index(const char *kind, const char *name, const char *const *valid, GError **error)
{
    for (int i = 0; valid[i]; i++)
        if (strcmp(valid[i], name) == 0)
            return i;

    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    size_t count = 0;
    for (; valid[count]; count++) {
        bool abbreviated = *name && g_str_has_prefix(valid[count], name);
        size_t distance = abbreviated ? 1 : edit_distance(name, valid[count]);
        if (distance < least) {
            least = distance;
            nearest = valid[count];
        }
    }
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "unknown %s '%s'", kind, name);
    if (nearest)
        g_string_append_printf(message, "; did you mean '%s'?", nearest);
    else
        g_string_append(message, "; there are none");
    if (count > 1 && count <= MOST_LISTED && least > 2) {
        g_autofree char *all = g_strjoinv(", ", (char **)valid);
        g_string_append_printf(message, " (valid: %s)", all);
    }
    g_set_error_literal(error, SF_ERROR, SF_ERROR_INPUT, message->str);
    return -1;
}
