#include "core/usage.h"

#include <math.h>
#include <sys/resource.h>
#include <time.h>

#include "core/cgroup.h"
#include "core/error.h"
#include "core/file.h"
#include "core/host.h"
#include "core/quantity.h"

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

uint64_t nanoseconds_now() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

double seconds_now() {
    return read_clock(CLOCK_MONOTONIC);
}

double process_cpu_seconds() {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double own_status_bytes(const char *label) {
    return 1024 * fmax(read_figure("/proc/self", "status", label), 0);
}

static double room_under_ulimit(int resource, const char *label) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    const double for_small_blocks = 4e6; /* which nobody plans, and which must not fail */
    return (double)limit.rlim_cur - own_status_bytes(label) - for_small_blocks;
}

double usage_room_under_ulimits() {
    return fmin(room_under_ulimit(RLIMIT_AS, "VmSize:"), room_under_ulimit(RLIMIT_DATA, "VmData:"));
}

static double available_bytes() {
    double room =
        fmin(1024 * read_figure("/proc", "meminfo", "MemAvailable:"), cgroup_memory_room(""));
    return fmax(0, fmin(room, usage_room_under_ulimits()));
}

bool usage_has_room(double bytes) {
    const double worth_asking_the_system = 16e6;
    if (bytes <= (bytes < worth_asking_the_system ? usage_room_under_ulimits() : available_bytes()))
        return true;
    if (host_policy.release_free_pages)
        host_policy.release_free_pages();
    return bytes <= available_bytes();
}

bool usage_require(double bytes, const char *purpose) {
    if (usage_has_room(bytes))
        return true;
    error_blame_memory();
    return FAIL("%s needs %s of memory, and %s is available", purpose,
                quantity_of_bytes(bytes).text, quantity_of_bytes(available_bytes()).text);
}
