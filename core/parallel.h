/* OpenMP teams. Where their threads run is the host's to decide; see host.h. */
#pragma once

#include "core/base.h"

enum { MOST_THREADS = 1024 };

/* The CPUs that the process was given, or as many as its cgroup's quota of time can keep busy. */
int parallel_usable_cpus();

/* OMP_NUM_THREADS if it is set, or else one for each usable CPU. */
int parallel_default_threads();

/* Runs `body` on each thread of a new team. Only such a body may use OpenMP's barriers, loops and
 * tasks. The team is never larger than the usable CPUs, so share out work by parts and not by
 * thread numbers. */
void parallel_team(int threads, void (*body)(void *context), void *context);

/* Calls `body` once for each part. A thread's parts are consecutive, and the same in every call. */
void parallel_parts(int threads, size_t parts, void (*body)(void *context, size_t part),
                    void *context);

/* Idle threads spin for a while, waiting for the next team. This stops them. Returns the size of
 * the largest team since the last call, or 0. */
int parallel_disband();

/* Call it before someone else's code starts so many threads of its own. Returns that number. */
int parallel_lend(int threads);

/* Starts a team's threads ahead of time. */
void parallel_muster(int threads);

/* Where part number `part` starts, when `total` things are cut into even parts. */
static inline uint64_t part_start(uint64_t total, size_t parts, size_t part) {
    return total * part / parts;
}

/* Starting a team costs more than working through a few million pixels alone. */
static inline int threads_worth_using(int threads, uint64_t pixels) {
    return pixels < 2000000 ? 1 : threads;
}
