/* Messages between two processes of one build, over a stream socket. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    SF_MOST_FILES = 32 /* descriptors that go with one message */
};

/* Starts as zero. Items are taken in the order in which they were put, and are aligned to 8. */
typedef struct {
    char *data;
    size_t size;
    size_t capacity;
    size_t taken;
    int files[SF_MOST_FILES]; /* the receiver must close those that it gets */
    int file_count;
} SfMessage;

void sf_message_clear(SfMessage *message);
/* Empties it, and keeps its memory. */
void sf_message_reset(SfMessage *message);

void sf_put(SfMessage *message, const void *data, size_t size);
/* `text` may be NULL. */
void sf_put_text(SfMessage *message, const char *text);
/* A list that ends with NULL. */
void sf_put_texts(SfMessage *message, char *const *texts);

/* Both point into the message, and are NULL if it has no more. */
const void *sf_take(SfMessage *message, size_t size);
const char *sf_take_text(SfMessage *message);

/* Both are false once the other end has gone. Receiving replaces what the message held. */
bool sf_send(int socket, const SfMessage *message);
bool sf_receive(int socket, SfMessage *message);
