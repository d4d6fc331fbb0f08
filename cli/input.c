#include "cli/input.h"

#include "base/files.h"
#include "cli/terminal.h"
#include "data/masking.h"
#include "import/import.h"

const SfOption sf_input_options[] = {
    {"n", "COLUMN", "The column that holds N, by its name or its number from 1", 0},
    {"throughput", "COLUMNS", "The columns that hold throughput: higher is better", 0},
    {"time", "COLUMNS", "The columns that hold the time of the whole job: lower is better", 0},
    {"speedup", "COLUMNS", "The columns that hold speed-up", 0},
    {"latency", "COLUMNS", "The columns that hold the time of one request among N at once", 0},
    {"group", "COLUMNS", "The columns that tell series apart, or 'none' if rows are repeats", 0},
    {"decimal", "point|comma", "The decimal mark, where a number such as 1,234 leaves it open", 0},
    {"weak", NULL, "The work grows in proportion to N (weak scaling)", 0},
    {0},
};

static bool read_options(const SfArgs *args, SfImportOptions *options, GError **error)
{
    *options = (SfImportOptions){
        .n = sf_arg(args, "n"), .group = sf_arg(args, "group"), .weak = sf_flag(args, "weak")};
    for (SfMeasure measure = SF_MEASURE_THROUGHPUT; measure <= SF_MEASURE_LATENCY; measure++) {
        const char *columns = sf_arg(args, sf_measure_option(measure));
        if (columns && options->values)
            return sf_fail(error, "give only one of --%s and --%s",
                           sf_measure_option(options->measure), sf_measure_option(measure));
        if (columns) {
            options->values = columns;
            options->measure = measure;
        }
    }
    int mark = -1;
    if (!sf_arg_choice(args, "decimal", (const char *const[]){"point", "comma", NULL}, &mark,
                       error))
        return false;
    if (mark >= 0)
        options->decimal = ".,"[mark];
    return true;
}

SfResult *sf_read_result(const SfArgs *args, const char *path, GError **error)
{
    SfImportOptions options;
    g_autoptr(GBytes) text = read_options(args, &options, error)
                                 ? sf_read_input(path, SF_MOST_INPUT_BYTES, error)
                                 : NULL;
    if (!text)
        return NULL;
    const char *name = g_str_equal(path, "-") ? "standard input" : path;
    const char *bytes = g_bytes_get_data(text, NULL);
    g_autoptr(SfResult) result =
        sf_import(bytes ? bytes : "", g_bytes_get_size(text), name, &options, error);
    if (result && !isnan(result->estimated_s)) {
        (void)sf_fail(error, "%s is a plan, and holds no measurements", name);
        return NULL;
    }
    if (result)
        sf_result_mask_secrets(result);
    if (result && result->read_as)
        sf_note("Read %s as %s.", name, result->read_as);
    return g_steal_pointer(&result);
}
