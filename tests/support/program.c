#include "support/program.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch;
static Outcome last;

static void forget_outcome(void)
{
    g_free(last.out);
    g_free(last.err);
    json_decref(last.json);
    last = (Outcome){0};
}

int enter_scratch_folder(G_GNUC_UNUSED void **state)
{
    g_autofree char *folder = g_path_get_dirname(PROGRAM);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    scratch = g_dir_make_tmp("scalefit-test-XXXXXX", NULL);
    return scratch ? g_chdir(scratch) : -1;
}

int leave_scratch_folder(G_GNUC_UNUSED void **state)
{
    int status = g_chdir("/") || shell("rm -rf '%s'", scratch)->status;
    g_clear_pointer(&scratch, g_free);
    forget_outcome();
    return status;
}

const Outcome *shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    forget_outcome();
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", line, NULL}, NULL, G_SPAWN_DEFAULT,
                             NULL, NULL, &last.out, &last.err, &status, NULL));
    last.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    last.json = json_loads(last.out, JSON_REJECT_DUPLICATES, NULL);
    return &last;
}

const Outcome *check_status(const Outcome *outcome, int status, const char *file, int line)
{
    if (outcome->status != status) {
        print_error("status %d, not %d\n%.300s\n%.600s\n", outcome->status, status, outcome->out,
                    outcome->err);
        _fail(file, line);
    }
    return outcome;
}

void check_refusal(const Outcome *outcome, const char *part, const char *file, int line)
{
    check_status(outcome, 2, file, line);
    check_contains(outcome->err, part, TRUE, file, line);
    if (*outcome->out || strcspn(outcome->err, "\n") + 1 != strlen(outcome->err)) {
        print_error("more than one line:\n%.300s\n%.600s\n", outcome->out, outcome->err);
        _fail(file, line);
    }
}

json_t *json_at(json_t *root, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++)
        root = json_is_array(root) ? json_array_get(root, strtoul(*step, NULL, 10))
                                   : json_object_get(root, *step);
    return root;
}

double number_at(json_t *root, const char *path)
{
    json_t *value = json_at(root, path);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *text_at(json_t *root, const char *path)
{
    return json_string_value(json_at(root, path));
}

bool has_finding(json_t *series, const char *code)
{
    json_t *findings = json_at(series, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (g_strcmp0(text_at(json_array_get(findings, i), "code"), code) == 0)
            return true;
    return false;
}

void write_file(const char *path, const char *text)
{
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

void need_cpus(int count)
{
    if (shell("scalefit run shared-nothing --plan --threads %d", count)->status == 2)
        skip();
}

static int count_processes(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    g_autofree char *here = g_file_read_link("/proc/self/cwd", NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *link = g_build_filename("/proc", name, "cwd", NULL);
        g_autofree char *folder = g_file_read_link(link, NULL);
        long pid = strtol(name, NULL, 10);
        count += pid > 0 && pid != getpid() && g_strcmp0(folder, here) == 0;
    }
    return count;
}

void need_subreaper(void)
{
    if (prctl(PR_SET_CHILD_SUBREAPER, 0))
        skip();
}

void assert_no_process_left(void)
{
    for (int tries = 0; tries < 500 && count_processes(); tries++)
        g_usleep(20000);
    assert_int_equal(count_processes(), 0);
}
