// The peer in gate.py: a ticket lock under Google Benchmark, with about the same hold and think.
#include <benchmark/benchmark.h>

#include <atomic>

static std::atomic<unsigned> next, serving;

static void work(unsigned long &value, int steps)
{
    for (int i = 0; i < steps; i++) {
        value *= 0x9e3779b97f4a7c15;
        __asm__ volatile("" : "+r"(value));
    }
}

static void ticket(benchmark::State &state)
{
    unsigned long value = 1;
    for (auto _ : state) {
        unsigned mine = next.fetch_add(1);
        while (serving.load() != mine)
            continue;
        work(value, 240);
        serving.store(mine + 1, std::memory_order_release);
        work(value, 1200);
    }
}

BENCHMARK(ticket)->Threads(2)->UseRealTime();
BENCHMARK_MAIN();
