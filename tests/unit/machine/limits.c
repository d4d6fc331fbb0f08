#include "fixtures.h"

#include "machine/isolation.h"
#include "machine/limits.h"

#include <math.h>

static void nothing_is_known_of_an_empty_root(void **state)
{
    assert_true(isnan(sf_cpu_quota(*state)));
    assert_null(sf_governor(*state, 0));
}

static void v2_takes_the_least_of_all_ancestors(void **state)
{
    put(*state, "proc/self/mountinfo", "30 1 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw\n");
    put(*state, "proc/self/cgroup", "0::/a/b:1/c\n");
    put(*state, "cg/a/b:1/c/cpu.max", "max 100000\n");
    put(*state, "cg/other/cpu.max", "1000 100000\n");
    assert_true(isnan(sf_cpu_quota(*state)));
    put(*state, "cg/a/b:1/cpu.max", "400000 100000\n");
    assert_close(sf_cpu_quota(*state), 4, 0);
    put(*state, "cg/a/cpu.max", "125000 50000\n");
    assert_close(sf_cpu_quota(*state), 2.5, 0);
}

static void v1_is_found_beside_a_v2_tree(void **state)
{
    put(*state, "proc/self/mountinfo",
        "30 1 0:26 / /cg/unified rw - cgroup2 cgroup2 rw\n"
        "31 1 0:27 / /cg/set rw - cgroup cgroup rw,cpuset\n"
        "32 1 0:28 / /cg/cpu\\040time rw - cgroup cgroup rw,cpu,cpuacct\n");
    put(*state, "proc/self/cgroup", "3:cpuset:/elsewhere\n2:cpu,cpuacct:/job\n0::/\n");
    put(*state, "cg/cpu time/cpu.cfs_quota_us", "-1\n");
    put(*state, "cg/cpu time/cpu.cfs_period_us", "100000\n");
    put(*state, "cg/cpu time/job/cpu.cfs_quota_us", "50000\n");
    put(*state, "cg/cpu time/job/cpu.cfs_period_us", "100000\n");
    assert_close(sf_cpu_quota(*state), 0.5, 0);
}

static void a_container_mounts_only_its_subtree(void **state)
{
    put(*state, "proc/self/mountinfo", "30 1 0:26 /docker/ab /cg ro - cgroup2 cgroup2 rw\n");
    put(*state, "cg/cpu.max", "200000 100000\n");
    put(*state, "proc/self/cgroup", "0::/docker/ab\n");
    assert_close(sf_cpu_quota(*state), 2, 0);
    put(*state, "proc/self/cgroup", "0::/docker/abc\n");
    assert_true(isnan(sf_cpu_quota(*state)));
}

static void a_memory_limit_counts_if_it_is_below_the_installed_memory(void **state)
{
    double installed_bytes = sf_usable_memory_bytes(*state);
    put(*state, "proc/self/mountinfo",
        "30 1 0:26 / /v2 rw - cgroup2 cgroup2 rw\n"
        "31 1 0:27 / /v1 rw - cgroup cgroup rw,memory\n");
    put(*state, "proc/self/cgroup", "2:memory:/job\n0::/a/b\n");
    put(*state, "v2/a/b/memory.max", "max\n");
    put(*state, "v1/job/memory.limit_in_bytes", "9223372036854771712\n");
    assert_close(sf_usable_memory_bytes(*state), installed_bytes, 0);
    put(*state, "v2/a/memory.max", "8000000\n");
    assert_close(sf_usable_memory_bytes(*state), 8e6, 0);
    put(*state, "v1/job/memory.limit_in_bytes", "4000000\n");
    assert_close(sf_usable_memory_bytes(*state), 4e6, 0);
}

static bool spreads(const char *root, int first, int second, GError **error)
{
    g_autoptr(GArray) cpus = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(cpus, first);
    g_array_append_val(cpus, second);
    return sf_check_threads_spread(root, cpus, error);
}

static void threads_do_not_spread_over_isolated_cpus(void **state)
{
    GError *error = NULL;
    assert_true(spreads(*state, 2, 3, NULL));
    put(*state, "sys/devices/system/cpu/isolated", "\n");
    assert_true(spreads(*state, 2, 3, NULL));
    put(*state, "sys/devices/system/cpu/isolated", "2-3,6\n");
    assert_true(spreads(*state, 0, 4, NULL));
    assert_true(spreads(*state, 2, 2, NULL));
    assert_false(spreads(*state, 2, 3, NULL));
    assert_false(spreads(*state, 0, 6, &error));
    assert_error(error, "CPU 6 is isolated by isolcpus");
    put(*state, "sys/fs/cgroup/cpuset.cpus.isolated", "4\n");
    assert_false(spreads(*state, 0, 4, &error));
    assert_error(error, "CPU 4 is isolated by a cpuset partition");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(nothing_is_known_of_an_empty_root),
        test_in_folder(v2_takes_the_least_of_all_ancestors),
        test_in_folder(v1_is_found_beside_a_v2_tree),
        test_in_folder(a_container_mounts_only_its_subtree),
        test_in_folder(a_memory_limit_counts_if_it_is_below_the_installed_memory),
        test_in_folder(threads_do_not_spread_over_isolated_cpus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
