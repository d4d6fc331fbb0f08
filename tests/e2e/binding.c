/* A plug-in runs as it would in a program built with it: the same code, and the same surroundings.
 */
#include "support/program.h"

#define BUILD "cc -O2 -shared -fPIC -I" SOURCE_DIR "/include "
#define BRIEFLY " --threads 1 --budget 50ms -o /dev/null"

/* A workload whose set-up fails with the text of `check`, unless that is NULL. */
static void write_checker(const char *path, const char *preamble, const char *check)
{
    g_autofree char *text = g_strdup_printf(
        "#define _GNU_SOURCE\n#include <scalefit/workload.h>\n%s\n"
        "static const char *setup(struct scalefit_team *team) { %s }\n"
        "static void run(struct scalefit_worker *w, uint64_t ops) { w->spin(1, 99 * ops); }\n"
        "SCALEFIT_WORKLOAD(.name = \"checker\", .run = run, .setup = setup);\n",
        preamble, check);
    write_file(path, text);
}

TEST(its_own_functions_win_over_libcs_and_do_not_upset_the_worker)
{
    write_checker("own.c",
                  "int rand(void) { return -7; }\nint open, stat, time;\n"
                  "void read(void) { __builtin_trap(); }\nvoid send(void) { __builtin_trap(); }",
                  "int (*volatile call)(void) = rand; return call() == -7 ? 0 : \"libc's\";");
    expect(0, BUILD "-w own.c -o own.so && scalefit run own.c own.so" BRIEFLY);
}

/* A sanitizer's allocator comes before all others. */
TEST(libc_itself_calls_the_allocator_that_it_is_linked_to)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip();
#endif
    write_file("alloc.c",
               "#include <stddef.h>\nvoid *__libc_malloc(size_t);\n"
               "static __thread char big[65536] __attribute__((tls_model(\"initial-exec\")));\n"
               "int calls(void) { return big[9]; }\n"
               "void *malloc(size_t n) { big[9]++; return __libc_malloc(n); }\n");
    write_checker(
        "user.c", "#include <string.h>\nint calls(void);\nchar *volatile text = \"x\";",
        "int before = calls(); text = strdup(text); return calls() != before ? 0 : \"glibc's\";");
    expect(0,
           "for folder in plain 'a b:c'; do mkdir \"$folder\" && " BUILD
           "alloc.c -o \"$folder/liballoc.so\" && " BUILD "user.c -Lplain -lalloc "
           "-Wl,-rpath,'$ORIGIN' -o \"$folder/user.so\" && scalefit run \"$folder/user.so\"" BRIEFLY
           " || exit; done");
    expect(0, "LDFLAGS=\"-Lplain -lalloc -Wl,-rpath,$PWD/plain\" scalefit run user.c" BRIEFLY);
    expect_refusal("liballoc.so: cannot open", "cp plain/user.so .; scalefit run user.so");
}

TEST(nothing_of_scalefit_is_in_its_process_or_its_childrens)
{
    write_checker(
        "bare.c", "#include <dlfcn.h>\n#include <stdlib.h>\n#include <sys/prctl.h>",
        "if (dlsym(RTLD_DEFAULT, \"g_free\") || dlsym(RTLD_DEFAULT, \"cblas_dgemm\")) "
        "return \"libraries\";"
        "if (prctl(PR_GET_TIMERSLACK) == 1) return \"timer slack\";"
        "return system(\"! grep -q scalefit-plugin /proc/$$/maps\") ? \"inherited\" : 0;");
    expect(0, "scalefit run bare.c" BRIEFLY);
}

TEST(each_block_has_addresses_of_its_own)
{
    if (shell("[ \"$(grep stack /proc/self/maps)\" != \"$(grep stack /proc/self/maps)\" ]")->status)
        skip(); /* addresses are not randomised here */
    write_checker("where.c", "#include <stdio.h>",
                  "printf(\"at %p\\n\", (void *)setup); return 0;");
    expect(0, "[ $(scalefit run where.c" BRIEFLY " 2>&1 | grep '^at ' | sort -u | wc -l) -ge 3 ]");
}

TEST(a_daemon_ends_with_its_block_and_is_the_plug_ins_own)
{
    need_subreaper();
    json_t *result = expect(0, "scalefit run " PLUGINS "faults/daemon.c --json" BRIEFLY)->json;
    assert_true(json_is_true(json_at(result, "series.0.own_threads")));
    assert_no_process_left();
}

TEST(a_library_that_a_command_cannot_preload_is_an_error)
{
    expect_refusal("libjemaloc.so", "scalefit compare --exec 'env true' "
                                    "'env LD_PRELOAD=libjemaloc.so true' --no-pin -o /dev/null");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_own_functions_win_over_libcs_and_do_not_upset_the_worker),
        cmocka_unit_test(libc_itself_calls_the_allocator_that_it_is_linked_to),
        cmocka_unit_test(nothing_of_scalefit_is_in_its_process_or_its_childrens),
        cmocka_unit_test(each_block_has_addresses_of_its_own),
        cmocka_unit_test(a_daemon_ends_with_its_block_and_is_the_plug_ins_own),
        cmocka_unit_test(a_library_that_a_command_cannot_preload_is_an_error),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
