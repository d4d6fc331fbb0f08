// A ticket lock and private work under Google Benchmark, with about the times that scalefit uses.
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

static void alone(benchmark::State &state)
{
    unsigned long value = 1;
    for (auto _ : state)
        work(value, 240);
    state.SetItemsProcessed(state.iterations());
}

BENCHMARK(alone)->Threads(1)->Threads(2)->UseRealTime();
BENCHMARK(ticket)->Threads(2)->UseRealTime();
BENCHMARK_MAIN();
