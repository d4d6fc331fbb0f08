/* Text files that the build puts inside the program: see sf_embed in cmake/modules.cmake. */
#pragma once

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name; /* without its folder */
    const char *text;
} SfEmbedded;
