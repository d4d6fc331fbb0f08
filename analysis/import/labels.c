#include "import/labels.h"

#include "import/collector.h"
#include "import/words.h"

#include <string.h>

enum {
    MOST_LABEL_BYTES = 40,
    MOST_OCCURRENCES = 4, /* of N in one name; every subset of them is tried */
};

/* A number in a name. Start with {.end = name}. */
typedef struct {
    const char *start;
    const char *end;
    const char *label_start; /* `start` if the label does not come before it */
    double value;
    guint place;
    char label[MOST_LABEL_BYTES + 1]; /* its place, if no word goes with it */
} Number;

static bool is_label_character(char c)
{
    return g_ascii_isalpha(c) || c == '_';
}

static void set_label(Number *number, const char *start, size_t length)
{
    g_strlcpy(number->label, start, MIN(length, MOST_LABEL_BYTES) + 1);
}

static void find_label(const char *name, Number *number)
{
    const char *after = number->end + (*number->end && strchr(" _-", *number->end));
    size_t length = strspn(after, G_CSET_a_2_z G_CSET_A_2_Z);
    set_label(number, after, length);
    number->label_start = number->start;
    const char *end = number->start;
    bool assigned = end > name && strchr(":=", end[-1]);
    if (!assigned && length && !(after[length] && strchr(":=", after[length])) &&
        sf_meaning_of(number->label).rank == SF_SIZE_SURE)
        return; /* as in "8 threads" */
    end -= end > name && strchr(" :=-/", end[-1]);
    const char *start = end;
    while (start > name && is_label_character(start[-1]))
        start--;
    set_label(number, start, end - start);
    number->label_start = start;
    if (start == end)
        g_snprintf(number->label, sizeof number->label, "%u", number->place);
}

static bool next_number(Number *number)
{
    number->start = number->end + strcspn(number->end, G_CSET_DIGITS);
    if (!*number->start)
        return false;
    const char *end = number->start + strspn(number->start, G_CSET_DIGITS);
    if (*end == '.' && g_ascii_isdigit(end[1]))
        end += 1 + strspn(end + 1, G_CSET_DIGITS);
    g_autofree char *digits = g_strndup(number->start, end - number->start);
    number->value = g_ascii_strtod(digits, NULL);
    number->end = end;
    number->place++;
    return true;
}

/* "n" is as often the size of the problem. */
static SfSizeRank rank_of(const char *label, const char *name)
{
    if (sf_is_one_of(label, " n "))
        return strstr(name, "mpirun") || strstr(name, "mpiexec") || strstr(name, "srun")
                   ? SF_SIZE_SURE
                   : SF_SIZE_NO;
    if (g_str_equal(label, "T"))
        return SF_SIZE_LIKELY;
    const char *last_word = strrchr(label, '_');
    SfSizeRank rank = sf_meaning_of(label).rank;
    if (!rank && last_word && sf_meaning_of(last_word).rank == SF_SIZE_SURE)
        return SF_SIZE_LIKELY;
    return rank;
}

typedef struct {
    double first_value;
    bool varies;
} Seen;

/* Lists the labels whose numbers vary, and beside each a name that has it. */
static void find_varying(const GPtrArray *names, GPtrArray *labels, GPtrArray *examples)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < names->len; i++) {
        for (Number number = {.end = names->pdata[i]}; next_number(&number);) {
            find_label(names->pdata[i], &number);
            Seen *label = g_hash_table_lookup(seen, number.label);
            if (!label) {
                g_hash_table_insert(seen, g_strdup(number.label),
                                    g_memdup2(&(Seen){number.value, false}, sizeof(Seen)));
            } else if (!label->varies && label->first_value != number.value) {
                label->varies = true;
                g_ptr_array_add(labels, g_strdup(number.label));
                g_ptr_array_add(examples, names->pdata[i]);
            }
        }
    }
}

static const char *surest_label(const GPtrArray *labels, const GPtrArray *examples)
{
    const char *best = NULL;
    SfSizeRank best_rank = SF_SIZE_NO;
    for (guint i = 0; i < labels->len; i++) {
        SfSizeRank rank = rank_of(labels->pdata[i], examples->pdata[i]);
        if (rank >= best_rank)
            best = rank > best_rank ? labels->pdata[i] : NULL;
        best_rank = MAX(best_rank, rank);
    }
    return best;
}

