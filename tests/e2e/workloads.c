/* The built-in workloads away from their defaults: odd teams, every variant, and bad keys. */
#include "support/program.h"

#include <math.h>

#define QUICKLY "--oversubscribe --budget 1ms --timeout 2m --json -o /dev/null"

static void assert_verifies(const char *workload, const char *threads, size_t sizes)
{
    json_t *result = expect(0, "scalefit run %s --threads %s " QUICKLY, workload, threads)->json;
    assert_int_equal(json_array_size(json_at(result, "series.0.points")), sizes);
}

/* Every trial counted whole operations, each of which is worth `work`. */
static void assert_counts_in(const char *workload, double work)
{
    json_t *result = expect(0, "scalefit run %s --threads 3 " QUICKLY, workload)->json;
    size_t index = 0;
    json_t *trial = NULL;
    assert_true(json_array_size(json_at(result, "series.0.points.0.trials")) > 0);
    json_array_foreach (json_at(result, "series.0.points.0.trials"), index, trial) {
        double rounds = number_at(trial, "operations") / work;
        assert_true(rounds > 0.99);
        assert_close(rounds, round(rounds), 1e-6);
    }
}

TEST(counters_verify_when_workers_share_shards_and_cpus)
{
    assert_verifies("atomic-counter:think=0", "3", 1);
    assert_verifies("cas-loop:hold=100ns", "3", 1);
    assert_verifies("thread-local:flush=7", "3", 1);
    assert_verifies("sharded-lock:shards=2,hold=50ns", "1,5", 2);
    assert_verifies("sharded-lock:shards=3,by=key,lock=clh", "1,2", 2);
}

TEST(fork_join_divides_any_round_among_any_team)
{
    assert_verifies("fan-in:arity=2", "1,2,7", 3);
    assert_verifies("fan-in:arity=3,round=1ns", "4,10", 2);
    assert_verifies("straggler:skew=2.7,dynamic=1", "1,2,7", 3);
    assert_verifies("straggler:skew=1,dynamic=1,round=3ns", "20", 1);
    assert_verifies("straggler:skew=1000", "3", 1);
}

TEST(a_weak_round_counts_for_the_work_in_it)
{
    assert_counts_in("fan-in --weak", 3);
    assert_counts_in("straggler:dynamic=1 --weak", 3);
    assert_counts_in("coordination:alpha=0.25,round=2ms --weak", 2.5);
}

TEST(memory_workloads_verify_at_awkward_sizes)
{
    assert_verifies("bandwidth:kernel=read,size=96KiB", "1,3", 2);
    assert_verifies("bandwidth:kernel=write,size=2MiB", "1,3", 2);
    assert_verifies("bandwidth:kernel=copy,size=2097153", "1,3", 2);
    assert_verifies("bandwidth:kernel=triad,size=5MB", "1,3", 2);
    assert_verifies("cache-fit:size=100", "1,3", 2);
}

TEST(bad_keys_are_named)
{
    expect_refusal("read, write, copy or triad", "scalefit run bandwidth:kernel=scale");
    expect_refusal("size must be", "scalefit run bandwidth:size=4KiB");
    expect_refusal("size must be", "scalefit run cache-fit:size=2GiB");
    expect_refusal("shards must be", "scalefit run sharded-lock:shards=0");
    expect_refusal("worker or key", "scalefit run sharded-lock:by=hash");
    expect_refusal("flush must be", "scalefit run thread-local:flush=0");
    expect_refusal("arity must be", "scalefit run fan-in:arity=1");
    expect_refusal("skew must be", "scalefit run straggler:skew=0.5");
    expect_refusal("0 or 1", "scalefit run straggler:dynamic=2");
    expect_refusal("--weak", "scalefit run bandwidth --weak");
}

TEST(sharded_lock_catches_a_lock_that_does_not_exclude)
{
    need_cpus(2);
    write_file("none.c", "#include <scalefit/lock.h>\n"
                         "static void pass(void *lock, void *local) { (void)lock; (void)local; }\n"
                         "SCALEFIT_LOCK(.name = \"none\", .size = 8, .acquire = pass, "
                         ".release = pass);\n");
    const Outcome *outcome =
        expect(4, "scalefit run sharded-lock:shards=1,lock=none.c --threads 2 -o /dev/null");
    assert_contains(outcome->err, "broken mutual exclusion");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_verify_when_workers_share_shards_and_cpus),
        cmocka_unit_test(fork_join_divides_any_round_among_any_team),
        cmocka_unit_test(a_weak_round_counts_for_the_work_in_it),
        cmocka_unit_test(memory_workloads_verify_at_awkward_sizes),
        cmocka_unit_test(bad_keys_are_named),
        cmocka_unit_test(sharded_lock_catches_a_lock_that_does_not_exclude),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
