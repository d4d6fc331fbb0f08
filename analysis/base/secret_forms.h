/* The names and forms that give a secret away. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether an option, variable, key or header of this name holds a secret, given its value. */
bool sf_names_a_secret(const char *name, const char *value);

/* Such as $TOKEN, {n} or a mask: nothing is given away. */
bool sf_stands_for_a_value(const char *text);

/* A pattern whose group "secret" is one; if it has a group "name" too, that name decides. */
typedef struct {
    const char *pattern;
    /* If not NULL, it holds only after a word that matches this, in the same command. */
    const char *program;
} SfSecretForm;

/*
 * Those with a program see one word, after the word before it and a newline. The others see all of
 * the text. The list ends with a NULL pattern.
 */
extern const SfSecretForm sf_secret_forms[];
