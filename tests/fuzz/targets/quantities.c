/* Durations, bytes, fractions, counts and numbers. */
#include "base/parse.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    GError *error = NULL;
    double value = NAN;
    if (settled(sf_parse_duration(text, &value, &error), &error))
        REQUIRE(isfinite(value) && value >= 0);
    if (settled(sf_parse_bytes(text, &value, &error), &error))
        REQUIRE(isfinite(value) && value >= 0 && value == floor(value));
    if (settled(sf_parse_fraction(text, &value, &error), &error))
        REQUIRE(value >= 0 && value <= 1);
    bool is_number = settled(sf_parse_number(text, &value, &error), &error);
    REQUIRE(!is_number || isfinite(value));
    uint64_t count = 0;
    if (settled(sf_parse_count(text, 1, UINT32_MAX, &count, &error), &error))
        REQUIRE(count >= 1 && count <= UINT32_MAX && is_number && value == (double)count);
    return 0;
}
