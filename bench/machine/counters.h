/* Hardware counters, from perf events, and the kernel's own counts, which need no privilege. */
#pragma once

#include "core/base.h"

enum { HARDWARE_COUNTERS = 6, MOST_COUNTERS = 9, MOST_CORE_KINDS = 8 };

/* The first of counter_names. The last three of these explain a queue. */
enum { COUNTER_CYCLES, COUNTER_INSTRUCTIONS, COUNTER_CACHE_MISSES, COUNTER_BRANCH_MISSES };
enum { EXPLAINING_COUNTERS = 7 << COUNTER_INSTRUCTIONS };

extern const char *const counter_names[MOST_COUNTERS + 1];

/* From a list such as "CYCLES,branch-misses" to a bit for each. NULL gives the first four. */
bool counters_parse(const char *list, unsigned *wanted);

/* Counts this thread and those that it starts later. Returns the bits that this machine has. */
unsigned counters_open(unsigned wanted);
void counters_close();

/* Why the last counters_open() left this one out. */
const char *counter_obstacle(int counter);

/* A count, with the time for which it was wanted and the time for which it had a register. */
typedef struct {
    int64_t value, enabled, running;
} CounterReading;

/* Adds `sign` times each open counter's reading. */
void counters_add(CounterReading readings[MOST_COUNTERS], int sign);

/* The count over a stretch of time, scaled up if it shared its register; NAN if it never ran. */
double counter_estimate(CounterReading elapsed);

/* A hybrid processor has a perf device for each kind of core, and an event on one device counts on
 * those cores alone. Gives their types, or just a 0 for any other processor, and returns how many.
 */
size_t counters_core_kinds(const char *devices_folder, uint64_t types[MOST_CORE_KINDS]);
