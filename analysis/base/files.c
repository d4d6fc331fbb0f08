#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16,
    MOST_LINKS = 40, /* as in the kernel */
    NEW_FILE_MODE = 0666,
    NEW_FOLDER_MODE = 0777,
};

/* The static functions below that return int give 0 or an errno value. */
static bool succeeded(int cause, const char *verb, const char *path, GError **error)
{
    if (cause == 0)
        return true;
    const char *reason = cause == EISDIR ? "it is a folder" : g_strerror(cause);
    return sf_fail(error, "cannot %s '%s': %s", verb, path, reason);
}

static int read_all(int fd, size_t limit_bytes, GString *text)
{
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > limit_bytes)
        return EFBIG;
    char chunk[CHUNK_BYTES];
    for (;;) {
        ssize_t count = read(fd, chunk, sizeof chunk);
        if (count <= 0)
            return count == 0 ? 0 : errno;
        if ((size_t)count > limit_bytes - text->len)
            return EFBIG;
        g_string_append_len(text, chunk, count);
    }
}

GBytes *sf_read_input(const char *path, size_t limit_bytes, GError **error)
{
    bool standard = strcmp(path, "-") == 0;
    int fd = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) text = g_string_new(NULL);
    int cause = fd < 0 ? errno : read_all(fd, limit_bytes, text);
    if (fd >= 0)
        close(fd);
    if (cause == EFBIG) {
        g_autofree char *limit = g_format_size_full(limit_bytes, G_FORMAT_SIZE_IEC_UNITS);
        g_set_error(error, SF_ERROR, SF_ERROR_INPUT,
                    "cannot read '%s': it is larger than the limit of %s", path, limit);
        return NULL;
    }
    if (!succeeded(cause, "read", path, error))
        return NULL;
    return g_string_free_to_bytes(g_steal_pointer(&text));
}

/* Where an output path leads. */
typedef struct {
    char *path;  /* with no link as its last part, unless it names `fd` */
    int fd;      /* the open descriptor that it names, or -1 */
    mode_t mode; /* 0 if nothing is there yet */
} Target;

