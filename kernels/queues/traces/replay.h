/* The loop that replays a trace on a queue. Valid C23 and C++23. */
#pragma once

#include "kernels/queues/queue_type.h"
#include "kernels/queues/traces/trace.h"

/* A trace as one queue is to play it, and how far it has got. */
struct MazebenchReplay {
    const uint8_t *operations;
    const uint64_t *keys;  /* in the queue's form */
    const uint32_t *named; /* the trace's names from here on, as swapped to suit the queue's ties */
    bool skips_stale;      /* the queue lacks decrease-key or removal, and the trace has some */
    uint64_t *gone; /* if so, a zeroed bit for each name, set once it is popped or cancelled */
    size_t next;
    uint64_t names;
};

/* A replay for another process. After this come the keys, the names and the operations. */
typedef struct {
    uint64_t operation_count, untimed, name_count, named_count, skips_stale;
} ReplayHeader;

enum { REPLAY_GAVE_WRONG_KEYS = 3 }; /* that process's exit status */

/* A term of a sum over entries. The sum is the same in whatever order ties come out, and changes
 * when an item is lost, doubled or given another's key. */
static inline uint64_t replay_term(QueueEntry entry) {
    return (2 * entry.key + 1) * (entry.item + 1);
}
