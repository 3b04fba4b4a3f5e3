#include "bench/worker/rehearsal.h"

#include <string.h>

#include "core/error.h"
#include "kernels/queues/support/key_text.h"
#include "kernels/search/spy.h"

#define GONE UINT64_MAX

bool trace_check_fits(const Trace *trace, const QueueType *type) {
    const QueueForm form = type->form;
    if (trace->keys_fall && type->is_monotone)
        return FAIL("it needs keys that never fall below the last one popped");
    if (trace->named.count > 0 && form.item_bits == 0)
        return FAIL("it has no items, by which to know an entry that was decreased or cancelled");
    if (trace->has_double_keys)
        return form.key_bits == 64 ||
               FAIL("the workload's keys are doubles, and its own have 32 bits");
    return trace->most_key <= form_most_key(form) ||
           FAIL("the workload's keys reach %" PRIu64 ", and its own only %" PRIu64, trace->most_key,
                form_most_key(form));
}

Rehearsal rehearsal_create(const Trace *trace, const QueueType *type) {
    const size_t names = trace->name_count;
    Rehearsal rehearsal = {trace,
                           type,
                           .named = ALLOCATE(uint32_t, trace->named.count + 1),
                           .key_of = ALLOCATE(uint64_t, names),
                           .in_queue = ALLOCATE(uint32_t, names),
                           .in_trace = ALLOCATE(uint32_t, names)};
    for (size_t i = 0; i < trace->named.count; i++)
        rehearsal.named[i] = trace->named.at[i];
    for (size_t name = 0; name < names; name++)
        rehearsal.key_of[name] = rehearsal.in_queue[name] = rehearsal.in_trace[name] = name;
    if (!type->form.has_double_keys || trace->has_double_keys)
        return rehearsal;
    rehearsal.own_keys = ALLOCATE(uint64_t, trace->keys.count);
    for (size_t i = 0; i < trace->keys.count; i++)
        rehearsal.own_keys[i] = form_encode(type->form, trace->keys.at[i]);
    return rehearsal;
}

static const uint64_t *keys_of(const Rehearsal *rehearsal) {
    return rehearsal->own_keys ? rehearsal->own_keys : rehearsal->trace->keys.at;
}

/* Where the queue pops another of the tied items than the trace did, the two swap names, and so
 * later decreases and cancels still meet an item that is queued. */
static bool check_pop(const Rehearsal *rehearsal, void *spy, uint64_t name_count, uint64_t key,
                      uint32_t recorded, Observer *observer) {
    const QueueForm form = rehearsal->type->form;
    for (;; observer->counts.stale_pops++) {
        if (queue_of_spy.is_empty(spy))
            return FAIL("the queue is empty, but should hold key %s", key_shown(form, key).text);
        const QueueEntry entry = queue_of_spy.pop(spy);
        const uint32_t stand_in = rehearsal->in_queue[recorded];
        const uint64_t name = form.item_bits ? entry.item : stand_in;
        if (name < name_count && rehearsal->key_of[name] == GONE)
            continue;
        if (name >= name_count || entry.key != key || rehearsal->key_of[name] != key)
            return FAIL("a pop gave key %s, but the trace has %s", key_shown(form, entry.key).text,
                        key_shown(form, key).text);
        rehearsal->key_of[name] = GONE;
        const uint32_t displaced = rehearsal->in_trace[name];
        rehearsal->in_queue[displaced] = stand_in;
        rehearsal->in_trace[stand_in] = displaced;
        return true;
    }
}

static uint64_t term_of(const Rehearsal *rehearsal, uint64_t name) {
    return replay_term(
        (QueueEntry){rehearsal->key_of[name], rehearsal->type->form.item_bits ? name : 0});
}

void rehearsal_forget_names(Rehearsal *rehearsal) {
    free(rehearsal->key_of);
    free(rehearsal->in_queue);
    free(rehearsal->in_trace);
    rehearsal->key_of = nullptr;
    rehearsal->in_queue = rehearsal->in_trace = nullptr;
}

bool rehearsal_play(Rehearsal *rehearsal, void *spy, Observer *observer) {
    const Trace *trace = rehearsal->trace;
    for (size_t i = 0, inserts = 0, named = 0, pops = 0; i < trace->operations.count; i++) {
        const TraceOperation operation = trace->operations.at[i];
        const uint64_t key = keys_of(rehearsal)[i];
        if (operation == TRACE_POP) {
            if (!check_pop(rehearsal, spy, inserts, key, trace->popped.at[pops++], observer))
                return FAIL_IN("operation %zu", i + 1);
            continue;
        }
        const uint32_t name =
            operation == TRACE_INSERT ? inserts++ : rehearsal->in_queue[trace->named.at[named]];
        if (operation != TRACE_INSERT) {
            rehearsal->named[named++] = name;
            rehearsal->fingerprint -= term_of(rehearsal, name);
        }
        rehearsal->key_of[name] = operation == TRACE_CANCEL ? GONE : key;
        if (operation != TRACE_CANCEL) {
            rehearsal->fingerprint += term_of(rehearsal, name);
            queue_of_spy.offer(spy, name, (QueueEntry){key, name});
        } else if (rehearsal->type->remove) {
            queue_of_spy.remove(spy, name);
        }
    }
    return true;
}

void rehearsal_free(Rehearsal *rehearsal) {
    rehearsal_forget_names(rehearsal);
    free(rehearsal->own_keys);
    free(rehearsal->named);
    *rehearsal = (Rehearsal){};
}

Replay rehearsal_replay(const Rehearsal *rehearsal) {
    const Trace *trace = rehearsal->trace;
    const bool skips_stale =
        (trace_decrease_count(trace) > 0 && !rehearsal->type->has_decrease_key) ||
        (trace->cancel_count > 0 && !rehearsal->type->remove);
    return (Replay){trace->operations.at, keys_of(rehearsal), rehearsal->named, skips_stale,
                    .gone =
                        ALLOCATE_ZEROED(uint64_t, skips_stale ? trace->name_count / 64 + 1 : 1)};
}
