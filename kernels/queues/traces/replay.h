/* The loop that replays a trace on a queue. Valid C23 and C++23. */
#pragma once

#include "kernels/queues/queue_type.h"
#include "kernels/queues/traces/trace.h"

struct MazebenchReplay {
    const Trace *trace;
    const uint32_t *decreased; /* the trace's names, as swapped to suit this queue's ties */
    uint64_t
        *popped; /* a zeroed bit for each name, by which a lazy queue's stale entries are known */
};

/* A term of a sum over entries. The sum is the same in whatever order ties come out, and changes
 * when an item is lost, doubled or given another's key. */
static inline uint64_t replay_term(QueueEntry entry) {
    return (2 * entry.key + 1) * (entry.item + 1);
}
