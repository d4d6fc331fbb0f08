/* Telling scalefit's own files from anyone else's, by what they hold. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SF_KIND_FOREIGN, /* scalefit did not write it, or someone has made it their own since */
    SF_KIND_RESULT,
    SF_KIND_CSV,
    SF_KIND_MARKDOWN,
    SF_KIND_HTML,
    SF_KIND_JUNIT,
    SF_KIND_SVG,
} SfKind;

/* Knows the files of every release. The text may be any bytes, and needs no NUL. */
SfKind sf_kind_of(const char *text, size_t length);

/* Such as "a CSV export". */
const char *sf_kind_name(SfKind kind);

/*
 * Markdown has no structure to know it by, and invites editing. This ends it with a line that does
 * not show when rendered, and that holds a checksum of the rest.
 */
char *sf_seal_markdown(const char *text);
