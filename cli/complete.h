/* Shell completion, made from the tables of commands, options, workloads, locks and lessons. */
#pragma once

/*
 * `words` follow the program's name, and the last is the one being typed, perhaps empty. The first
 * line of the answer says what the shell should offer by itself: files, folders, programs or
 * nothing. Each further line is a whole word, a tab and a description.
 */
char *sf_complete(int count, char *const *words);
