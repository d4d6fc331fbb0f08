#include "reading.h"

TEST(google_benchmark_divided_by_threads_before_1_9)
{
    const Case cases[] = {
        {"{\"context\": {}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2\", \"real_time\": 100, \"time_unit\": \"ms\"}]}",
         "B: 1=10 2=10",
         {0}},
        {"{\"context\": {\"library_version\": \"v1.8.5\"}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2\", \"real_time\": 100, \"time_unit\": \"ms\"}]}",
         "B: 1=10 2=10",
         {0}},
        {"{\"context\": {\"library_version\": \"v1.9.1\"}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2\", \"real_time\": 100, \"time_unit\": \"ms\"}]}",
         "B: 1=10 2=20",
         {0}},
        {"{\"context\": {\"library_version\": \"v0.0.0\"}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2\", \"real_time\": 100, \"time_unit\": \"ms\"}]}",
         "f: the library's version is not given",
         {0}},
        {"{\"context\": {\"library_version\": \"v0.0.0\"}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2\", \"real_time\": 100, \"time_unit\": \"ms\"}]}",
         "B: 1=10 2=20", AS(LATENCY, "real_time")},
        {"{\"context\": {\"library_version\": \"v0.0.0\"}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2\", \"real_time\": 50, \"time_unit\": \"ms\", \"cpu_time\": "
         "99}]}",
         "B: 1=10 2=20",
         {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(google_benchmark_aggregates_errors_and_arguments)
{
    const Case cases[] = {
        {"{\"context\": {}, \"benchmarks\": [\n"
         "{\"name\": \"B/threads:1\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:1_mean\", \"real_time\": 7, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2_mean\", \"real_time\": 50, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:2_stddev\", \"real_time\": 1, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/threads:4\", \"real_time\": 0, \"time_unit\": \"ms\", \"error_occurred\": "
         "true}]}",
         "B: 1=10 2=20 !4",
         {0}},
        {"{\"benchmarks\": [{\"name\": \"B/p:1_cv\", \"real_time\": NaN\n"
         "},\n"
         "{\"name\": \"B/p:1\", \"real_time\": 1e8}, {\"name\": \"B/p:2\", \"real_time\": 5e7}]}",
         "B: 1=10 2=20",
         {0}},
        {"{\"context\": {}, \"benchmarks\": [\n"
         "{\"name\": \"B/8\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/16\", \"real_time\": 50, \"time_unit\": \"ms\"}]}",
         "f: cannot tell which number",
         {0}},
        {"{\"context\": {}, \"benchmarks\": [\n"
         "{\"name\": \"B/8\", \"real_time\": 100, \"time_unit\": \"ms\"},\n"
         "{\"name\": \"B/16\", \"real_time\": 50, \"time_unit\": \"ms\"}]}",
         "B/{n}: 8=10 16=20",
         {.n = "1"}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(hyperfine_scans_and_failed_runs)
{
    const Case cases[] = {
        {"{\"results\": [\n"
         "{\"command\": \"z 1 2\", \"times\": [1, 0.5], \"parameters\": {\"jobs\": \"1\"}},\n"
         "{\"command\": \"z 2 2\", \"mean\": 0.25, \"parameters\": {\"jobs\": \"2\"}},\n"
         "{\"command\": \"z 4 2\", \"times\": [0.1], \"exit_codes\": [1], \"parameters\": "
         "{\"jobs\": \"4\"}}]}",
         "z {n} 2: 1=1,2 2=4 !4",
         {0}},
        {"{\"results\": [\n"
         "{\"command\": \"z 1\", \"mean\": 1, \"parameters\": {\"level\": \"1\"}},\n"
         "{\"command\": \"z 2\", \"mean\": 2, \"parameters\": {\"level\": \"2\"}}]}",
         "f: cannot tell that any parameter is the number of workers: 'level'",
         {0}},
        {"{\"results\": [\n"
         "{\"command\": \"make -j1\", \"mean\": 1},\n"
         "{\"command\": \"make -j2\", \"mean\": 0.5}]}",
         "make -j{n}: 1=1 2=2",
         {0}},
        {"command,mean,stddev,median,user,system,min,max,parameter_n\n"
         "z 1,1,0,1,1,0,1,1,1\n"
         "z 2,0.5,0,1,1,0,1,1,2\n",
         "mean: 1=1 2=2",
         {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(jmh_modes_units_and_forks)
{
    const Case cases[] = {
        {"[{\"benchmark\": \"a_t01\", \"mode\": \"thrpt\", \"threads\": 1,\n"
         " \"primaryMetric\": {\"scoreUnit\": \"ops/ms\", \"rawData\": [[1, 3], [4, 4]]}},\n"
         "{\"benchmark\": \"a_t02\", \"mode\": \"thrpt\", \"threads\": 2,\n"
         " \"primaryMetric\": {\"scoreUnit\": \"ops/s\", \"rawData\": [[5, 6]]}},\n"
         "{\"benchmark\": \"a_t04\", \"mode\": \"thrpt\", \"threads\": 4,\n"
         " \"primaryMetric\": {\"scoreUnit\": \"ops/s\", \"score\": \"NaN\"}}]",
         "a_t{n}: 1=2000,4000 2=5,6 !4",
         {0}},
        {"[{\"benchmark\": \"a\", \"mode\": \"avgt\", \"threads\": 1,\n"
         " \"primaryMetric\": {\"scoreUnit\": \"ms/op\", \"score\": 100}},\n"
         "{\"benchmark\": \"a\", \"mode\": \"avgt\", \"threads\": 2,\n"
         " \"primaryMetric\": {\"scoreUnit\": \"us/op\", \"score\": 100000}}]",
         "a mode=avgt: 1=10 2=20",
         {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(go_test_has_no_suffix_for_one_cpu)
{
    const Case cases[] = {
        {"BenchmarkA/len-64 \t9\t100 ns/op\t0 B/op\n"
         "BenchmarkA/len-64-2\t9\t50 ns/op\n"
         "--- FAIL: BenchmarkA/len-64-4\n"
         "FAIL\n",
         "BenchmarkA/len-64: 1=10000000 2=20000000 !4",
         {0}},
        {"BenchmarkA/workers=1-8 9 100 ns/op\nBenchmarkA/workers=2-8 9 50 ns/op\n",
         "BenchmarkA cpu=8: 1=10000000 2=20000000",
         {0}},
        {"pkg: x\n"
         "BenchmarkA 9 1e9 ns/op\n"
         "BenchmarkA-2 9 1e9 ns/op\n"
         "pkg: y\n"
         "BenchmarkA 9 5e8 ns/op\n"
         "BenchmarkA-2 9 5e8 ns/op\n",
         "x.BenchmarkA: 1=1 2=1; y.BenchmarkA: 1=2 2=2",
         {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(sysbench_and_will_it_scale)
{
    const Case cases[] = {
        {"Number of threads: 2\n"
         "  total time: 10s\n"
         "  total number of events: 190\n"
         "Number of threads: 1\n"
         "  total time: 5s\n"
         "  total number of events: 50\n"
         "Number of threads: 4\n"
         "FATAL: too many\n",
         "sysbench: 1=10 2=19 !4",
         {0}},
        {"Number of threads: 1\n"
         "  total time: 1s\n"
         "  total number of events: 1\n"
         "Number of threads: 2\n"
         "  total time: 1s\n"
         "  total number of events: 2\n",
         "f: this format says what", AS(TIME, "x")},
        {"tasks,processes,processes_idle,threads,threads_idle,linear\n"
         "0,0,100,0,100,0\n"
         "1,10,50,9,50,10\n"
         "2,19,0,12,1,20\n",
         "processes: 1=10 2=19; threads: 1=9 2=12",
         {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(other_json_is_refused)
{
    const Case cases[] = {
        {"{\"a\": 1}", "f: this JSON is not", {0}},
        {"```\n{\n\"a\": 1}\n```\n", "f:1: the JSON is malformed: invalid char in json text.", {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(google_benchmark_divided_by_threads_before_1_9),
        cmocka_unit_test(google_benchmark_aggregates_errors_and_arguments),
        cmocka_unit_test(hyperfine_scans_and_failed_runs),
        cmocka_unit_test(jmh_modes_units_and_forks),
        cmocka_unit_test(go_test_has_no_suffix_for_one_cpu),
        cmocka_unit_test(sysbench_and_will_it_scale),
        cmocka_unit_test(other_json_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
