#include "cli/process.h"

#include "base/format.h"
#include "cli/command.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Worded in advance, while there is memory to do it with. */
static char last_words[200];
static pid_t owner;

bool sf_check_standard_streams(void)
{
    bool has_output = fcntl(STDOUT_FILENO, F_GETFD) >= 0;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", O_RDWR);
    if (!has_output)
        (void)fputs("scalefit: standard output is closed; to do without it, write >/dev/null\n",
                    stderr);
    return has_output;
}

static void give_up(void)
{
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
    _exit(SF_EXIT_INPUT);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (getpid() == owner && strstr(message, "failed to allocate"))
        give_up();
    g_log_default_handler(domain, level, message, data);
}

/* GLib aborts without logging when it lacks even a few bytes. */
static void on_abort(G_GNUC_UNUSED int number)
{
    if (errno == ENOMEM && getpid() == owner)
        give_up();
}

static void word_message(void)
{
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    rlim_t least = MIN(space.rlim_cur, data.rlim_cur);
    if (least == RLIM_INFINITY)
        g_strlcpy(last_words, "scalefit: out of memory\n", sizeof last_words);
    else
        g_snprintf(last_words, sizeof last_words,
                   "scalefit: out of memory; 'ulimit -%c' limits this process to %s\n",
                   least == space.rlim_cur ? 'v' : 'd', sf_bytes((double)least).text);
}

void sf_catch_lack_of_memory(void)
{
    if (owner)
        return;
    owner = getpid();
    word_message();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
    /* Left to itself, jansson would drop the value that it had no room for, and go on. */
    json_set_alloc_funcs(g_malloc, g_free);
}
