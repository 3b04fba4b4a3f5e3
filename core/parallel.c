#include "core/parallel.h"

#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

#include "core/cgroup.h"
#include "core/host.h"

static int usable_cpus;
static thread_local int largest_team; /* that this thread has led since it last disbanded */

/* A team larger than its quota of time is throttled while it spins at a barrier. */
static void count_usable_cpus() {
    const int given = host_policy.count_cpus ? host_policy.count_cpus() : omp_get_num_procs();
    usable_cpus = (int)fmax(1, fmin(given, cgroup_cpu_quota("")));
}

int parallel_usable_cpus() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_usable_cpus);
    return usable_cpus;
}

int parallel_default_threads() {
    return (int)lesser_of(MOST_THREADS, getenv("OMP_NUM_THREADS") ? omp_get_max_threads()
                                                                  : parallel_usable_cpus());
}

/* OpenMP's loops and barriers bind to the innermost region, which must not be the caller's. */
static void run_alone(void (*body)(void *context), void *context) {
    if (omp_get_level() == 0) {
        body(context);
        return;
    }
#pragma omp parallel num_threads(1)
    body(context);
}

void parallel_team(int threads, void (*body)(void *context), void *context) {
    /* Threads that share a CPU would wait for the scheduler at every barrier. */
    const int size = threads > 1 ? (int)lesser_of(threads, parallel_usable_cpus()) : 1;
    if (size == 1) {
        run_alone(body, context);
        return;
    }
    largest_team = (int)greater_of(largest_team, size);
    if (host_policy.before_team)
        host_policy.before_team();
#pragma omp parallel num_threads(size)
    {
        if (host_policy.on_joining_team)
            host_policy.on_joining_team(omp_get_thread_num());
        body(context);
    }
}

int parallel_disband() {
    const int size = largest_team;
    if (size > 0)
        omp_pause_resource_all(omp_pause_soft);
    largest_team = 0;
    return size;
}

int parallel_lend(int threads) {
    if (threads <= 1)
        return 1;
    largest_team = (int)greater_of(largest_team, threads);
    if (host_policy.before_foreign_threads)
        host_policy.before_foreign_threads();
    return threads;
}

static void do_nothing(void *context) {
    (void)context;
}

void parallel_muster(int threads) {
    parallel_team(threads, do_nothing, nullptr);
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
