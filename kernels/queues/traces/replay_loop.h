/* Replays a trace on a queue. Compiled with each queue. */
#pragma once

#include "kernels/queues/adapted.h"
#include "kernels/queues/traces/replay.h"

__attribute__((flatten)) ReplayDigest replay_on_queue(void *queue, const Replay *replay) {
    const uint8_t *operations = replay->trace->operations.at;
    const uint64_t *keys = replay->trace->keys.at;
    const uint32_t *decreased = replay->decreased;
    uint64_t names = 0;
    ReplayDigest digest = {0, 0};
    const bool has_duplicates = !adapted_has_decrease_key() && replay->trace->decreased.count > 0;
    for (size_t i = 0, count = replay->trace->operations.count; i < count; i++) {
        if (operations[i] != TRACE_POP) {
            QueueEntry entry = {keys[i], operations[i] == TRACE_INSERT ? names++ : *decreased++};
            adapted_offer(queue, entry.item, entry);
            continue;
        }
        QueueEntry entry;
        do
            entry = adapted_pop(queue);
        while (has_duplicates && bitmap_test(replay->popped, entry.item));
        if (has_duplicates)
            bitmap_set(replay->popped, entry.item);
        digest.wrong_keys += entry.key != keys[i];
        digest.entry_sum += replay_term(entry);
    }
    return digest;
}
