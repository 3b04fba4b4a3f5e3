#include "bench/harness/counters.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/text.h"

const char *const counter_names[] = {
    "cycles",   "instructions", "cache-misses",     "branch-misses", "cache-references",
    "branches", "page-faults",  "context-switches", "task-clock",    NULL};

enum { FIRST_SOFTWARE_COUNTER = 6, DEFAULT_COUNTERS = 15 };
static const uint64_t events[MOST_COUNTERS] = {
    PERF_COUNT_HW_CPU_CYCLES,    PERF_COUNT_HW_INSTRUCTIONS,     PERF_COUNT_HW_CACHE_MISSES,
    PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_CACHE_REFERENCES, PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
    PERF_COUNT_SW_PAGE_FAULTS,   PERF_COUNT_SW_CONTEXT_SWITCHES, PERF_COUNT_SW_TASK_CLOCK};

static int descriptors[MOST_COUNTERS];
static unsigned opened;

bool counters_parse(const char *list, unsigned *wanted) {
    *wanted = list ? 0 : DEFAULT_COUNTERS;
    int index;
    for (Span rest = span_of(list ? list : ""); span_length(rest) > 0; *wanted |= 1U << index)
        if (!parse_choice(span_take_until(&rest, ','), "counter", counter_names, &index))
            return false;
    return true;
}

unsigned counters_open(unsigned wanted) {
    for (int i = 0; i < MOST_COUNTERS; i++) {
        struct perf_event_attr event = {
            .type = i < FIRST_SOFTWARE_COUNTER ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE,
            .size = sizeof event,
            .config = events[i],
            .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .inherit = 1,
            .exclude_kernel = i < FIRST_SOFTWARE_COUNTER,
            .exclude_hv = 1};
        descriptors[i] = wanted >> i & 1 ? (int)syscall(SYS_perf_event_open, &event, 0, -1, -1,
                                                        PERF_FLAG_FD_CLOEXEC)
                                         : -1;
        opened |= (unsigned)(descriptors[i] >= 0) << i;
    }
    return opened;
}

void counters_close(void) {
    for (; opened; opened &= opened - 1)
        close(descriptors[__builtin_ctz(opened)]);
}

void counters_add(double counts[MOST_COUNTERS], int sign) {
    for (unsigned rest = opened; rest; rest &= rest - 1) {
        struct {
            uint64_t value, enabled, running;
        } reading;
        /* A counter that had to share its register is scaled up to the whole time. */
        if (read(descriptors[__builtin_ctz(rest)], &reading, sizeof reading) == sizeof reading &&
            reading.running > 0)
            counts[__builtin_ctz(rest)] +=
                sign * (double)reading.value * ((double)reading.enabled / (double)reading.running);
    }
}
