/* Parsing JSON into a tree of only the parts that are wanted. All of the text is validated. */
#pragma once

#include "data/json.h"

/* A tree takes ten to a hundred times the memory of its text, so its size has limits. */
enum {
    SF_MOST_JSON_OBJECTS = 2000000,
    SF_MOST_JSON_ARRAYS = 5000000,
    SF_MOST_JSON_VALUES = 25000000,
    SF_MOST_JSON_DEPTH = 2048,
};

/* The way from the top of the document to a value. */
typedef struct {
    const char *key; /* NULL in an array */
    size_t index;    /* in an array */
} SfJsonStep;

typedef struct {
    const SfJsonStep *steps;
    size_t depth;
} SfJsonPath;

/* Whether the path is the one in `pattern`, such as "series.#.name". # is any index. */
bool sf_json_path_is(SfJsonPath path, const char *pattern);

typedef enum {
    SF_JSON_KEEP,  /* it joins the tree, and the filter is asked about its members */
    SF_JSON_SKIP,  /* it is null in an object of the tree, and absent from an array */
    SF_JSON_ENTER, /* it is left out, but the filter is asked about its members */
    SF_JSON_TAKE,  /* it is left out, and `take` sees the whole of it */
} SfJsonChoice;

typedef struct {
    SfJsonChoice (*choose)(SfJsonPath path); /* the top is always kept */
    /* Borrows an object. An error begins with one of its keys, and gains the path. */
    bool (*take)(SfJsonPath path, const json_t *object, void *context, GError **error);
    void *context;
} SfJsonFilter;

/* As sf_json_parse. A NULL filter keeps everything. */
json_t *sf_json_parse_parts(const char *text, size_t length, const char *name,
                            const SfJsonFilter *filter, GError **error);
