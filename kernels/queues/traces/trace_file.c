/* The compact format; docs/formats.md defines it. */
#include "kernels/queues/traces/trace_file.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/text.h"
#include "core/usage.h"

#define MAGIC "MZTRACE"
enum { VERSION = 1 };

static void write_number(FILE *stream, __uint128_t number) {
    for (; number >= 128; number >>= 7)
        putc_unlocked((int)(number % 128) | 128, stream);
    putc_unlocked((int)number, stream);
}

void trace_write_compact(FILE *stream, const Trace *trace) {
    fputs(MAGIC, stream);
    write_number(stream, VERSION);
    write_number(stream, trace->operations.count);
    const uint32_t *decreased = trace->named.at, *popped = trace->popped.at;
    for (uint64_t i = 0, names = 0, base = 0; i < trace->operations.count; i++) {
        uint64_t key = trace->keys.at[i], operation = trace->operations.at[i];
        write_number(stream, (__uint128_t)gap_between(key, base) << 3 |
                                 (uint64_t)(key < base) << 2 | operation);
        if (operation == TRACE_INSERT)
            names++;
        else
            write_number(stream, names - 1 - (operation == TRACE_POP ? *popped++ : *decreased++));
        base = operation == TRACE_POP ? key : base;
    }
}

static bool take_number(Span *rest, __uint128_t *number) {
    *number = 0;
    for (unsigned shift = 0; rest->at < rest->end && shift < 70; shift += 7) {
        uint8_t byte = *rest->at++;
        *number |= (__uint128_t)(byte % 128) << shift;
        if (byte < 128)
            return true;
    }
    return FAIL("the trace is cut short or damaged");
}

#define POPPED UINT64_MAX

/* `key_of` has each name's key. */
static bool read_operation(Span *rest, Trace *trace, WordList *key_of) {
    __uint128_t code, age = 0;
    if (!take_number(rest, &code) || (code % 4 != TRACE_INSERT && !take_number(rest, &age)))
        return false;
    __uint128_t key =
        code & 4 ? trace->last_popped - (code >> 3) : trace->last_popped + (code >> 3);
    if (code % 4 > TRACE_POP || key > TRACE_MOST_KEY || trace->name_count == TRACE_MOST_NAMES)
        return FAIL("the trace is damaged");
    if (code % 4 == TRACE_INSERT) {
        trace_insert(trace, key);
        LIST_APPEND(*key_of, key);
        return true;
    }
    uint32_t name = key_of->count - 1 - age;
    if (age >= key_of->count || key_of->at[name] == POPPED ||
        (code % 4 == TRACE_POP ? key != key_of->at[name] : key >= key_of->at[name]))
        return FAIL("the trace is damaged: the operation does not fit its item");
    (code % 4 == TRACE_POP ? trace_pop : trace_decrease)(trace, name, key);
    key_of->at[name] = code % 4 == TRACE_POP ? POPPED : key;
    return true;
}

static bool read_compact(Span rest, Trace *trace) {
    __uint128_t version, count;
    if (!take_number(&rest, &version) || !take_number(&rest, &count))
        return false;
    if (version != VERSION)
        return FAIL("the trace is of format version %" PRIu64 ", which needs a newer mazebench",
                    (uint64_t)version);
    if (count > span_length(rest))
        return FAIL(
            "the trace is cut short: its header promises more operations than the file holds");
    if (!usage_require(trace_bytes((double)count), "the trace"))
        return false;
    LIST_RESERVE(trace->operations, (size_t)count);
    LIST_RESERVE(trace->keys, (size_t)count);
    WordList key_of = {};
    LIST_RESERVE(key_of, 1);
    bool done = true;
    for (uint64_t i = 0; done && i < count; i++)
        done = read_operation(&rest, trace, &key_of) || FAIL_IN("operation %" PRIu64, i + 1);
    free(key_of.at);
    return done && (rest.at == rest.end ||
                    FAIL("the trace is damaged: there are bytes after its last operation"));
}

bool trace_read(Bytes bytes, Trace *trace) {
    *trace = (Trace){};
    bool done =
        bytes_start_with(bytes, MAGIC)
            ? read_compact((Span){bytes.at + sizeof MAGIC - 1, bytes.at + bytes.count}, trace)
            : trace_read_text(bytes, trace);
    return done && (trace->operations.count > 0 || FAIL("the trace has no operations"));
}
