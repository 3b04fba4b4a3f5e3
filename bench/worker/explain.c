/* Why a queue takes the time that it does. Each figure comes from replays of its own. */
#include <math.h>
#include <string.h>

#include "bench/worker/measure.h"
#include "bench/worker/simulation.h"
#include "bench/workload.h"
#include "core/error.h"
#include "core/usage.h"
#include "kernels/search/built_in.h"
#include "kernels/search/spy.h"

enum { TIMED_PASSES = 5, OPERATIONS_FOR_THE_CLOCK = 20000 };

/* The machine's interruptions fall elsewhere in each pass, and the queue's own slow operations do
 * not. So this gives each operation's least time in nanoseconds, from `first` up to `end`. */
static uint32_t *time_operations(const Rehearsal *rehearsal, const QueueType *type, size_t first,
                                 size_t end) {
    uint32_t *least = memset(ALLOCATE(uint32_t, end - first), 0xff, (end - first) * sizeof *least);
    for (int pass = 0; pass < TIMED_PASSES; pass++) {
        Replay replay = rehearsal_replay(rehearsal);
        void *queue = type->create(rehearsal->trace->name_count);
        type->replay(queue, &replay, first);
        for (size_t i = first; i < end; i++) {
            const uint64_t began = nanoseconds_now();
            type->replay(queue, &replay, i + 1);
            const uint64_t taken = nanoseconds_now() - began;
            least[i - first] = lesser_of(least[i - first], taken);
        }
        type->destroy(queue);
        free(replay.gone);
    }
    return least;
}

/* The least time that so large a share of them do not exceed, found by halving. */
static double time_covering(const uint32_t *times, size_t count, double share) {
    uint32_t low = 0, high = UINT32_MAX;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        size_t covered = 0;
        for (size_t i = 0; i < count; i++)
            covered += times[i] <= middle;
        if ((double)covered >= share * (double)count)
            high = middle;
        else
            low = middle + 1;
    }
    return count > 0 ? (double)low : NAN;
}

static Latency latency_of(const Trace *trace, const uint32_t *times, bool of_pops,
                          double clock_cost) {
    LIST(uint32_t) own = {};
    for (size_t i = trace->untimed; i < trace->operations.count; i++)
        if (of_pops ? trace->operations.at[i] == TRACE_POP : trace->operations.at[i] < TRACE_POP)
            LIST_APPEND(own, (uint32_t)fmax(0, times[i - trace->untimed] - clock_cost));
    const Latency latency = {
        time_covering(own.at, own.count, 0.5), time_covering(own.at, own.count, 0.99),
        time_covering(own.at, own.count, 0.999), time_covering(own.at, own.count, 1)};
    free(own.at);
    return latency;
}

/* What the clock and the call cost is found in the same way, with no queue. */
static void find_latencies(const Rehearsal *rehearsal, Explanation *explanation) {
    const Trace *trace = rehearsal->trace;
    const size_t sampled = lesser_of(trace->operations.count, OPERATIONS_FOR_THE_CLOCK);
    uint32_t *idle = time_operations(rehearsal, &queue_of_floor, 0, sampled),
             *times = time_operations(rehearsal, rehearsal->type, trace->untimed,
                                      trace->operations.count);
    const double clock_cost = time_covering(idle, sampled, 0.5);
    explanation->push_ns = latency_of(trace, times, false, clock_cost);
    explanation->pop_ns = latency_of(trace, times, true, clock_cost);
    free(idle);
    free(times);
}

static EventCounts count_in_hardware(const Rehearsal *rehearsal) {
    const Trace *trace = rehearsal->trace;
    Replay replay = rehearsal_replay(rehearsal);
    void *queue = rehearsal->type->create(trace->name_count);
    rehearsal->type->replay(queue, &replay, trace->untimed);
    Stopwatch watch = {};
    stopwatch_start(&watch);
    rehearsal->type->replay(queue, &replay, trace->operations.count);
    stopwatch_stop(&watch);
    rehearsal->type->destroy(queue);
    free(replay.gone);
    return (EventCounts){counter_estimate(watch.readings[COUNTER_INSTRUCTIONS]),
                         counter_estimate(watch.readings[COUNTER_CACHE_MISSES]),
                         counter_estimate(watch.readings[COUNTER_BRANCH_MISSES])};
}

static bool explain_replay(const Trial *trial, const Rehearsal *rehearsal,
                           Explanation *explanation) {
    const bool simulates = *trial->task.replayer;
    if (rehearsal->type != &queue_of_floor)
        find_latencies(rehearsal, explanation);
    EventCounts counts;
    if (!simulates)
        counts = count_in_hardware(rehearsal);
    else if (!simulate_replay(trial->task.replayer, rehearsal, &counts))
        return false;
    if (isnan(counts.instructions))
        return true;
    const double operations =
        (double)(rehearsal->trace->operations.count - rehearsal->trace->untimed);
    explanation->per_operation =
        (EventCounts){counts.instructions / operations, counts.cache_misses / operations,
                      counts.branch_misses / operations};
    snprintf(explanation->counted_by, sizeof explanation->counted_by,
             simulates ? "simulation" : "hardware");
    return true;
}

/* Of a search, it is the queue's part in the first query that is explained. */
static bool explain_search(const Trial *trial, const Trace *trace, Explanation *explanation) {
    if (!trace_check_fits(trace, trial->queue))
        return false;
    Rehearsal rehearsal = rehearsal_create(trace, trial->queue);
    Observer observer = {};
    void *spy = spy_create(trial->queue, trace->name_count, &observer);
    const bool is_played = rehearsal_play(&rehearsal, spy, &observer);
    queue_of_spy.destroy(spy);
    const bool is_explained = is_played && explain_replay(trial, &rehearsal, explanation);
    rehearsal_free(&rehearsal);
    return is_explained;
}

bool explain_queue(const Trial *trial, Explanation *explanation) {
    if (trial->task.stage == STAGE_QUEUE)
        return explain_replay(trial, &trial->rehearsal, explanation);
    Trace trace = {};
    const bool is_explained =
        trace_query(&trial->searcher, trial->bench->open.scenario.queries.at[0], &trace) &&
        (trace.operations.count == 0 || explain_search(trial, &trace, explanation));
    trace_free(&trace);
    return is_explained;
}