static void clear_target(Target *target)
{
    g_free(target->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, clear_target)

/* Replacing the file behind /dev/stdout would lose whatever else is written to it. */
static bool holds_own_descriptors(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *own = realpath("/proc/self/fd", NULL);
    return real && g_strcmp0(real, own) == 0;
}

/* Follows links by hand, because realpath refuses one whose file does not exist yet. */
static int find_target(const char *path, Target *target)
{
    *target = (Target){.path = g_strdup(path), .fd = -1};
    for (int links = 0; links < MOST_LINKS; links++) {
        struct stat status;
        if (lstat(target->path, &status) != 0)
            return errno == ENOENT && *path ? 0 : errno;
        g_autofree char *link = g_file_read_link(target->path, NULL);
        if (!link) {
            target->mode = status.st_mode;
            return S_ISDIR(status.st_mode) ? EISDIR : 0;
        }
        g_autofree char *folder = g_path_get_dirname(target->path);
        if (holds_own_descriptors(folder)) {
            g_autofree char *number = g_path_get_basename(target->path);
            target->fd = (int)strtol(number, NULL, 10);
            return 0;
        }
        g_free(target->path);
        target->path =
            g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return ELOOP;
}

static int check_folder(const char *folder)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0)
        return errno;
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return ENOTDIR;
    if (access(folder, W_OK | X_OK) != 0)
        return errno;
    bool no_blocks = disk.f_blocks > 0 && (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
    bool no_inodes = disk.f_files > 0 && disk.f_ffree == 0;
    return no_blocks || no_inodes ? ENOSPC : 0;
}

static int check_target(const Target *target)
{
    if (target->fd >= 0)
        return (fcntl(target->fd, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0;
    if (target->mode && access(target->path, W_OK) != 0)
        return errno;
    if (target->mode && !S_ISREG(target->mode))
        return 0;
    g_autofree char *folder = g_path_get_dirname(target->path);
    return check_folder(folder);
}

static bool find_writable_target(const char *path, Target *target, GError **error)
{
    int cause = find_target(path, target);
    if (cause == 0)
        cause = check_target(target);
    if (cause == ENOENT && *path)
        return sf_fail(error, "cannot write '%s': its folder does not exist", path);
    return succeeded(cause, "write", path, error);
}

bool sf_check_output(const char *path, GError **error)
{
    g_auto(Target) target = {0};
    return find_writable_target(path, &target, error);
}

bool sf_check_output_folder(const char *folder, GError **error)
{
    g_autofree char *nearest = g_canonicalize_filename(folder, NULL);
    while (!g_file_test(nearest, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        char *parent = g_path_get_dirname(nearest);
        g_free(nearest);
        nearest = parent;
    }
    return succeeded(check_folder(nearest), "write in", folder, error);
}

static int write_all(int fd, const char *text, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(fd, text + done, length - done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += (size_t)MAX(count, 0);
    }
    return 0;
}

static int write_through(const char *path, const char *text, size_t length)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return errno;
    int cause = write_all(fd, text, length);
    close(fd);
    return cause;
}

static int fill(int fd, mode_t mode, const char *text, size_t length)
{
    if (mode)
        (void)fchmod(fd, mode & ACCESSPERMS); /* some file systems have no modes */
    int cause = write_all(fd, text, length);
    return cause == 0 && fsync(fd) != 0 ? errno : cause;
}

/* The file gets its name only once it is whole, so a kill leaves nothing. NFS cannot do this. */
static bool write_unnamed(const char *folder, const char *draft, mode_t mode, const char *text,
                          size_t length)
{
    int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (fd < 0)
        return false;
    g_autofree char *self = g_strdup_printf("/proc/self/fd/%d", fd);
    bool named = fill(fd, mode, text, length) == 0 &&
                 linkat(AT_FDCWD, self, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0;
    close(fd);
    return named;
}

/* Writes a hidden file in `folder`, ready to be renamed. A `mode` of 0 follows the umask. */
static int write_draft(const char *folder, mode_t mode, const char *text, size_t length,
                       char **draft)
{
    *draft = g_strdup_printf("%s/.scalefit-%08x%08x", folder, g_random_int(), g_random_int());
    if (write_unnamed(folder, *draft, mode, text, length))
        return 0;
    int fd = open(*draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    if (fd < 0)
        return errno;
    int cause = fill(fd, mode, text, length);
    close(fd);
    if (cause != 0)
        unlink(*draft);
    return cause;
}

static int replace(const Target *target, const char *text, size_t length)
{
    g_autofree char *folder = g_path_get_dirname(target->path);
    g_autofree char *draft = NULL;
    int cause = write_draft(folder, target->mode, text, length, &draft);
    if (cause == 0 && rename(draft, target->path) != 0) {
        cause = errno;
        unlink(draft);
    }
    return cause;
}

static int write_target(const Target *target, const char *text, size_t length)
{
    if (target->fd >= 0)
        return write_all(target->fd, text, length);
    if (target->mode && !S_ISREG(target->mode))
        return write_through(target->path, text, length);
    return replace(target, text, length);
}

bool sf_hand_over_output(const char *path, const char *text, size_t length, bool *unread,
                         GError **error)
{
    g_auto(Target) target = {0};
    if (!find_writable_target(path, &target, error))
        return false;
    int cause = write_target(&target, text, length);
    *unread = cause == EPIPE;
    return *unread || succeeded(cause, "write", path, error);
}

bool sf_write_output(const char *path, const char *text, size_t length, GError **error)
{
    return sf_hand_over_output(path, text, length, &(bool){false}, error);
}

char *sf_output_file(const char *path)
{
    g_auto(Target) target = {0};
    bool is_file =
        find_target(path, &target) == 0 && target.fd < 0 && (!target.mode || S_ISREG(target.mode));
    return is_file ? g_steal_pointer(&target.path) : NULL;
}

/* Fails with EEXIST if `path` is taken. NFS has only the second way, and FAT only the first. */
static int rename_to_new(const char *draft, const char *path)
{
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0)
        return 0;
    if (errno != EINVAL || link(draft, path) != 0)
        return errno;
    unlink(draft);
    return 0;
}

char *sf_write_new_output(const char *folder, const char *stem, const char *extension,
                          const char *text, size_t length, GError **error)
{
    g_autofree char *draft = NULL;
    int cause = g_mkdir_with_parents(folder, NEW_FOLDER_MODE) != 0
                    ? errno
                    : write_draft(folder, 0, text, length, &draft);
    if (!succeeded(cause, "write in", folder, error) || !draft)
        return NULL;

    const char *ending = extension + (*extension == '.');
    for (unsigned attempt = 1;; attempt++) {
        g_autofree char *name = attempt == 1 ? g_strdup_printf("%s.%s", stem, ending)
                                             : g_strdup_printf("%s-%u.%s", stem, attempt, ending);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        cause = rename_to_new(draft, path);
        if (cause == EEXIST)
            continue;
        if (succeeded(cause, "write", path, error))
            return g_steal_pointer(&path);
        unlink(draft);
        return NULL;
    }
}
