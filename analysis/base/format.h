/* Quantities as people read them. NaN is "-" and infinity is "∞". */
#pragma once

/* Returned by value, for use within one expression: printf("%s", sf_percent(x).text). */
typedef struct {
    char text[32];
} SfShort;

/* Three significant digits, or the whole number if that has more: "0.00208", "16.8", "1773". */
SfShort sf_number(double value);

/* A size as it was given: "16", "0.19177". */
SfShort sf_size(double n);

/* "0.17%", "4.8%", "26.0%", "335%". */
SfShort sf_percent(double fraction);

/* "+4.8%", "-0.17%". */
SfShort sf_signed_percent(double fraction);

/* With a metric prefix: "995", "3.70 M". */
SfShort sf_metric(double value);

/* "200 ns", "1.50 ms", "12.0 s", "5.00 min". */
SfShort sf_duration(double seconds);
SfShort sf_nanoseconds(double ns);

/* "64 B", "32 MiB". */
SfShort sf_bytes(double bytes);
