/* Replays a trace on a queue alone. A sample is one create and the whole trace, unless the trace
 * starts the clock later. */
#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/worker/measure.h"
#include "bench/workload.h"
#include "core/error.h"
#include "kernels/search/spy.h"

static bool rehearse(Trial *trial, Facts *facts) {
    Audit audit;
    audit_start(&audit, trial);
    meter_charge(nullptr); /* a replay has no state but its queue */
    void *spy = spy_create(trial->queue, trial->bench->trace.name_count, &audit.observer);
    const bool valid = rehearsal_play(&trial->rehearsal, spy, &audit.observer);
    audit_read_resident(&audit);
    queue_of_spy.destroy(spy);
    audit_finish(&audit, trial, 0, facts);
    note_queue(trial, &audit.observer.counts, facts);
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
    return trace_check_fits(trace, trial->queue) ? BENCHMARK_MEASURED : BENCHMARK_NOT_APPLICABLE;
}

static bool check(Trial *trial, Facts *facts) {
    const Trace *trace = &trial->bench->trace;
    facts->operations = (double)(trace->operations.count - trace->untimed);
    facts->items = (double)trace->peak_items;
    rehearsal_free(&trial->rehearsal);
    trial->rehearsal = rehearsal_create(trace, trial->queue);
    const bool valid = trial->queue == &queue_of_floor || rehearse(trial, facts);
    rehearsal_forget_names(&trial->rehearsal);
    return valid;
}

/* Whether the entries that were popped, with those still queued, are the ones that went in. */
static bool entries_add_up(const Trial *trial, void *queue, const Replay *replay, uint64_t sum) {
    const Trace *trace = &trial->bench->trace;
    for (size_t left = trace->operations.count; !trial->queue->is_empty(queue); left--) {
        const QueueEntry entry = trial->queue->pop(queue);
        if (left == 0 || entry.item >= trace->name_count)
            return false;
        if (replay->skips_stale && bitmap_test(replay->gone, entry.item))
            continue;
        if (replay->skips_stale)
            bitmap_set(replay->gone, entry.item);
        sum += replay_term(entry);
    }
    return sum == trial->rehearsal.fingerprint;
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
    if (trace->untimed == 0)
        stopwatch_start(&timing->watch);
    Replay replay = rehearsal_replay(&trial->rehearsal);
    void *queue = trial->queue->create(trace->name_count);
    const ReplayDigest before = trial->queue->replay(queue, &replay, trace->untimed);
    if (trace->untimed > 0)
        stopwatch_start(&timing->watch);
    ReplayDigest digest = trial->queue->replay(queue, &replay, trace->operations.count);
    stopwatch_stop(&timing->watch);
    digest.wrong_keys += before.wrong_keys;
    digest.entry_sum += before.entry_sum;
    const bool valid = trial->queue == &queue_of_floor ||
                       verify_replay(trial, queue, &replay, digest, timing->is_last);
    trial->queue->destroy(queue);
    free(replay.gone);
    return valid;
}

const Measurer queue_measurer = {set_up, check, time_replay};
