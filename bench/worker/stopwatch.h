/* Clocks and counters that run only while the thing being measured does. Zeroed, they are at 0. */
#pragma once

#include "bench/machine/counters.h"

typedef struct {
    double seconds, cpu_seconds;
    CounterReading readings[MOST_COUNTERS];
} Stopwatch;

void stopwatch_start(Stopwatch *watch);
void stopwatch_stop(Stopwatch *watch);

/* Does other work for about a quarter of a millisecond, as a program does between two searches. */
void crowd_branch_predictor();
