/* A radix sort: sizes and series differ in few of their bits, so it takes two or three passes. */
#include "import/records.h"

#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS
};

/* Positive doubles are in the order of their bits. */
static guint64 key_of(const SfRecord *record, bool by_series)
{
    guint64 bits = 0;
    memcpy(&bits, &record->n, sizeof bits);
    return by_series ? record->series : bits;
}

static void distribute(const SfRecord *from, SfRecord *to, size_t count, bool by_series, int shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(key_of(&from[i], by_series) >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(key_of(&from[i], by_series) >> shift) % DIGITS]++] = from[i];
}

static bool is_sorted(const SfRecord *records, size_t count)
{
    for (const SfRecord *r = records + 1; r < records + count; r++)
        if (r->series < r[-1].series || (r->series == r[-1].series && r->n < r[-1].n))
            return false;
    return true;
}

void sf_sort_records(SfRecord *records, size_t count)
{
    if (count < 2 || is_sorted(records, count))
        return;
    g_autofree SfRecord *spare = g_new(SfRecord, count);
    SfRecord *from = records;
    for (int by_series = 0; by_series <= 1; by_series++) {
        guint64 varying = 0;
        for (size_t i = 1; i < count; i++)
            varying |= key_of(&from[i], by_series) ^ key_of(from, by_series);
        while (varying) {
            int shift = __builtin_ctzll(varying);
            SfRecord *to = from == records ? spare : records;
            distribute(from, to, count, by_series, shift);
            from = to;
            varying &= ~((guint64)(DIGITS - 1) << shift);
        }
    }
    if (from != records)
        memcpy(records, from, count * sizeof *records);
}
