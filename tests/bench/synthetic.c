#include "bench/synthetic.h"

#include "core/text.h"
#include "tests/support.h"

static Trace composed(const char *name, uint64_t size) {
    Trace trace = {};
    synthetic_compose(find_entry(span_of(name), synthetics), size, 1, &trace);
    return trace;
}

/* Each pop must take a least key, as found by looking at every item that is queued. */
static void check_by_scanning(const Trace *trace) {
    WordList queued = {}; /* names */
    uint64_t *key_of = ALLOCATE(uint64_t, trace->name_count), faults = 0;
    for (size_t i = 0, names = 0, named = 0, pops = 0; i < trace->operations.count; i++) {
        const TraceOperation operation = trace->operations.at[i];
        const uint64_t key = trace->keys.at[i];
        if (operation == TRACE_INSERT) {
            key_of[LIST_APPEND(queued, names++)] = key;
            continue;
        }
        const uint32_t name =
            operation == TRACE_POP ? trace->popped.at[pops++] : trace->named.at[named++];
        size_t place = SIZE_MAX;
        for (size_t j = 0; j < queued.count; j++) {
            place = queued.at[j] == name ? j : place;
            faults += operation == TRACE_POP && key_of[queued.at[j]] < key;
        }
        if (place == SIZE_MAX ||
            (operation == TRACE_DECREASE ? key >= key_of[name] : key != key_of[name]))
            faults++;
        else if (operation != TRACE_DECREASE)
            queued.at[place] = queued.at[--queued.count];
        key_of[name] = key;
    }
    cr_assert_eq(faults, 0);
    free(queued.at);
    free(key_of);
}

Test(synthetic, every_trace_is_one_that_a_queue_could_have) {
    for (const Synthetic *const *kind = synthetics; *kind; kind++)
        for (uint64_t size = 1; size < 100; size = 6 * size + 1) {
            Trace trace = composed((*kind)->name, size);
            check_by_scanning(&trace);
            trace_free(&trace);
        }
}

Test(synthetic, each_is_what_its_name_says) {
    static const char *const names[] = {"steady", "ties", "wiggle", "falling", "timers", "prim"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (uint64_t size = 30; size <= 300000; size *= 100) {
            Trace trace = composed(names[i], size);
            cr_assert_leq(trace.most_key, UINT32_MAX, "%s", names[i]);
            cr_assert_eq(trace.untimed, i < 2 ? 3 * size : 0);
            cr_assert_eq(trace.keys_fall, i == 3 || i == 5, "%s", names[i]);
            cr_assert(i == 5 ? trace_decrease_count(&trace) > 0
                             : gap_between(trace.peak_items, size) <= 1);
            cr_assert(i == 4 ? trace.cancel_count > 8 * trace.popped.count
                             : trace.cancel_count == 0);
            trace_free(&trace);
        }
}

/* Stored results hold these, and `compare` refuses a workload whose checksum has changed. */
Test(synthetic, keep_their_checksums) {
    static const struct {
        const char *name;
        uint64_t size, checksum;
    } known[] = {{"heapsort", 1000, 0x66b26061090272f6},
                 {"hold", 300000, 0x9fdd092846ffdb66},
                 {"decrease", 200000, 0x0a9de3b831443cab},
                 {"decrease", 77, 0x43ad6ef07892acab},
                 {"mixed", 30000, 0xce0bee75d254c262}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        Trace trace = composed(known[i].name, known[i].size);
        cr_assert_eq(trace_checksum(&trace), known[i].checksum, "%s", known[i].name);
        trace_free(&trace);
    }
}
