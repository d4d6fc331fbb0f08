/* The man page, made from the tables behind --help and `scalefit list`. */
#pragma once

/* Returns roff source. */
char *sf_manual(void);
