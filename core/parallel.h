/* OpenMP teams whose threads are pinned and whose allocations are counted. */
#pragma once

#include "core/base.h"

enum { MOST_THREADS = 1024 };

/* OMP_NUM_THREADS if it is set, or else one for each CPU that the process was given. */
int parallel_default_threads(void);

/* Runs `body` on each thread of a team. It may use OpenMP's barriers, loops and tasks. The team
 * is never larger than the CPU set, so share out work by parts and not by thread numbers. */
void parallel_team(int threads, void (*body)(void *context), void *context);

/* Calls `body` once for each part. A thread's parts are consecutive, and the same in every call. */
void parallel_parts(int threads, size_t parts, void (*body)(void *context, size_t part),
                    void *context);

/* Where part number `part` starts, when `total` things are cut into even parts. */
static inline uint64_t part_start(uint64_t total, size_t parts, size_t part) {
    return total * part / parts;
}

/* Starting a team costs more than working through a few million pixels alone. */
static inline int threads_worth_using(int threads, uint64_t pixels) {
    return pixels < 2000000 ? 1 : threads;
}
