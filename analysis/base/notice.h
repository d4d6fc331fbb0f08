/*
 * How processes learn of each other: a notice is a shared fcntl lock on a range of numbers of some
 * folder. That needs only the right to read the folder, so it works between users; it never blocks,
 * leaves no file, is not inherited, and goes with its process however that ends.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Returns -1 if it cannot be read; then nothing is posted or seen. */
int sf_noticeboard_open(const char *folder);
/* Withdraws this process's notices on that folder, as closing any descriptor of it does. */
void sf_noticeboard_close(int board);

void sf_notice_post(int board, off_t first, off_t count);

/* Whether another process has posted any of these numbers. */
bool sf_notice_is_posted(int board, off_t first, off_t count);
