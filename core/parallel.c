#include "core/parallel.h"

#include <omp.h>
#include <stdlib.h>

#include "core/topology.h"
#include "core/usage.h"

int parallel_default_threads(void) {
    return (int)lesser_of(MOST_THREADS,
                          getenv("OMP_NUM_THREADS") ? omp_get_max_threads() : topology_cpu_count());
}

void parallel_team(int threads, void (*body)(void *context), void *context) {
    /* Threads that share a CPU would wait for the scheduler at every barrier. */
    int size = (int)lesser_of(threads, topology_cpu_count());
    if (size <= 1) {
        body(context);
        return;
    }
    topology(); /* it changes the environment, which is safe only before the team starts */
#pragma omp parallel num_threads(size)
    {
        int thread = omp_get_thread_num();
        topology_pin(thread);
        int64_t before = usage_thread_bytes();
        body(context);
#pragma omp barrier
        if (thread != 0)
            usage_adopt_bytes(usage_thread_bytes() - before);
    }
}

typedef struct {
    size_t parts;
    void (*body)(void *context, size_t part);
    void *context;
} PartsJob;

static void share_parts(void *context) {
    const PartsJob *job = context;
#pragma omp for schedule(static)
    for (size_t part = 0; part < job->parts; part++)
        job->body(job->context, part);
}

void parallel_parts(int threads, size_t parts, void (*body)(void *context, size_t part),
                    void *context) {
    parallel_team((int)lesser_of(threads, parts), share_parts, &(PartsJob){parts, body, context});
}
