/* Replays a trace on a queue alone. A sample is one create and the whole trace. */
#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/worker/measure.h"
#include "bench/workload.h"
#include "core/error.h"
#include "kernels/queues/traces/replay.h"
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

static bool rehearse(Trial *trial, Facts *facts) {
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
    Audit audit;
    audit_start(&audit, trial);
    meter_charge(nullptr); /* a replay has no state but its queue */
    void *spy = spy_create(trial->queue, count, &audit.observer);
    trial->fingerprint = 0;
    bool valid = true;
    for (size_t i = 0, inserts = 0, decreases = 0, pops = 0; valid && i < trace->operations.count;
         i++) {
        uint64_t key = trace->keys.at[i], name = inserts;
        if (trace->operations.at[i] == TRACE_POP) {
            valid =
                check_pop(spy, names, inserts, key, trace->popped.at[pops++], &audit.observer) ||
                FAIL_IN("operation %zu", i + 1);
            continue;
        }
        if (trace->operations.at[i] == TRACE_INSERT) {
            inserts++;
        } else {
            name = trial->decreased[decreases] = names.in_queue[trace->decreased.at[decreases]];
            decreases++;
            trial->fingerprint -= replay_term((QueueEntry){names.key_of[name], name});
        }
        trial->fingerprint += replay_term((QueueEntry){key, name});
        names.key_of[name] = key;
        queue_of_spy.offer(spy, name, (QueueEntry){key, name});
    }
    audit_read_resident(&audit);
    queue_of_spy.destroy(spy);
    audit_finish(&audit, trial, 0, facts);
    note_queue(trial, &audit.observer.counts, facts);
    free(names.key_of);
    free(names.in_queue);
    free(names.in_trace);
    return valid;
}

static BenchmarkStatus set_up(Trial *trial) {
    Workbench *bench = trial->bench;
    Trace *trace = &bench->trace;
    if (trace->operations.count == 0 &&
        !(workload_load(bench->subject->source, trace) &&
          workbench_identify(bench, (Checksums){.trace = trace_checksum(trace)}))) {
        trace_free(trace);
        return BENCHMARK_REFUSED;
    }
    if (!trace->keys_fall || !trial->queue->is_monotone)
        return BENCHMARK_MEASURED;
    error_set("it needs keys that never fall below the last one popped");
    return BENCHMARK_NOT_APPLICABLE;
}

static bool check(Trial *trial, Facts *facts) {
    facts->operations = (double)trial->bench->trace.operations.count;
    facts->items = (double)trial->bench->trace.peak_items;
    return trial->queue == &queue_of_floor || rehearse(trial, facts);
}

/* Whether the entries that were popped, with those still queued, are the ones that went in. */
static bool entries_add_up(const Trial *trial, void *queue, const Replay *replay, uint64_t sum) {
    const Trace *trace = replay->trace;
    const bool has_duplicates = trace->decreased.count > 0 && !trial->queue->has_decrease_key;
    for (size_t left = trace->operations.count; !trial->queue->is_empty(queue); left--) {
        const QueueEntry entry = trial->queue->pop(queue);
        if (left == 0 || entry.item >= trace->name_count)
            return false;
        if (has_duplicates && bitmap_test(replay->popped, entry.item))
            continue;
        if (has_duplicates)
            bitmap_set(replay->popped, entry.item);
        sum += replay_term(entry);
    }
    return sum == trial->fingerprint;
}

static bool verify_replay(const Trial *trial, void *queue, const Replay *replay,
                          ReplayDigest digest, bool in_full) {
    if (digest.wrong_keys > 0)
        return FAIL("%" PRIu64
                    " pops gave the wrong key; does the queue break ties the same way each time?",
                    digest.wrong_keys);
    if (in_full && !entries_add_up(trial, queue, replay, digest.entry_sum))
        return FAIL("a timed replay gave the right keys, but not the items that went in with them");
    return true;
}

static bool time_replay(Trial *trial, Timing *timing) {
    const Trace *trace = &trial->bench->trace;
    stopwatch_start(&timing->watch);
    Replay replay = {
        trace, trial->decreased ? trial->decreased : trace->decreased.at,
        ALLOCATE_ZEROED(uint64_t, trace->decreased.count ? trace->name_count / 64 + 1 : 0)};
    void *queue = trial->queue->create(trace->name_count);
    const ReplayDigest digest = trial->queue->replay(queue, &replay);
    stopwatch_stop(&timing->watch);
    const bool valid = trial->queue == &queue_of_floor ||
                       verify_replay(trial, queue, &replay, digest, timing->is_last);
    trial->queue->destroy(queue);
    free(replay.popped);
    return valid;
}

const Measurer queue_measurer = {set_up, check, time_replay};
