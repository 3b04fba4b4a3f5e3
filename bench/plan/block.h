/* One block of a suite, or the flags of `run` that stand for one: what to measure, and how long. */
#pragma once

#include "bench/maze_choice.h"
#include "kernels/search/search.h"

typedef struct {
    uint64_t iterations;
    double seconds;
} SampleSize;

/* How long to measure. Zeroed, each is at its default. */
typedef struct {
    uint64_t repetitions;
    SampleSize sample;
    double warmup_time, time_each, timeout;
} Effort;

/* Its texts are borrowed. */
typedef struct {
    TextList mazes, traces, kernels, queues, graphs, threads, stages;
    const char *scenario;
    uint64_t queries;
    MazeOptions maze;
    SearchOptions search;
    Effort effort;
} Block;

Block block_default();
void bind_block(Bindings *bindings, Block *block);

/* With lists of its own, which block_free() frees. */
Block block_copy(const Block *original);
void block_free(Block *block);
