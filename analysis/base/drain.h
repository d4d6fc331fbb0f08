/* Output that leaves in pieces, so that a long document is never whole in memory. */
#pragma once

#include <glib.h>

typedef void (*SfDrain)(const char *piece);

/* Hands `text` over and empties it, once it is long enough to be worth that. `drain` may be NULL.
 */
static inline void sf_drain_if_long(GString *text, SfDrain drain)
{
    if (!drain || text->len < 1 << 16)
        return;
    drain(text->str);
    g_string_truncate(text, 0);
}
