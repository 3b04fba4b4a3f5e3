/* The steps of a textbook search that touch its queue. Compiled with each queue.
 * Only the spy's copy reports them, so a timed one holds no instrumentation. */
#pragma once

#include "kernels/queues/adapted.h"
#include "kernels/search/textbook/textbook.h"

ALWAYS_INLINE void textbook_report(const Textbook *search, EventKind kind, uint32_t node,
                                   uint64_t key) {
    if (QUEUE_IS_SPY)
        observe(&search->setup, kind, FORWARD, node, key, search->distance[node],
                key - search->distance[node]);
}

ALWAYS_INLINE QueueForm textbook_form(const Textbook *search) {
    return QUEUE_IS_SPY ? search->setup.queue->form : adapted_form();
}

ALWAYS_INLINE QueueEntry textbook_pop(const Textbook *search) {
    QueueEntry least = adapted_pop(search->queue);
    least.key = form_decode(textbook_form(search), least.key);
    return least;
}

/* Inserts a node. If it is queued already, lowers its key, or in a lazy queue adds a duplicate. */
ALWAYS_INLINE void textbook_open(Textbook *search, uint32_t node, uint64_t key) {
    const QueueForm form = textbook_form(search);
    if (form_most_key(form) < INT64_MAX && UNLIKELY(key > form_most_key(form))) {
        search->has_lost_a_key = true;
        return;
    }
    const QueueEntry entry = {form_encode(form, key), node};
    adapted_offer(search->queue, node, entry);
    textbook_report(search, EVENT_OPEN, node, key);
}

ALWAYS_INLINE void textbook_settle(Textbook *search, uint32_t node, uint64_t key) {
    search->settled_count++;
    textbook_report(search, EVENT_SETTLE, node, key);
}

ALWAYS_INLINE void textbook_skip_stale(const Textbook *search) {
    if (QUEUE_IS_SPY)
        search->setup.observer->counts.stale_pops++;
}
