#include "bench/machine/counters.h"

#include <errno.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/text.h"
#include "core/usage.h"

const char *const counter_names[] = {
    "cycles",   "instructions", "cache-misses",     "branch-misses", "cache-references",
    "branches", "page-faults",  "context-switches", "task-clock",    nullptr};

enum { PAGE_FAULTS = HARDWARE_COUNTERS, CONTEXT_SWITCHES, TASK_CLOCK };
enum { DEFAULT_COUNTERS = 15, DEVICE_TYPE_SHIFT = 32 };

static const uint64_t events[HARDWARE_COUNTERS] = {
    PERF_COUNT_HW_CPU_CYCLES,    PERF_COUNT_HW_INSTRUCTIONS,     PERF_COUNT_HW_CACHE_MISSES,
    PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_CACHE_REFERENCES, PERF_COUNT_HW_BRANCH_INSTRUCTIONS};

static struct {
    int descriptors[MOST_CORE_KINDS];
    size_t count;
    int error;
} hardware[HARDWARE_COUNTERS];
static unsigned opened;

bool counters_parse(const char *list, unsigned *wanted) {
    *wanted = list ? 0 : DEFAULT_COUNTERS;
    int index;
    for (Span rest = span_of(list ? list : ""); span_length(rest) > 0; *wanted |= 1U << index)
        if (!parse_choice(span_take_until(&rest, ','), "counter", counter_names, &index))
            return false;
    return true;
}

/* Only such devices list their `cpus`. */
size_t counters_core_kinds(const char *devices_folder, uint64_t types[MOST_CORE_KINDS]) {
    char *pattern = format_text("%s/*/cpus", devices_folder);
    glob_t found;
    size_t count = 0;
    if (glob(pattern, 0, nullptr, &found) == 0 && found.gl_pathc > 1)
        for (; count < lesser_of(found.gl_pathc, MOST_CORE_KINDS); count++) {
            *strrchr(found.gl_pathv[count], '/') = '\0';
            types[count] = (uint64_t)fmax(read_figure(found.gl_pathv[count], "type", ""), 0);
        }
    globfree(&found);
    free(pattern);
    if (count == 0)
        types[count++] = 0;
    return count;
}

static void close_hardware(int counter) {
    while (hardware[counter].count > 0)
        close(hardware[counter].descriptors[--hardware[counter].count]);
}

/* On every kind of core, or on none. */
static bool open_hardware(int counter, const uint64_t *kinds, size_t kind_count) {
    for (size_t kind = 0; kind < kind_count; kind++) {
        struct perf_event_attr event = {
            .type = PERF_TYPE_HARDWARE,
            .size = sizeof event,
            .config = kinds[kind] << DEVICE_TYPE_SHIFT | events[counter],
            .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .inherit = 1,
            .exclude_kernel = 1,
            .exclude_hv = 1};
        const long descriptor =
            syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
        if (descriptor < 0) {
            hardware[counter].error = errno;
            close_hardware(counter);
            return false;
        }
        hardware[counter].descriptors[hardware[counter].count++] = (int)descriptor;
    }
    return true;
}

unsigned counters_open(unsigned wanted) {
    uint64_t kinds[MOST_CORE_KINDS];
    const size_t kind_count = counters_core_kinds("/sys/bus/event_source/devices", kinds);
    opened = wanted;
    for (int counter = 0; counter < HARDWARE_COUNTERS; counter++)
        if (wanted >> counter & 1 && !open_hardware(counter, kinds, kind_count))
            opened ^= 1U << counter;
    return opened;
}

void counters_close() {
    for (int counter = 0; counter < HARDWARE_COUNTERS; counter++)
        close_hardware(counter);
    opened = 0;
}

const char *counter_obstacle(int counter) {
    const int error = hardware[counter].error;
    return error == EACCES || error == EPERM
               ? "this user may not count events; see kernel.perf_event_paranoid"
           : error == ENOENT || error == EOPNOTSUPP || error == ENODEV
               ? "this processor, or its virtual machine, does not offer it"
               : strerror(error);
}

/* The kinds of core are wanted for the same time, and each runs for a part of it. */
static CounterReading read_hardware(int counter) {
    CounterReading sum = {}, part;
    for (size_t i = 0; i < hardware[counter].count; i++)
        if (read(hardware[counter].descriptors[i], &part, sizeof part) == sizeof part)
            sum =
                (CounterReading){sum.value + part.value, part.enabled, sum.running + part.running};
    return sum;
}

/* As perf events these need privilege, or else leave out the kernel, where every switch happens. */
static CounterReading read_software(int counter) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const int64_t now = llround(1e9 * seconds_now());
    return (CounterReading){counter == PAGE_FAULTS        ? usage.ru_minflt + usage.ru_majflt
                            : counter == CONTEXT_SWITCHES ? usage.ru_nvcsw + usage.ru_nivcsw
                                                          : llround(1e9 * process_cpu_seconds()),
                            now, now};
}

void counters_add(CounterReading readings[MOST_COUNTERS], int sign) {
    for (unsigned rest = opened; rest; rest &= rest - 1) {
        const int counter = __builtin_ctz(rest);
        const CounterReading now =
            counter < HARDWARE_COUNTERS ? read_hardware(counter) : read_software(counter);
        readings[counter].value += sign * now.value;
        readings[counter].enabled += sign * now.enabled;
        readings[counter].running += sign * now.running;
    }
}

double counter_estimate(CounterReading elapsed) {
    return elapsed.running > 0
               ? (double)elapsed.value * fmax(1, (double)elapsed.enabled / (double)elapsed.running)
               : NAN;
}
