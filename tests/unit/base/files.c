#include "base/files.h"
#include "support/check.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static guint count_entries(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    guint count = 0;
    while (g_dir_read_name(dir))
        count++;
    return count;
}

static int enter_new_folder(void **state)
{
    *state = g_dir_make_tmp("scalefit-files-XXXXXX", NULL);
    return chdir(*state);
}

static int remove_folder(void **state)
{
    g_autofree char *folder = *state;
    char *command[] = {"rm", "-rf", folder, NULL};
    return chdir("/") != 0 || !g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                            NULL, NULL, NULL, NULL);
}

static void save(const char *path, const char *text)
{
    assert_true(sf_check_output(path, NULL));
    assert_true(sf_write_output(path, text, strlen(text), NULL));
}

static void assert_holds(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = sf_read_input(path, 100, NULL);
    assert_non_null(bytes);
    assert_int_equal(g_bytes_get_size(bytes), strlen(text));
    assert_string_equal(g_bytes_get_data(bytes, NULL), text);
}

TEST(reads_up_to_the_limit)
{
    GError *error = NULL;
    save("empty", "");
    assert_holds("empty", "");
    save("five", "12345");
    g_autoptr(GBytes) bytes = sf_read_input("five", 5, NULL);
    assert_non_null(bytes);
    assert_null(sf_read_input("five", 4, &error));
    assert_error(error, "larger than the limit of 4 bytes");
    assert_null(sf_read_input("/dev/zero", 1 << 20, &error));
    assert_error(error, "larger than the limit");
}

TEST(reads_standard_input)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "piped", 5), 5);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    assert_holds("-", "piped");
}

TEST(names_why_input_cannot_be_read)
{
    GError *error = NULL;
    assert_null(sf_read_input(".", 1 << 20, &error));
    assert_error(error, "cannot read '.': it is a folder");
    assert_null(sf_read_input(".", 1, &error));
    assert_error(error, "it is a folder");
    assert_null(sf_read_input("absent", 1, &error));
    assert_error(error, "cannot read 'absent': No such file");
}

TEST(checks_output_without_changing_anything)
{
    GError *error = NULL;
    assert_true(sf_check_output("new.json", NULL));
    assert_true(sf_check_output_folder("a/b", NULL));
    assert_int_equal(count_entries("."), 0);
    assert_false(sf_check_output("absent/new.json", &error));
    assert_error(error, "its folder does not exist");
    assert_false(sf_check_output("absent/", &error));
    assert_error(error, "its folder does not exist");
    assert_false(sf_check_output(".", &error));
    assert_error(error, "it is a folder");
    assert_false(sf_check_output("", &error));
    assert_error(error, "cannot write ''");
    save("file", "x");
    assert_false(sf_check_output_folder("file/results", &error));
    assert_error(error, "Not a directory");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(sf_check_output("loop", &error));
    assert_error(error, "symbolic links");
}

TEST(refuses_what_is_read_only)
{
    if (geteuid() == 0)
        skip();
    GError *error = NULL;
    assert_int_equal(mkdir("locked", 0555), 0);
    assert_false(sf_check_output("locked/new", &error));
    assert_error(error, "Permission denied");
    save("kept", "old");
    assert_int_equal(chmod("kept", 0444), 0);
    assert_false(sf_write_output("kept", "new", 3, &error));
    assert_error(error, "Permission denied");
}

TEST(follows_links_and_keeps_the_mode)
{
    assert_int_equal(mkdir("sub", 0777), 0);
    assert_int_equal(symlink("real", "sub/link"), 0);
    save("sub/link", "first");
    assert_int_equal(chmod("sub/real", 0600), 0);
    save("sub/link", "second");
    assert_holds("sub/real", "second");
    assert_true(g_file_test("sub/link", G_FILE_TEST_IS_SYMLINK));
    struct stat status;
    assert_int_equal(stat("sub/real", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0600);
    assert_int_equal(count_entries("sub"), 2);
}

TEST(a_failed_write_leaves_the_older_file)
{
    save("result", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    GError *error = NULL;
    bool written = sf_write_output("result", "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_error(error, "cannot write 'result'");
    assert_holds("result", "old");
    assert_int_equal(count_entries("."), 1);
}

TEST(writes_through_a_fifo)
{
    assert_int_equal(mkfifo("fifo", 0600), 0);
    int reader = open("fifo", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    save("fifo", "through");
    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    assert_string_equal(text, "through");
    close(reader);
}

TEST(writes_through_devices)
{
    GError *error = NULL;
    save("/dev/null", "gone");
    assert_holds("/dev/null", "");
    assert_false(sf_write_output("/dev/full", "x", 1, &error));
    assert_error(error, "cannot write '/dev/full': No space left");
}

TEST(a_descriptor_keeps_its_other_output)
{
    int fd = open("log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", fd);
    assert_int_equal(write(fd, "a", 1), 1);
    save(path, "b");
    assert_int_equal(write(fd, "c", 1), 1);
    close(fd);
    assert_holds("log", "abc");
}

TEST(new_outputs_never_share_a_name)
{
    g_autofree char *first = sf_write_new_output("a/b", "run", "json", "1", 1, NULL);
    g_autofree char *second = sf_write_new_output("a/b", "run", ".json", "2", 1, NULL);
    assert_string_equal(first, "a/b/run.json");
    assert_string_equal(second, "a/b/run-2.json");
    assert_holds(first, "1");
    assert_holds(second, "2");
    assert_int_equal(count_entries("a/b"), 2);
    GError *error = NULL;
    assert_null(sf_write_new_output(first, "run", "json", "3", 1, &error));
    assert_error(error, "cannot write in 'a/b/run.json'");
}

#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(reads_up_to_the_limit),
        IN_NEW_FOLDER(reads_standard_input),
        IN_NEW_FOLDER(names_why_input_cannot_be_read),
        IN_NEW_FOLDER(checks_output_without_changing_anything),
        IN_NEW_FOLDER(refuses_what_is_read_only),
        IN_NEW_FOLDER(follows_links_and_keeps_the_mode),
        IN_NEW_FOLDER(a_failed_write_leaves_the_older_file),
        IN_NEW_FOLDER(writes_through_a_fifo),
        IN_NEW_FOLDER(writes_through_devices),
        IN_NEW_FOLDER(a_descriptor_keeps_its_other_output),
        IN_NEW_FOLDER(new_outputs_never_share_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
