#include "bench/worker/stopwatch.h"

#include "core/random.h"
#include "core/usage.h"

/* The slow clocks are read outside the one that matters. Reading the CPU clock takes as long as a
 * small search, so it is read twice with nothing between, and that much is taken off. */
void stopwatch_start(Stopwatch *watch) {
    counters_add(watch->readings, -1);
    process_cpu_seconds(); /* the first reading is a cold one */
    const double before = process_cpu_seconds(), now = process_cpu_seconds();
    watch->cpu_seconds -= now + (now - before);
    watch->seconds -= seconds_now();
}

void stopwatch_stop(Stopwatch *watch) {
    watch->seconds += seconds_now();
    watch->cpu_seconds += process_cpu_seconds();
    counters_add(watch->readings, 1);
}

/* A predictor learns every branch of a short search that is repeated, and then runs it up to three
 * times as fast as any program would. Each coin toss that it gets wrong evicts something it had
 * learned. This many bring a repeated search to the speed of searches on ever new mazes, and they
 * touch no data, so the caches stay warm. */
void crowd_branch_predictor() {
    enum { TOSSES = 1 << 16 };
    static uint64_t random;
    for (int word = 0; word < TOSSES / 64; word++) {
        const uint64_t coins = random_next(&random);
#pragma GCC unroll 64
        for (int toss = 0; toss < 64; toss++)
            if (coins >> toss & 1)
                __asm__ volatile("nop");
    }
}
