/* Replays a trace on a queue, up to operation `end`. Compiled with each queue. */
#pragma once

#include "kernels/queues/adapted.h"
#include "kernels/queues/traces/replay.h"

MAZEBENCH_LOOP ReplayDigest replay_on_queue(void *queue, Replay *shared, size_t end) {
    Replay replay = *shared; /* a copy can stay in registers */
    ReplayDigest digest = {0, 0};
    const bool skips_stale = !adapted_removes() && replay.skips_stale;
    for (; replay.next < end; replay.next++) {
        const uint8_t operation = replay.operations[replay.next];
        const uint64_t key = replay.keys[replay.next];
        if (operation < TRACE_POP) {
            const QueueEntry entry = {key,
                                      operation == TRACE_INSERT ? replay.names++ : *replay.named++};
            adapted_offer(queue, entry.item, entry);
        } else if (operation == TRACE_POP) {
            QueueEntry entry;
            do
                entry = adapted_pop(queue);
            while (skips_stale && bitmap_test(replay.gone, entry.item));
            if (skips_stale)
                bitmap_set(replay.gone, entry.item);
            digest.wrong_keys += entry.key != key;
            digest.entry_sum += replay_term(entry);
        } else if (adapted_removes()) {
            adapted_remove(queue, *replay.named++);
        } else {
            bitmap_set(replay.gone, *replay.named++);
        }
    }
    *shared = replay;
    return digest;
}
