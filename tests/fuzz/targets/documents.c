/* Results, and the other tools' output, through the analysis and every renderer. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(SfResult) result = fuzz_import(data, size);
    if (result)
        fuzz_present(result);
    return 0;
}
