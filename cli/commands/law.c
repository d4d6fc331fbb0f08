#include "report/law.h"
#include "base/names.h"
#include "base/parse.h"
#include "cli/command.h"
#include "cli/terminal.h"

#include <math.h>
#include <string.h>

enum {
    MOST_POINTS = 100000
};

static const double MOST_FIGURE = 1e12;
static const char USUAL_SIZES[] = "1,2,4,8,16,32,64,128,256,512,1024";

static const SfOption own_options[] = {
    {"serial", "FRACTION", "amdahl, gustafson: the serial fraction, such as 5% or 0.05", 0},
    {"alpha", "NUMBER", "usl: contention", 0},
    {"beta", "NUMBER", "usl: coherency", 0},
    {"speedup", "NUMBERS", "implied: the speed-up that was seen, or one for each N", 0},
    {"n", "SIZES", "Workers, such as 100 or 8,32 or 1..64 (default: powers of 2 up to 1024)", 0},
    {0},
};

/* The options that each law needs, by kind. It takes no others but --n. */
static const char *const NEEDS[][3] = {{"serial"}, {"serial"}, {"alpha", "beta"}, {"speedup", "n"}};

static bool check_options(const SfArgs *args, SfLawKind kind, GError **error)
{
    for (const SfOption *option = own_options; option->name; option++) {
        bool needed = g_strv_contains(NEEDS[kind], option->name);
        if (!needed && sf_arg(args, option->name) && !g_str_equal(option->name, "n"))
            return sf_fail(error, "law %s does not take --%s", sf_law_names[kind], option->name);
    }
    for (const char *const *name = NEEDS[kind]; *name; name++)
        if (!sf_arg(args, *name))
            return sf_fail(error, "law %s needs --%s", sf_law_names[kind], *name);
    return true;
}

static bool parse_within(const char *text, double least, double *value, GError **error)
{
    return sf_parse_number(text, value, error) &&
           ((*value >= least && *value <= MOST_FIGURE) ||
            sf_fail(error, "%s is not from %g to %g", text, least, MOST_FIGURE));
}

static bool parse_sizes(char *item, GArray *sizes, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(item, "..", 2);
    double first = NAN;
    double last = NAN;
    if (!parse_within(*item ? ends[0] : "", 1, &first, error) ||
        !parse_within(ends[1] ? ends[1] : ends[0], 1, &last, error))
        return false;
    if (last < first)
        return sf_fail(error, "the range '%s' runs backwards", item);
    if (last - first + 1 + sizes->len > MOST_POINTS)
        return sf_fail(error, "that is more than the limit of %d sizes", MOST_POINTS);
    for (guint i = 0; first + i <= last; i++)
        g_array_append_val(sizes, (double){first + i});
    return true;
}

/* "30x" is 30. */
static bool parse_speedup(char *item, GArray *speedups, GError **error)
{
    if (g_str_has_suffix(item, "x") || g_str_has_suffix(item, "×"))
        *g_utf8_prev_char(item + strlen(item)) = '\0';
    double speedup = NAN;
    if (!parse_within(item, 1 / MOST_FIGURE, &speedup, error))
        return false;
    g_array_append_val(speedups, speedup);
    return true;
}

static bool read_list(const SfArgs *args, const char *name, const char *usual,
                      bool (*parse)(char *, GArray *, GError **), GArray *numbers, GError **error)
{
    const char *text = sf_arg(args, name) ? sf_arg(args, name) : usual;
    g_auto(GStrv) items = g_strsplit(*text ? text : " ", ",", -1);
    for (char **item = items; *item; item++)
        if (!parse(g_strstrip(*item), numbers, error))
            return sf_blame_option(args, name, error);
    return true;
}

/* Unlike a fraction, it may be above 1. */
static bool read_coefficient(const SfArgs *args, const char *name, double *value, GError **error)
{
    const char *text = sf_arg(args, name);
    return !text ||
           (strchr(text, '%') ? sf_parse_fraction(text, value, error)
                              : parse_within(text, 0, value, error)) ||
           sf_blame_option(args, name, error);
}

static bool imply(const SfArgs *args, const GArray *sizes, SfLaw *law, GError **error)
{
    g_autoptr(GArray) speedups = g_array_new(FALSE, FALSE, sizeof(double));
    if (!read_list(args, "speedup", "", parse_speedup, speedups, error))
        return false;
    if (speedups->len != sizes->len && speedups->len > 1 && sizes->len > 1)
        return sf_fail(error, "there are %u speed-ups for %u sizes; give one for each",
                       speedups->len, sizes->len);
    for (guint i = 0; i < MAX(speedups->len, sizes->len); i++)
        sf_law_imply(law, g_array_index(sizes, double, MIN(i, sizes->len - 1)),
                     g_array_index(speedups, double, MIN(i, speedups->len - 1)));
    return sizes->len > 1 || g_array_index(sizes, double, 0) > 1 ||
           sf_fail(error, "--n: one worker implies nothing; give an N above 1");
}

static bool calculate(const SfArgs *args, SfLaw *law, GError **error)
{
    if (args->operands->len != 1)
        return sf_fail(error, "name one law: amdahl, gustafson, usl or implied");
    int kind = sf_name_index("law", sf_operand(args, 0), sf_law_names, error);
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
    law->kind = (SfLawKind)kind;
    if (kind < 0 || !check_options(args, law->kind, error) ||
        !sf_arg_fraction(args, "serial", &law->alpha, error) ||
        !read_coefficient(args, "alpha", &law->alpha, error) ||
        !read_coefficient(args, "beta", &law->beta, error) ||
        !read_list(args, "n", USUAL_SIZES, parse_sizes, sizes, error))
        return false;
    if (law->kind == SF_LAW_IMPLIED)
        return imply(args, sizes, law, error);
    for (guint i = 0; i < sizes->len; i++)
        sf_law_evaluate(law, g_array_index(sizes, double, i));
    return true;
}

static SfExit run_law(const SfArgs *args, GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(SfLawPoint));
    SfLaw law = {.points = points};
    if (!calculate(args, &law, error))
        return SF_EXIT_INPUT;
    sf_print_and_free(sf_flag(args, "json") ? sf_json_law(&law)
                                            : sf_text_law(&law, sf_stream_style(stdout)));
    return SF_EXIT_SUCCESS;
}

const SfCommand sf_law_command = {
    .name = "law",
    .usage = "amdahl|gustafson --serial FRACTION [--n SIZES]\n"
             "usl --alpha NUMBER --beta NUMBER [--n SIZES]\n"
             "implied --speedup NUMBERS --n SIZES",
    .summary = "Work out what a law of scaling gives, or what a speed-up implies",
    .description = "Calculates speed-up and efficiency from parameters that you give. Amdahl's law "
                   "is for fixed work, and Gustafson's for work that grows with N. The Universal "
                   "Scalability Law adds a cost for each pair of workers, and so has a peak.",
    .examples = "scalefit law amdahl --serial 5% --n 100\n"
                "scalefit law usl --alpha 0.03 --beta 0.0001 --n 1..400\n"
                "scalefit law implied --speedup 30,24,16,8 --n 32",
    .options = {own_options, sf_common_options},
    .run = run_law,
};
