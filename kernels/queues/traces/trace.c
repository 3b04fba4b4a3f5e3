#include "kernels/queues/traces/trace.h"

#include "core/checksum.h"

static void append(Trace *trace, TraceOperation operation, uint64_t key) {
    LIST_APPEND(trace->operations, operation);
    LIST_APPEND(trace->keys, key);
    trace->keys_fall |= key < trace->last_popped;
    trace->most_key = greater_of(trace->most_key, key);
}

uint32_t trace_insert(Trace *trace, uint64_t key) {
    append(trace, TRACE_INSERT, key);
    trace->peak_items = greater_of(trace->peak_items, trace->name_count + 1 - trace->popped.count -
                                                          trace->cancel_count);
    return trace->name_count++;
}

void trace_decrease(Trace *trace, uint32_t name, uint64_t key) {
    append(trace, TRACE_DECREASE, key);
    LIST_APPEND(trace->named, name);
}

void trace_pop(Trace *trace, uint32_t name, uint64_t key) {
    append(trace, TRACE_POP, key);
    LIST_APPEND(trace->popped, name);
    trace->last_popped = key;
}

void trace_cancel(Trace *trace, uint32_t name, uint64_t key) {
    append(trace, TRACE_CANCEL, key);
    LIST_APPEND(trace->named, name);
    trace->cancel_count++;
}

uint64_t trace_checksum(const Trace *trace) {
    uint64_t sum = checksum_bytes(2 * trace->untimed + trace->has_double_keys, trace->operations.at,
                                  trace->operations.count);
    sum = checksum_bytes(sum, trace->keys.at, trace->keys.count * sizeof *trace->keys.at);
    return checksum_bytes(sum, trace->named.at, trace->named.count * sizeof *trace->named.at);
}

void trace_free(Trace *trace) {
    free(trace->operations.at);
    free(trace->keys.at);
    free(trace->named.at);
    free(trace->popped.at);
    *trace = (Trace){};
}
