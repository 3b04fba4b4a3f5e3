#include <inttypes.h>

#include "core/numbers.h"
#include "kernels/queues/traces/trace_file.h"

typedef struct {
    const Trace *trace;
    uint64_t inserts, decreases; /* so far */
} Cursor;

static void format_operations(void *context, uint64_t first, uint64_t end, TextBlock *text) {
    Cursor *cursor = context;
    const Trace trace = *cursor->trace;
    for (uint64_t i = first; i < end; i++) {
        if (trace.operations.at[i] == TRACE_POP) {
            append_line(text, "dmn", nullptr, 0);
            continue;
        }
        const bool is_insert = trace.operations.at[i] == TRACE_INSERT;
        const uint64_t name = is_insert ? cursor->inserts++ : trace.named.at[cursor->decreases++];
        APPEND_NUMBERS(text, is_insert ? "ins" : "dcr", trace.keys.at[i], name + 1);
    }
}

void trace_write_text(FILE *stream, const Trace *trace) {
    fprintf(stream, "pqh %" PRIu64 " %" PRIu64 "\n", trace->name_count, trace->peak_items);
    write_blocks(stream, 1, trace->operations.count, format_operations, &(Cursor){.trace = trace});
}
