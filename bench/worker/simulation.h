/* Counts a replay's events under Valgrind, for a machine that has no counters of its own. */
#pragma once

#include "bench/results/record.h"
#include "bench/worker/rehearsal.h"

/* `program` is the queue's replayer; see bench/plugins/replayer.h. */
bool simulate_replay(const char *program, const Rehearsal *rehearsal, EventCounts *counts);
