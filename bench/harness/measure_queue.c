/* Replays a trace on a queue alone. A sample is one create and the whole trace. */
#include <inttypes.h>

#include "bench/harness/measure.h"
#include "bench/results/results.h"
#include "bench/workload.h"
#include "core/error.h"
#include "core/usage.h"
#include "kernels/queues/queues.h"
#include "kernels/queues/replay.h"
#include "kernels/search/spy.h"

/* Plays the trace an operation at a time. Where the queue pops another of the tied items than the
 * trace did, the two swap names, and so later decreases still meet an item that is queued. */
typedef struct {
    uint64_t *key_of;              /* by the queue's name; POPPED once it is */
    uint32_t *in_queue, *in_trace; /* each side's name for the other's */
} Renaming;

#define POPPED UINT64_MAX

static bool check_pop(void *spy, Renaming names, uint64_t name_count, uint64_t key,
                      uint32_t recorded, Observer *observer) {
    for (;; observer->counts.stale_pops++) {
        if (queue_of_spy.is_empty(spy))
            return FAIL("the queue is empty, but should hold key %" PRIu64, key);
        QueueEntry entry = queue_of_spy.pop(spy);
        if (entry.item < name_count && names.key_of[entry.item] == POPPED)
            continue;
        if (entry.item >= name_count || entry.key != key || names.key_of[entry.item] != key)
            return FAIL("a pop gave key %" PRIu64 ", but the trace has %" PRIu64, entry.key, key);
        names.key_of[entry.item] = POPPED;
        uint32_t stand_in = names.in_queue[recorded], displaced = names.in_trace[entry.item];
        names.in_queue[displaced] = stand_in;
        names.in_trace[stand_in] = displaced;
        return true;
    }
}

static bool rehearse(Trial *trial, json_t *fields) {
    const Trace *trace = &trial->bench->trace;
    const size_t count = trace->name_count;
    Renaming names = {ALLOCATE(uint64_t, count), ALLOCATE(uint32_t, count),
                      ALLOCATE(uint32_t, count)};
    for (size_t name = 0; name < count; name++)
        names.key_of[name] = names.in_queue[name] = names.in_trace[name] = name;
    trial->decreased =
        memcpy(memory_resize(trial->decreased, trace->decreased.count, sizeof(uint32_t)),
               trace->decreased.count ? (void *)trace->decreased.at : "",
               trace->decreased.count * sizeof(uint32_t));
    Observer observer = {0};
    uint64_t resident = usage_restart_resident_peak();
    void *spy = spy_create(trial->queue, count, &observer);
    bool valid = true;
    for (size_t i = 0, inserts = 0, decreases = 0, pops = 0; valid && i < trace->operations.count;
         i++) {
        uint64_t key = trace->keys.at[i], name = inserts;
        if (trace->operations.at[i] == TRACE_POP) {
            valid = check_pop(spy, names, inserts, key, trace->popped.at[pops++], &observer) ||
                    FAIL_IN("operation %zu", i + 1);
            continue;
        }
        if (trace->operations.at[i] == TRACE_INSERT) {
            inserts++;
        } else {
            name = trial->decreased[decreases] = names.in_queue[trace->decreased.at[decreases]];
            decreases++;
        }
        names.key_of[name] = key;
        queue_of_spy.offer(spy, name, (QueueEntry){key, name});
    }
    note_memory(trial, fields, resident, 0, 0, observer.counts.peak_bytes);
    note_queue(trial, fields, &observer.counts);
    queue_of_spy.destroy(spy);
    free(names.key_of);
    free(names.in_queue);
    free(names.in_trace);
    return valid;
}

static Readiness prepare(Trial *trial) {
    Trace *trace = &trial->bench->trace;
    if (trace->operations.count == 0 && !workload_load(trial->bench->subject->source, trace)) {
        trace_free(trace);
        return REFUSED;
    }
    if (!trace->keys_fall || !trial->queue->is_monotone)
        return READY;
    error_set("it needs keys that never fall below the last one popped");
    return NOT_APPLICABLE;
}

static bool check(Trial *trial, json_t *fields) {
    set_count(fields, "operations", trial->bench->trace.operations.count);
    set_count(fields, "items", trial->bench->trace.peak_items);
    return trial->queue == &queue_of_floor || rehearse(trial, fields);
}

static bool time_replay(Trial *trial, Stopwatch *watch) {
    const Trace *trace = &trial->bench->trace;
    stopwatch_start(watch);
    Replay replay = {
        trace, trial->decreased ? trial->decreased : trace->decreased.at,
        ALLOCATE_ZEROED(uint64_t, trace->decreased.count ? trace->name_count / 64 + 1 : 0)};
    void *queue = trial->queue->create(trace->name_count);
    uint64_t wrong = trial->queue->replay(queue, &replay);
    stopwatch_stop(watch);
    trial->queue->destroy(queue);
    free(replay.popped);
    return wrong == 0 || trial->queue == &queue_of_floor ||
           FAIL("%" PRIu64
                " pops gave the wrong key; does the queue break ties the same way each time?",
                wrong);
}

const Measurer queue_measurer = {prepare, check, time_replay};
