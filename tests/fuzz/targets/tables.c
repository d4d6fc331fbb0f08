/* Tables, and the tools that print text: sysbench, go test and will-it-scale. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(SfResult) result = fuzz_import(data, size);
    /* Presenting costs far more than parsing, so only some inputs go on. */
    if (result && size % 8 == 0)
        fuzz_present(result);
    return 0;
}
