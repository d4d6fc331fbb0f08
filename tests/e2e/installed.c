/* `cmake --install`, and use from any folder. tests/install has the slower checks that need root.
 */
#include "support/program.h"

#define BRIEFLY " --threads 1 --budget 1s"
/* A file in the way stops root too. */
#define ELSEWHERE "here=$PWD; mkdir -p full; cd full; : > results; "

static int install(void **state)
{
    return enter_scratch_folder(state) ||
           shell(CMAKE " --install " BINARY_DIR " --prefix first && mv first moved")->status;
}

TEST(everything_is_installed)
{
    expect(0, "cd moved && test -x bin/scalefit && cd share && ls doc/scalefit/copyright "
              "doc/scalefit/docs/install.md scalefit/configs/lessons/1-amdahl.json "
              "bash-completion/completions/scalefit zsh/site-functions/_scalefit "
              "fish/vendor_completions.d/scalefit.fish");
    assert_contains(expect(0, "gzip -dc moved/share/man/man1/scalefit.1.gz")->out, ".TH SCALEFIT");
    expect(1, "grep -rIF -e '" SOURCE_DIR "/' -e \"$PWD\" moved");
}

TEST(the_installed_program_finds_its_worker_and_a_lone_copy_says_what_it_lacks)
{
    if (shell("moved/bin/scalefit --version")->status)
        skip(); /* it was built for another processor */
    expect(0, "moved/bin/scalefit run shared-nothing -o /dev/null" BRIEFLY);
    expect_refusal("copy scalefit-worker", "cp moved/bin/scalefit lone; ./lone run -o /dev/null");
}

TEST(pkg_config_finds_the_headers)
{
    expect(0, "cc -shared -fPIC moved/share/scalefit/examples/counter.c -o counter.so "
              "$(PKG_CONFIG_LIBDIR=moved/share/pkgconfig pkg-config --cflags scalefit) && "
              "scalefit run counter.so" BRIEFLY);
}

TEST(cmake_finds_the_headers_and_the_program)
{
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.20)\n"
               "project(mine C)\n"
               "find_package(scalefit " SCALEFIT_VERSION " REQUIRED)\n"
               "add_library(mine MODULE moved/share/scalefit/examples/counter.c)\n"
               "target_link_libraries(mine scalefit::headers)\n"
               "file(GENERATE OUTPUT program CONTENT "
               "$<TARGET_FILE:scalefit::scalefit>)\n");
    expect(0, "CC=cc " CMAKE " -B mine -DCMAKE_PREFIX_PATH=$PWD/moved && " CMAKE " --build mine && "
              "scalefit run mine/libmine.so" BRIEFLY);
    assert_contains(expect(0, "cat mine/program")->out, "/moved/bin/scalefit");
}

TEST(a_folder_that_cannot_be_written_saves_in_the_state_directory)
{
    const Outcome *run =
        expect(0, ELSEWHERE "HOME=$here XDG_STATE_HOME= scalefit run shared-nothing" BRIEFLY);
    assert_contains(run->err, "/.local/state/scalefit/results/run-");
    expect(0, "scalefit fit .local/state/scalefit/results/run-*.json");
    expect_refusal("name a file with -o", ELSEWHERE "XDG_STATE_HOME=$PWD/results scalefit run");
    expect_refusal("cannot write",
                   ELSEWHERE "XDG_STATE_HOME=$here scalefit run -o results/named.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_is_installed),
        cmocka_unit_test(the_installed_program_finds_its_worker_and_a_lone_copy_says_what_it_lacks),
        cmocka_unit_test(pkg_config_finds_the_headers),
        cmocka_unit_test(cmake_finds_the_headers_and_the_program),
        cmocka_unit_test(a_folder_that_cannot_be_written_saves_in_the_state_directory),
    };
    return cmocka_run_group_tests(tests, install, leave_scratch_folder);
}
