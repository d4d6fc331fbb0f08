#include "cli/input.h"

#include "base/files.h"
#include "data/json.h"
#include "data/result_json.h"

static const size_t MOST_INPUT_BYTES = (size_t)256 << 20;

const SfOption sf_input_options[] = {
    {"n", "COLUMN", "The column that holds N, by its name or its number from 1", 0},
    {"throughput", "COLUMNS", "The columns that hold throughput: higher is better", 0},
    {"time", "COLUMNS", "The columns that hold the time of the whole job: lower is better", 0},
    {"speedup", "COLUMNS", "The columns that hold speed-up", 0},
    {"group", "COLUMNS", "The columns that tell series apart, or 'none' if rows are repeats", 0},
    {"weak", NULL, "The work grows in proportion to N (weak scaling)", 0},
    {0},
};

SfResult *sf_read_result(G_GNUC_UNUSED const SfArgs *args, const char *path, GError **error)
{
    g_autoptr(GBytes) text = sf_read_input(path, MOST_INPUT_BYTES, error);
    g_autoptr(json_t) document =
        text ? sf_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), path, error)
             : NULL;
    g_autoptr(SfResult) result = document ? sf_result_from_json(document, path, error) : NULL;
    if (result && !isnan(result->estimated_s)) {
        (void)sf_fail(error, "%s is a plan, and holds no measurements", path);
        return NULL;
    }
    return g_steal_pointer(&result);
}
