#include "reading.h"

TEST(layouts_as_people_save_them)
{
    const Case cases[] = {
        {"\uFEFFn,tps\r\n1,10\r\n\r\n2,19\r\n", "tps: 1=10 2=19", {0}},
        {"n,tps\r1,10\r2,19", "tps: 1=10 2=19", {0}},
        {"sep=;\nn;tps;;\n1;10;;\n;;;\n2;19;;\n", "tps: 1=10 2=19", {0}},
        {"Report for 4 cores\nCores,64\n\nn,tps\n1,10\n# warm\nn,tps\n2,19\nTotal,29\nSource: us\n",
         "tps: 1=10 2=19",
         {0}},
        {"#n\ttps\n\n1\t10\n2\t19\n", "tps: 1=10 2=19", {0}},
        {"n\ttps\n1\t\t10\n2\t\t19\n", "tps: 1=10 2=19", {0}},
        {"\"n\" \"tps\"\n1 10 # cold\n2 19\n", "tps: 1=10 2=19", {0}},
        {"| n | tps |\n|--:|:-:|\n| `1` | **10** |\n| 2 | 19 |\n", "tps: 1=10 2=19", {0}},
        {"\033[1m| n | tps |\033[0m\n| 1 | 10 |\n| 2 | 19 |\n", "tps: 1=10 2=19", {0}},
        {"+---+-----+\n| n | tps |\n+---+-----+\n| 1 |  10 |\n| 2 |  19 |\n+---+-----+\n",
         "tps: 1=10 2=19",
         {0}},
        {",n,tps\n0,1,10\n1,2,19\n", "tps: 1=10 2=19", {0}},
        {"n,tps\n0,0\n2,19\n1,10\n", "tps: 1=10 2=19", {0}},
        {"threads,1,2\ntps,10,19\n", "tps: 1=10 2=19", {0}},
        {"n,time\n,ms\n1,100\n2,50\n", "time: 1=10 2=20", {0}},
        {"Num threads  Run time (s)\n1            0.1\n2            0.05\n",
         "Run time (s): 1=10 2=20",
         {0}},
        {"n    a    b\n1    10   12\n2         20\n4    30\n", "a: 1=10 4=30; b: 1=12 2=20",
         AS(THROUGHPUT, "a,b")},
        {"n,tps,note\n1,10,\"two\nlines, \"\"quoted\"\"\"\n2,19,\n", "tps: 1=10 2=19", {0}},
        {"n,tps\n0.5,10\n1.25,19\n", "tps: 0.5=10 1.25=19", {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(headings_give_the_direction)
{
    const Case cases[] = {
        {"threads,ops/s\n1,10\n2,19\n", "ops/s: 1=10 2=19", {0}},
        {"cores,seconds\n1,10\n2,5\n", "seconds: 1=0.1 2=0.2", {0}},
        {"threads,time_ms\n1,10\n2,5\n", "time_ms: 1=100 2=200", {0}},
        {"workers,speedup\n1,1\n2,190%\n", "speedup: 1=1 2=1.9", {0}},
        {"users,tps,latency\n1,10,3\n2,19,4\n", "tps: 1=10 2=19", {0}},
        {"n,req/min\n1,600\n2,1200\n", "req/min: 1=10 2=20", {0}},
        {"n,ops/s/thread\n1,10\n2,9\n", "ops/s/thread: 1=10 2=18", {0}},
        {"n,efficiency\n1,100%\n2,90%\n", "efficiency: 1=1 2=1.8", {0}},
        {"n,min_time,avg_time,time_sd\n1,9,10,1\n2,4,5,1\n", "avg_time: 1=0.1 2=0.2", {0}},
        {"n,duration,ops\n1,10.0,100\n2,10.1,202\n4,,300\n", "ops: 1=10 2=20 4=30", {0}},
        {"n,ops_sec\n1,10\n2,19\n", "ops_sec: 1=10 2=19", {0}},
        {"n,duration_s,requests_sec\n1,30,10\n2,30,19\n", "requests_sec: 1=10 2=19", {0}},
        {"n,sleep_ms,requests\n1,30,10\n2,30,19\n", "requests: 1=10 2=19", {0}},
        {"n,time_s,tokens/s\n1,60,10\n2,70,19\n", "tokens/s: 1=10 2=19", {0}},
        {"n,Seconds for 1M ops\n1,10\n2,5\n", "Seconds for 1M ops: 1=0.1 2=0.2", {0}},
        {"n,ms_before\n1,10\n2,5\n", "ms_before: 1=100 2=200", {0}},
        {"n,pandas_s,lz4_s\n1,10,10\n2,5,4\n", "pandas_s: 1=0.1 2=0.2; lz4_s: 1=0.1 2=0.25", {0}},
        {"n,run1_s,run2_s\n1,10,10\n2,5,4\n", "run_s: 1=0.1,0.1 2=0.2,0.25", {0}},
        {"ranks,ranks_per_node,time\n1,1,10\n2,2,5\n4,2,4\n", "time: 1=0.1 2=0.2 4=0.25", {0}},
        {"kind,n,time\nweak,1,10\nweak,2,10\nstrong,1,10\nstrong,2,5\n",
         "weak: 1=0.1 2=0.2; strong: 1=0.1 2=0.2",
         {.weak = true}},
        {"n,MB s-1\n1,10\n2,19\n", "MB s-1: 1=10 2=19", {0}},
        {"n,Time (s) H100\n1,10\n2,5\n", "Time (s) H100: 1=0.1 2=0.2", {0}},
        {"Throughput\nGPUs,H100,S3\n1,10,9\n2,19,17\n", "H100: 1=10 2=19; S3: 1=9 2=17", {0}},
        {"n,$/hr,time\n1,1,10\n2,2,8\n", "time: 1=0.1 2=0.125", {0}},
        {"n,MB/s,time\n1,10,10\n2,20,5\n", "MB/s: 1=10 2=20", {0}},
        {"n,Time (h:mm)\n1,1:40\n2,0:50\n", "Time (h:mm): 1=0.000166666667 2=0.000333333333", {0}},
        {"n,speedup\n2,1.9\n4,3.5\n", "speedup: 1=1 2=1.9 4=3.5", {0}},
        {"n,speedup\n16,1.9\n32,3.5\n", "speedup: 16=1.9 32=3.5", {0}},
        {"n,efficiency\n2,90\n4,80\n", "efficiency: 1=1 2=1.8 4=3.2", {0}},
        {"Weak scaling\nn,time\n1,10\n2,10\nStrong scaling\nn,time\n1,10\n2,5\n",
         "Weak scaling: 1=0.1 2=0.2; Strong scaling: 1=0.1 2=0.2",
         {0}},
        {"n,ops,seconds\n1,9,10\n2,9,5\n", "seconds: 1=0.1 2=0.2", {0}},
        {"# requests per second\nn,a,b\n1,10,11\n2,19,20\n", "a: 1=10 2=19; b: 1=11 2=20", {0}},
        {"Time in ms\nimpl,1,2,4\na,100,50,25\n", "a: 1=10 2=20 4=40", {0}},
        {"users,response_ms\n1,100\n2,125\n", "response_ms: 1=10 2=16", AS(LATENCY, "2")},
        {"1,10\n2,5\n", "column 2: 1=0.1 2=0.2", AS(TIME, "2")},
        {"n,seconds\n2,10\n4,10\n", "seconds: 2=0.2 4=0.4", {.weak = true}},
        {"Weak scaling\nn,seconds\n2,10\n4,10\n", "seconds: 2=0.2 4=0.4", {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(what_is_unclear_is_asked)
{
    const Case cases[] = {
        {"1,10\n2,19\n", "f:1: cannot tell what was measured", {0}},
        {"n,value\n1,10\n2,5\n",
         "f:1: cannot tell what was measured, in the columns 'n', 'value'; say --throughput "
         "'value'",
         {0}},
        {"n,throughput (ms)\n1,10\n2,5\n", "f:1: cannot tell what was measured", {0}},
        {"n,latency_ms\n1,10\n2,11\n", "f:1: cannot tell what was measured", {0}},
        {"users,time_ms\n1,10\n2,11\n", "f:1: cannot tell what was measured", {0}},
        {"n,cpu time\n1,10\n2,11\n", "f:1: cannot tell what was measured", {0}},
        {"n,ops,seconds\n1,100,10\n2,200,12\n", "f:1: cannot tell what was measured", {0}},
        {"# runs of 60 seconds\nn,a\n1,100\n2,48\n", "f:2: cannot tell what", {0}},
        {"# time\nn,a\n1,10\n2,19\n", "f:2: cannot tell what", {0}},
        {"n,widgets_s\n1,10\n2,19\n", "f:1: cannot tell what was measured", {0}},
        {"n,ops_ms\n1,10\n2,19\n", "f:1: cannot tell what was measured", {0}},
        {"p,T,S\n1,10,1\n2,5,2\n", "f:1: cannot tell what was measured", {0}},
        {"n,ops_per_thread,time\n1,50,9\n2,50,10\n",
         "f:1: 'ops_per_thread' is for each worker",
         {0}},
        {"threads,N,time\n1,50,9\n2,100,10\n", "f:1: 'N' grows with N", {0}},
        {"name,iterations,real_time,cpu_time,time_unit\n", "f: Google Benchmark's times", {0}},
        {"n,MS SQL\n1,10\n2,19\n", "f:1: cannot tell what was measured", {0}},
        {"n,Bob's\n1,10\n2,19\n", "f:1: cannot tell what was measured", {0}},
        {"n,1/time\n1,10\n2,19\n", "f:1: cannot tell what was measured", {0}},
        {"n,hour/ns\n1,10\n2,6\n", "f:1: cannot tell what was measured", {0}},
        {"n,Peak TFLOPS,time\n1,1,10\n2,2,8\n", "f:1: cannot tell what was measured", {0}},
        {"n,latency,duration\n1,10,60\n2,11,60\n", "f:1: cannot tell what was measured", {0}},
        {"nodes,GPUs per node,time\n1,2,9\n2,4,6\n", "f:1: cannot tell which column is N", {0}},
        {"n,atoms,time\n1,100,9\n2,200,10\n", "f:1: 'atoms' grows with N", {0}},
        {"n,mesh,time\n1,8x8,9\n4,16x16,10\n", "f:1: 'mesh' grows with N", {0}},
        {"n,weak time\n1,9\n2,10\n", "f:1: 'weak time' may be weak scaling", {0}},
        {"size,seconds\n100,1\n200,2\n", "f:1: cannot tell which column is N", {0}},
        {"ranks,threads,time\n1,1,9\n1,2,6\n2,1,6\n", "f:1: cannot tell which column is N", {0}},
        {"ranks,threads,time\n1,2,9\n2,1,6\n", "f:1: cannot tell which column is N", {0}},
        {"cores,size,time\n1,100,9\n2,200,10\n", "f:1: 'size' grows with N; say --weak", {0}},
        {"n,tps\n1,10\n2,19\n", "f:1: --time: there is no column 'x' among 'n', 'tps'",
         AS(TIME, "x")},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(numbers_as_people_write_them)
{
    const Case cases[] = {
        {"n time\n1 1m40s\n2 0:50\n4 250 ms\n8 125 ± 3 ms\n", "time: 1=0.01 2=0.02 4=4 8=8", {0}},
        {"n,x\n1,1.5k ops/s\n2,3 Mops/s\n", "x: 1=1500 2=3000000", {0}},
        {"n,x\n1,600 Mbits/sec\n2,1.1 Gbit/s\n", "x: 1=600000000 2=1.1e+09", {0}},
        {"n,x\n1,600 Mfoo/s\n2,1.1 Gfoo/s\n", "f:3: '1.1 Gfoo/s' in 'x' has another unit", {0}},
        {"n,time\n1,1-03:46:40\n2,2:30 min\n", "time: 1=1e-05 2=0.00666666667", {0}},
        {"n;tps\n1;950\n2;1.900\n", "tps: 1=950 2=1900", {0}},
        {"n;tps\n1;1,250\n2;2,375\n", "tps: 1=1.25 2=2.375", {0}},
        {"n,tps\n1,1.250\n2,2.375\n", "tps: 1=1.25 2=2.375", {0}},
        {"n,tps\n1,\"1,250\"\n\"1,024\",\"1,234,567.5\"\n", "tps: 1=1250 1024=1234567.5", {0}},
        {"n;tps\n1;1 250,5\n2;2'375\n", "tps: 1=1250.5 2=2375", {0}},
        {"n tps\n1 1,5\n2 2,750\n", "tps: 1=1.5 2=2.75", {0}},
        {"n tps\n1 1,250\n2 2,375\n", "f:2: '1,250' may have decimals or thousands", {0}},
        {"n tps\n1 1,250\n2 2,375\n", "tps: 1=1250 2=2375", {.decimal = '.'}},
        {"n,tps\n1,950\n2,1,900\n", "f:3: this row has 3 cells", {0}},
        {"n,time\n1,5 ms\n2,3\n", "f:3: '3' in 'time' has no unit", {0}},
        {"n,tps\n1,5 ms\n2,3 ms\n", "f:2: '5 ms' in 'tps' is a time", {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(other_columns_make_series_or_repeats)
{
    const Case cases[] = {
        {"lock,n,tps\na,1,10\nb,1,8\na,2,19\nB,2,9\nb,4,9\n", "a: 1=10 2=19; b: 1=8 2=9 4=9", {0}},
        {"lock,n,tps\na,1,10\n,2,19\nb,1,8\n,2,9\n", "a: 1=10 2=19; b: 1=8 2=9", {0}},
        {"n,threads,tps\n50,1,10\n50,2,19\n90,1,8\n90,2,9\n",
         "n=50: 1=10 2=19; n=90: 1=8 2=9",
         {0}},
        {"n,memory,tps\n1,16,10\n2,16,19\n1,32,8\n2,32,9\n",
         "memory=16: 1=10 2=19; memory=32: 1=8 2=9",
         {0}},
        {"n,run,errors,tps\n1,1,0,10\n1,2,1,11\n2,1,0,19\n2,2,1,20\n", "tps: 1=10,11 2=19,20", {0}},
        {"lock,n,tps\na,1,10\nb,1,8\na,2,19\nb,2,9\n", "tps: 1=10,8 2=19,9", {.group = "none"}},
        {"n,run1,run2\n1,10,11\n2,19,20\n", "run: 1=10,11 2=19,20", AS(THROUGHPUT, "all")},
        {"ranks,nodes,tps\n1,1,10\n2,1,19\n4,2,30\n", "tps: 1=10 2=19 4=30", {0}},
        {"# a\nn,tps\n1,10\n2,19\n# b\nn,tps\n1,8\n2,9\n", "a: 1=10 2=19; b: 1=8 2=9", {0}},
        {"cmd,tps\nz -p 1 -c 2,10\nz -p 2 -c 2,19\nz -p 1 -c 9,8\nz -p 2 -c 9,9\n",
         "z -p {n} -c 2: 1=10 2=19; z -p {n} -c 9: 1=8 2=9",
         {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(failures_belong_to_their_size)
{
    const Case cases[] = {
        {"n,tps\n1,OOM\n2,19\n4,30\n8,timeout\n16,N/A\n32,-\n", "tps: 2=19 4=30 !1 !8 !16", {0}},
        {"n,time,status\n1,10,ok\n2,5,ok\n4,0.1,failed\n", "time: 1=0.1 2=0.2 !4", {0}},
        {"AllocCPUS|Elapsed|State|ExitCode\n1|00:00:10|COMPLETED|0:0\n2|00:00:05|COMPLETED|0:0\n4|"
         "00:00:01|CANCELLED by 7|0:0\n8|00:00:01|COMPLETED|0:9\n",
         "Elapsed: 1=0.1 2=0.2 !4 !8",
         {0}},
        {"n,time,returncode\n1,10,0\n2,5,0\n4,0.1,137\n", "time: 1=0.1 2=0.2 !4", {0}},
        {"n,time,success\n1,10,True\n2,5,True\n4,0.1,False\n", "time: 1=0.1 2=0.2 !4", {0}},
        {"n,time,status\n1,10,200\n2,5,200\n", "time: 1=0.1 2=0.2", {0}},
        {"n,time,state\n1,10,warm\n2,5,warm\n1,20,cold\n2,10,cold\n",
         "warm: 1=0.1 2=0.2; cold: 1=0.05 2=0.1",
         {0}},
        {"n,tps\n1,DNF\n2,DNF\n", "f:3: every size failed", {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

TEST(faults_name_the_line_and_cause)
{
    const Case cases[] = {
        {"", "f:1: the file is empty", {0}},
        {"n,tps\n", "f:1: there are no rows", {0}},
        {"n,tps\n1,10\n", "f:2: there is only one size", {0}},
        {"n,tps\n1,\n2,\n", "f:2: every cell of 'tps' is empty", {0}},
        {"n,tps\n1,10\n2,-3\n", "f:3: '-3' in 'tps' is negative", {0}},
        {"n,tps\n1,10\n2,fast\n", "f:3: 'fast' in 'tps' is not a number", {0}},
        {"n,tps\n1,10\n2,1e999\n", "f:3: '1e999' in 'tps' is out of range", {0}},
        {"n,time\n1,10\n2,0\n", "f:3: '0' in 'time' is a time of zero", {0}},
        {"n,tps\n-1,10\n2,3\n", "f:2: N is '-1'", {0}},
        {"n,tps\n#REF!,10\n2,3\n4,5\n", "f:2: N is '#REF!'", {0}},
        {"n,tps\n1,10\noops\n2,19\n", "f:3: 'oops' is text", {0}},
        {"n,tps\n1,\"10\n2,19\n", "f:2: a quote is not closed", {0}},
        {"n,tps\n1,10\n2,19\nn,time\n1,3\n2,2\n", "f:4: a second table", {0}},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_as_people_save_them),
        cmocka_unit_test(headings_give_the_direction),
        cmocka_unit_test(what_is_unclear_is_asked),
        cmocka_unit_test(numbers_as_people_write_them),
        cmocka_unit_test(other_columns_make_series_or_repeats),
        cmocka_unit_test(failures_belong_to_their_size),
        cmocka_unit_test(faults_name_the_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
