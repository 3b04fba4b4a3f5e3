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

double seconds_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double process_cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double own_status_bytes(const char *label) {
    return 1024 * fmax(read_figure("/proc/self", "status", label), 0);
}

static double room_under_ulimit(int resource, const char *label) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    return (double)limit.rlim_cur - own_status_bytes(label);
}

static double available_bytes(void) {
    double room =
        fmin(1024 * read_figure("/proc", "meminfo", "MemAvailable:"), cgroup_memory_room(""));
    room = fmin(room, room_under_ulimit(RLIMIT_AS, "VmSize:"));
    return fmax(0, fmin(room, room_under_ulimit(RLIMIT_DATA, "VmData:")));
}

bool usage_has_room(double bytes) {
    const double not_worth_asking = 16e6;
    if (bytes < not_worth_asking || bytes <= available_bytes())
        return true;
    if (host_policy.release_free_pages)
        host_policy.release_free_pages();
    return bytes <= available_bytes();
}

bool usage_require(double bytes, const char *purpose) {
    return usage_has_room(bytes) ||
           FAIL("%s needs %s of memory, and %s is available", purpose,
                quantity_of_bytes(bytes).text, quantity_of_bytes(available_bytes()).text);
}
