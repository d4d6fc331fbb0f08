#include "bare/basics.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void *sf_pages_new(size_t size)
{
    void *pages =
        mmap(NULL, SF_MAX(size, 1), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages != MAP_FAILED)
        return pages;
    (void)fputs("scalefit: out of memory\n", stderr);
    _exit(2);
}

void sf_pages_free(void *pages, size_t size)
{
    if (pages)
        munmap(pages, SF_MAX(size, 1));
}

/* A plug-in's names win over libc's, and it may well have an `open`, a `read` or a `close`. */
void sf_read_small_file(const char *path, char *text, size_t size)
{
    int file = openat(AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : pread(file, text, size - 1, 0);
    text[SF_MAX(length, 0)] = '\0';
    if (file >= 0)
        syscall(SYS_close, file);
}
