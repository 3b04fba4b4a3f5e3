#include "kernels/queues/traces/trace.h"

#include "core/checksum.h"

static void append(Trace *trace, TraceOperation operation, uint64_t key) {
    LIST_APPEND(trace->operations, operation);
    LIST_APPEND(trace->keys, key);
    trace->keys_fall |= key < trace->last_popped;
}

uint32_t trace_insert(Trace *trace, uint64_t key) {
    append(trace, TRACE_INSERT, key);
    trace->peak_items = greater_of(trace->peak_items, trace->name_count + 1 - trace->popped.count);
    return trace->name_count++;
}

void trace_decrease(Trace *trace, uint32_t name, uint64_t key) {
    append(trace, TRACE_DECREASE, key);
    LIST_APPEND(trace->decreased, name);
}

void trace_pop(Trace *trace, uint32_t name, uint64_t key) {
    append(trace, TRACE_POP, key);
    LIST_APPEND(trace->popped, name);
    trace->last_popped = key;
}

uint64_t trace_checksum(const Trace *trace) {
    uint64_t sum = checksum_bytes(0, trace->operations.at, trace->operations.count);
    sum = checksum_bytes(sum, trace->keys.at, trace->keys.count * sizeof *trace->keys.at);
    return checksum_bytes(sum, trace->decreased.at,
                          trace->decreased.count * sizeof *trace->decreased.at);
}

void trace_free(Trace *trace) {
    free(trace->operations.at);
    free(trace->keys.at);
    free(trace->decreased.at);
    free(trace->popped.at);
    *trace = (Trace){};
}
