/* Masking passwords and tokens in commands, and in text that may quote them. */
#pragma once

#define SF_MASK "***"

/*
 * A copy of `text`, or NULL, with SF_MASK for each secret that its form gives away, as
 * docs/saving.md lists them. Quotes are read as a shell reads them, and inside each other.
 */
char *sf_mask_evident_secrets(const char *text);

/*
 * Remembers the secrets of a command line for the rest of the process, because a command's output
 * can repeat one in any form. NULL has none. Not thread-safe.
 */
void sf_remember_secrets(const char *command);

/* Masks the remembered secrets as well as the evident ones. */
char *sf_mask_secrets(const char *text);