char *sf_choose_label(const GPtrArray *names, const char *wanted, GError **error)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    const char *bare = wanted ? wanted + strspn(wanted, "-") : NULL;
    for (guint i = 0; bare && i < names->len; i++)
        if (!isnan(sf_split_name(names->pdata[i], bare, rest)))
            return g_strdup(bare);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    find_varying(names, labels, examples);
    const char *best = wanted ? NULL : surest_label(labels, examples);
    if (best)
        return g_strdup(best);
    g_autofree char *list = sf_list_names(labels, 12);
    if (labels->len == 0)
        (void)sf_fail(error, "no number varies from one name to the next, so there is only one "
                             "size, and scaling needs at least two");
    else if (wanted)
        (void)sf_fail(error, "--n: no name has '%s'; the numbers that vary are %s", wanted, list);
    else
        (void)sf_fail(error,
                      "cannot tell which number in the names is N, if any: %s; say so with "
                      "--n NAME",
                      list);
    return NULL;
}

double sf_split_name(const char *name, const char *label, GString *rest)
{
    bool by_place = g_ascii_isdigit(*label);
    for (Number number = {.end = name}; next_number(&number);) {
        find_label(name, &number);
        if (by_place ? number.place != g_ascii_strtoull(label, NULL, 10)
                     : g_ascii_strcasecmp(number.label, label) != 0)
            continue;
        /* A setting such as "/threads:8" goes altogether. */
        bool setting = number.label_start > name && number.label_start < number.start &&
                       strchr(":=", number.start[-1]) && strchr("/ ", number.label_start[-1]) &&
                       strchr("/ ", *number.end);
        g_string_truncate(rest, 0);
        g_string_append_len(rest, name, (setting ? number.label_start - 1 : number.start) - name);
        g_string_append(rest, setting ? "" : "{n}");
        g_string_append(rest, number.end);
        return number.value;
    }
    return NAN;
}

struct SfTemplates {
    GHashTable *by_text; /* the number of sizes at which each was seen */
    GHashTable *added;   /* "n name" */
};

SfTemplates *sf_templates_new(void)
{
    SfTemplates *templates = g_new(SfTemplates, 1);
    templates->by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    templates->added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return templates;
}

void sf_templates_free(SfTemplates *templates)
{
    g_hash_table_unref(templates->by_text);
    g_hash_table_unref(templates->added);
    g_free(templates);
}

/* Replaces the occurrences of `n` whose bits are in `subset`. NULL if there are not so many. */
static char *replace(const char *name, double n, guint subset)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *copied = name;
    for (Number number = {.end = name}; subset && next_number(&number);) {
        if (number.value != n)
            continue;
        if (subset & 1) {
            g_string_append_len(out, copied, number.start - copied);
            g_string_append(out, "{n}");
            copied = number.end;
        }
        subset >>= 1;
    }
    return subset ? NULL : g_strconcat(out->str, copied, NULL);
}

void sf_templates_add(SfTemplates *templates, const char *name, double n)
{
    if (!g_hash_table_add(templates->added, g_strdup_printf("%a %s", n, name)))
        return;
    char *text = NULL;
    for (guint subset = 0; subset < 1U << MOST_OCCURRENCES && (text = replace(name, n, subset));
         subset++) {
        guint sizes = GPOINTER_TO_UINT(g_hash_table_lookup(templates->by_text, text));
        g_hash_table_insert(templates->by_text, text, GUINT_TO_POINTER(sizes + 1));
    }
}

const char *sf_template_of(const SfTemplates *templates, const char *name, double n)
{
    const char *best = NULL;
    guint most_sizes = 0;
    for (guint subset = 0; subset < 1U << MOST_OCCURRENCES; subset++) {
        g_autofree char *text = replace(name, n, subset);
        void *kept = NULL;
        void *sizes = NULL;
        if (!text || !g_hash_table_lookup_extended(templates->by_text, text, &kept, &sizes))
            break;
        if (GPOINTER_TO_UINT(sizes) > most_sizes) {
            best = kept;
            most_sizes = GPOINTER_TO_UINT(sizes);
        }
        if (subset == 0 && most_sizes > 1)
            break; /* "v2" at several sizes is a name, even at N = 2 */
    }
    return best;
}
