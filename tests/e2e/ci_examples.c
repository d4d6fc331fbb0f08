/* Runs the shell steps of the CI examples against a small git repository. */
#include "support/program.h"

/* The lines of each `|` block, which are those indented further than the line that opens it. */
#define STEPS                                                                                      \
    "awk '{ match($0, /^ */) } RLENGTH <= depth { depth = 0 } depth { print } "                    \
    "/[-:] \\|$/ { match($0, /^ */); depth = RLENGTH }' " SOURCE_DIR "/configs/ci/"
#define COMMIT                                                                                     \
    "git -c user.name=t -c user.email=t@example.invalid -c commit.gpgsign=false commit -q"

/* The change is to a header that the plug-in includes, and it breaks the lock. */
static void make_repository(const char *name)
{
    expect(0,
           "mkdir -p %s/bench %s.tmp && cd %s && git init -q && "
           "{ echo '#include \"../flaw.h\"'; cat " PLUGINS "flawed-lock.c; } > bench/lock.c && "
           "echo '#define FLAW SOUND' > flaw.h && git add . && " COMMIT " -m base && "
           "echo '#define FLAW OPEN' > flaw.h && " COMMIT " -am faster",
           name, name, name);
}

TEST(github_fails_the_job_and_writes_the_summary)
{
    need_cpus(2);
    make_repository("hub");
    expect(4, STEPS "github-actions.yml > steps.sh && cd hub && LOCK=bench/lock.c "
                    "RUNNER_TEMP=$PWD.tmp GITHUB_STEP_SUMMARY=../summary.md "
                    "BASE_SHA=$(git rev-parse HEAD~) bash -e ../steps.sh");
    assert_contains(expect(0, "cat summary.md")->out, "broken mutual exclusion");
}

TEST(gitlab_fails_the_job_and_writes_junit)
{
    need_cpus(2);
    make_repository("lab");
    expect(4, STEPS "gitlab-ci.yml > steps.sh && cd lab && LOCK=bench/lock.c TMPDIR=$PWD.tmp "
                    "CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD~) bash -e ../steps.sh");
    assert_contains(expect(0, "cat lab/gate.xml")->out,
                    "<error message=\"when checked with two workers, broken mutual exclusion");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(github_fails_the_job_and_writes_the_summary),
        cmocka_unit_test(gitlab_fails_the_job_and_writes_junit),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
