#include "bare/message.h"

#include "bare/basics.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>

enum {
    ALIGNMENT = 8,
    LEAST_CAPACITY = 16384,
};

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(SF_MOST_FILES * sizeof(int))];
} Enclosure;

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void reserve(SfMessage *message, size_t size)
{
    if (message->data && size <= message->capacity)
        return;
    size_t capacity = SF_MAX(2 * size, LEAST_CAPACITY);
    char *data = sf_pages_new(capacity);
    if (message->data)
        memcpy(data, message->data, message->size);
    sf_pages_free(message->data, message->capacity);
    message->data = data;
    message->capacity = capacity;
}

void sf_message_clear(SfMessage *message)
{
    sf_pages_free(message->data, message->capacity);
    *message = (SfMessage){0};
}

void sf_message_reset(SfMessage *message)
{
    message->size = message->taken = 0;
    message->file_count = 0;
}

void sf_put(SfMessage *message, const void *data, size_t size)
{
    reserve(message, message->size + aligned(size));
    if (size)
        memcpy(message->data + message->size, data, size);
    message->size += aligned(size);
}

void sf_put_text(SfMessage *message, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    sf_put(message, &size, sizeof size);
    sf_put(message, text, size);
}

void sf_put_texts(SfMessage *message, char *const *texts)
{
    for (; *texts; texts++)
        sf_put_text(message, *texts);
    sf_put_text(message, NULL);
}

const void *sf_take(SfMessage *message, size_t size)
{
    if (!size || aligned(size) > message->size - message->taken)
        return NULL;
    message->taken += aligned(size);
    return message->data + message->taken - aligned(size);
}

const char *sf_take_text(SfMessage *message)
{
    const size_t *size = sf_take(message, sizeof *size);
    return size ? sf_take(message, *size) : NULL;
}

/* Moves all of `parts` one way or the other. Descriptors travel with the first byte. */
static bool transfer(int socket, struct msghdr *parts, bool sending)
{
    struct msghdr rest = *parts;
    for (bool first = true; rest.msg_iovlen;) {
        ssize_t moved = sending ? sendmsg(socket, &rest, MSG_NOSIGNAL)
                                : recvmsg(socket, &rest, MSG_CMSG_CLOEXEC);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0)
            return false;
        if (first)
            parts->msg_controllen = rest.msg_controllen;
        first = false;
        rest.msg_control = NULL;
        rest.msg_controllen = 0;
        for (; rest.msg_iovlen && (size_t)moved >= rest.msg_iov->iov_len; rest.msg_iovlen--)
            moved -= (ssize_t)(rest.msg_iov++)->iov_len;
        if (rest.msg_iovlen)
            *rest.msg_iov = (struct iovec){(char *)rest.msg_iov->iov_base + moved,
                                           rest.msg_iov->iov_len - moved};
    }
    return true;
}

bool sf_send(int socket, const SfMessage *message)
{
    uint32_t size = (uint32_t)message->size;
    struct iovec pieces[] = {{&size, sizeof size}, {message->data, size}};
    struct msghdr parts = {.msg_iov = pieces, .msg_iovlen = 2};
    size_t file_bytes = message->file_count * sizeof(int);
    Enclosure files = {.bytes = {0}};
    if (file_bytes) {
        files.header = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(file_bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(files.bytes + CMSG_LEN(0), message->files, file_bytes);
        parts.msg_control = &files;
        parts.msg_controllen = CMSG_SPACE(file_bytes);
    }
    return transfer(socket, &parts, true);
}

bool sf_receive(int socket, SfMessage *message)
{
    sf_message_reset(message);
    uint32_t size = 0;
    Enclosure files = {.bytes = {0}};
    struct msghdr head = {.msg_iov = &(struct iovec){&size, sizeof size},
                          .msg_iovlen = 1,
                          .msg_control = &files,
                          .msg_controllen = sizeof files};
    if (!transfer(socket, &head, false))
        return false;
    if (head.msg_controllen >= CMSG_LEN(sizeof(int))) {
        size_t file_bytes = files.header.cmsg_len - CMSG_LEN(0);
        memcpy(message->files, files.bytes + CMSG_LEN(0), file_bytes);
        message->file_count = (int)(file_bytes / sizeof(int));
    }
    reserve(message, size);
    message->size = size;
    struct msghdr body = {.msg_iov = &(struct iovec){message->data, size}, .msg_iovlen = 1};
    return !size || transfer(socket, &body, false);
}
