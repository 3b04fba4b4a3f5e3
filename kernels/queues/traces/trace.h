/* A sequence of priority queue operations. Valid C23 and C++23.
 *
 * An item's name is the number of inserts before its own, so no name is used twice. A pop records
 * only its key, since a queue may pop any of the items that tie. A key that rises is a cancel and
 * an insert.
 */
#pragma once

#include "core/memory.h"

typedef enum { TRACE_INSERT, TRACE_DECREASE, TRACE_POP, TRACE_CANCEL } TraceOperation;

#define TRACE_MOST_KEY ((UINT64_C(1) << 63) - 1)
#define TRACE_MOST_NAMES (UINT32_MAX - 1)

typedef struct {
    LIST(uint8_t) operations;
    WordList keys;         /* one for each operation */
    LIST(uint32_t) named;  /* the name in each decrease and cancel */
    LIST(uint32_t) popped; /* the name in each pop, as it was when recorded */
    uint64_t name_count, cancel_count, peak_items, last_popped, most_key;
    size_t untimed;       /* so many operations come before the clock starts */
    bool keys_fall;       /* some key is below the last one popped */
    bool has_double_keys; /* each is held as its bits */

    /* What was done to make a text trace fit. */
    unsigned decimals_scaled;
    bool keys_are_ranks, has_clears;
} Trace;

/* Returns the new item's name. */
uint32_t trace_insert(Trace *trace, uint64_t key);
void trace_decrease(Trace *trace, uint32_t name, uint64_t key);
void trace_pop(Trace *trace, uint32_t name, uint64_t key);
void trace_cancel(Trace *trace, uint32_t name, uint64_t key);
uint64_t trace_checksum(const Trace *trace);
void trace_free(Trace *trace);

static inline size_t trace_decrease_count(const Trace *trace) {
    return trace->named.count - trace->cancel_count;
}

/* Memory for a trace of so many operations, with a replay's own tables. */
static inline double trace_bytes(double operations) {
    return 32 * operations;
}
