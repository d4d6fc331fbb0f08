#include "process/supervisor.h"
#include "support/program.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

static void start_shell(SfSupervisor *supervisor, const char *script, int output)
{
    sf_supervisor_start(supervisor,
                        &(SfLaunch){.argv = (char *[]){"sh", "-c", (char *)script, NULL},
                                    .files = (const int[]){-1, -1, -1, output},
                                    .file_count = 4});
}

TEST(it_reports_the_status_or_why_there_is_none)
{
    g_autoptr(SfSupervisor) supervisor = sf_supervisor_new(NULL);
    SfEnding ending;
    start_shell(supervisor, "exit 7", -1);
    assert_int_equal(sf_supervisor_wait(supervisor, NULL, 0, 60, &ending, NULL), SF_WAIT_ENDED);
    assert_int_equal(WEXITSTATUS(ending.status), 7);
    start_shell(supervisor, "sleep 600", -1);
    assert_int_equal(sf_supervisor_wait(supervisor, NULL, 0, 0.05, &ending, NULL), SF_WAIT_LATE);
    sf_supervisor_end_all(supervisor);

    GError *error = NULL;
    sf_supervisor_start(
        supervisor,
        &(SfLaunch){.argv = (char *[]){"true", NULL}, .cpus = &(int){8191}, .cpu_count = 1});
    assert_int_equal(sf_supervisor_wait(supervisor, NULL, 0, 60, &ending, &error), SF_WAIT_FAILED);
    assert_error(error, "cannot confine it");
}

/* The pipe ends only once every process that holds it has gone. */
TEST(descendants_in_other_sessions_end_too_and_the_folder_goes)
{
    need_subreaper();
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    SfSupervisor *supervisor = sf_supervisor_new(NULL);
    g_autofree char *folder = sf_supervisor_make_folder(supervisor, NULL);
    assert_true(g_file_test(folder, G_FILE_TEST_IS_DIR));
    start_shell(supervisor, "setsid sh -c 'setsid sleep 600 & echo >&3; sleep 600' &", ends[1]);
    close(ends[1]);
    char byte = 0;
    assert_int_equal(read(ends[0], &byte, 1), 1);
    sf_supervisor_end_all(supervisor);
    assert_int_equal(read(ends[0], &byte, 1), 0);
    sf_supervisor_free(supervisor);
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
    close(ends[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reports_the_status_or_why_there_is_none),
        cmocka_unit_test(descendants_in_other_sessions_end_too_and_the_folder_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
