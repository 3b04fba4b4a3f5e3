/* The priority queue traces of the Fifth DIMACS Challenge.
 *
 * A `dmn` does not say which of several tied items it took, yet later lines depend on that. So
 * the reader looks ahead, and pops the tied item that the rest of the file can best do without.
 */
#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "core/usage.h"
#include "kernels/queues/support/plain_heap.h"
#include "kernels/queues/traces/trace_file.h"

enum { MOST_DECIMALS = 18, MOST_LINES = INT32_MAX };

typedef struct {
    uint64_t digits; /* of the priority, without its point */
    uint32_t name, line;
    uint32_t urgency; /* among ties, the least is popped first */
    uint8_t operation, decimals;
    bool is_negative;
} Command;

typedef struct {
    LIST(Command) commands;
    uint64_t names, last_name, decimals;
} Listing;

static bool take_priority(Span *line, Command *command) {
    const Span word = span_take_word(line);
    Span rest = word;
    command->is_negative = rest.at < rest.end && *rest.at == '-';
    rest.at += command->is_negative;
    Span whole = span_take_until(&rest, '.');
    while (rest.end > rest.at && rest.end[-1] == '0')
        rest.end--;
    char digits[128];
    snprintf(digits, sizeof digits, "%.*s%.*s", SPAN_SHOWN(whole), SPAN_SHOWN(rest));
    command->decimals = span_length(rest);
    return (span_length(rest) <= MOST_DECIMALS &&
            parse_whole(span_of(digits), "", 0, TRACE_MOST_KEY, &command->digits)) ||
           FAIL("'%.*s' is not a decimal priority of at most 18 digits", SPAN_SHOWN(word));
}

static bool read_command(Span line, uint64_t number, Listing *listing) {
    Span word = span_take_word(&line);
    if (span_is(word, "com") || span_is(word, "fmn"))
        return true;
    if (number > MOST_LINES)
        return FAIL("a text trace may have at most %d lines", MOST_LINES);
    if (!listing->names)
        return span_is(word, "pqh")
                   ? parse_whole(span_take_word(&line), "the number of names", 1, TRACE_MOST_NAMES,
                                 &listing->names)
                   : FAIL("this is not a trace: a text trace starts with 'pqh NAMES MAXSIZE'");
    Command command = {.operation = TRACE_POP, .line = number};
    if (span_is(word, "ins") || span_is(word, "dcr")) {
        uint64_t name;
        if (!take_priority(&line, &command) ||
            !parse_whole(span_take_word(&line), "the name", 0, listing->names, &name))
            return false;
        command.operation = span_is(word, "ins") ? TRACE_INSERT : TRACE_DECREASE;
        command.name = name;
        listing->last_name = greater_of(listing->last_name, name);
        listing->decimals = greater_of(listing->decimals, command.decimals);
    } else if (!span_is(word, "dmn")) {
        return FAIL("the operation '%.*s' is not supported; only ins, dcr, dmn, fmn and com are",
                    SPAN_SHOWN(word));
    }
    LIST_APPEND(listing->commands, command);
    return span_expect_end(line);
}

/* Scales priorities to integers, and shifts them up if any is negative. */
static bool make_keys(Listing *listing) {
    Command *const first = listing->commands.at, *const end = first + listing->commands.count;
    uint64_t shift = 0;
    for (Command *command = first; command < end; command++) {
        for (; command->decimals < listing->decimals && command->digits <= TRACE_MOST_KEY;
             command->decimals++)
            command->digits =
                command->digits > TRACE_MOST_KEY / 10 ? TRACE_MOST_KEY + 1 : 10 * command->digits;
        shift = command->is_negative ? greater_of(shift, command->digits) : shift;
    }
    for (Command *command = first; command < end; command++) {
        command->digits = command->is_negative ? shift - command->digits : shift + command->digits;
        if (command->digits > TRACE_MOST_KEY || shift > TRACE_MOST_KEY)
            return FAIL(
                "line %u: the priority does not fit 63 bits once all are scaled to whole numbers",
                command->line);
    }
    return true;
}

/* An item whose name is soon inserted again must go first, and one that is soon decreased last. */
static void rank_urgency(Listing *listing) {
    uint32_t *next_use = ALLOCATE_ZEROED(uint32_t, listing->last_name + 1);
    for (uint32_t i = listing->commands.count; i-- > 0;) {
        Command *command = &listing->commands.at[i];
        if (command->operation == TRACE_POP)
            continue;
        command->urgency = next_use[command->name] ? next_use[command->name] : MOST_LINES;
        next_use[command->name] = command->operation == TRACE_INSERT ? i + 1 : UINT32_MAX - i;
    }
    free(next_use);
}

typedef struct {
    uint32_t latest; /* 1 + the command that gave it its key; 0 when it is not queued */
    uint32_t name;   /* in the trace */
} Item;

static bool play_command(const Command *commands, uint32_t index, Item *items, PlainHeap *heap,
                         Trace *trace) {
    const Command *command = &commands[index];
    if (command->operation == TRACE_POP) {
        while (heap->count > 0) {
            PlainEntry least = plain_heap_pop(heap);
            Item *item = &items[commands[(uint32_t)least.tie].name];
            if (item->latest == (uint32_t)least.tie + 1) {
                item->latest = 0;
                trace_pop(trace, item->name, least.key);
                return true;
            }
        }
        return FAIL("dmn on an empty queue");
    }
    Item *item = &items[command->name];
    if ((command->operation == TRACE_INSERT) != !item->latest)
        return FAIL("name %u is %s the queue", command->name,
                    item->latest ? "already in" : "not in");
    if (!item->latest)
        item->name = trace_insert(trace, command->digits);
    else if (command->digits > commands[item->latest - 1].digits)
        return FAIL("dcr raises the priority of name %u", command->name);
    else if (command->digits < commands[item->latest - 1].digits)
        trace_decrease(trace, item->name, command->digits);
    item->latest = index + 1;
    plain_heap_push(heap, command->digits, (uint64_t)command->urgency << 32 | index);
    return true;
}

static bool play(Listing *listing, Trace *trace) {
    if (!make_keys(listing) || !usage_require(12.0 * (double)listing->last_name +
                                                  trace_bytes((double)listing->commands.count),
                                              "the trace"))
        return false;
    rank_urgency(listing);
    Item *items = ALLOCATE_ZEROED(Item, listing->last_name + 1);
    PlainHeap heap = {0};
    bool done = true;
    for (uint32_t i = 0; done && i < listing->commands.count; i++)
        done = play_command(listing->commands.at, i, items, &heap, trace) ||
               FAIL_IN("line %u", listing->commands.at[i].line);
    free(items);
    free(heap.at);
    return done;
}

bool trace_read_text(Bytes bytes, Trace *trace) {
    Listing listing = {0};
    Lines lines = lines_of(bytes);
    bool done = text_check(bytes);
    LIST_RESERVE(listing.commands, 1);
    for (Span line; done && lines_next_filled(&lines, &line);)
        done = read_command(line, lines.number, &listing) || lines_fail(&lines);
    done = done && play(&listing, trace);
    free(listing.commands.at);
    return done;
}

typedef struct {
    const Trace *trace;
    uint64_t inserts, decreases; /* so far */
} Cursor;

static void format_operations(void *context, uint64_t first, uint64_t end, TextBlock *text) {
    Cursor *cursor = context;
    const Trace trace = *cursor->trace;
    for (uint64_t i = first; i < end; i++) {
        if (trace.operations.at[i] == TRACE_POP) {
            append_line(text, "dmn", NULL, 0);
            continue;
        }
        const bool is_insert = trace.operations.at[i] == TRACE_INSERT;
        const uint64_t name =
            is_insert ? cursor->inserts++ : trace.decreased.at[cursor->decreases++];
        APPEND_NUMBERS(text, is_insert ? "ins" : "dcr", trace.keys.at[i], name + 1);
    }
}

void trace_write_text(FILE *stream, const Trace *trace) {
    fprintf(stream, "pqh %" PRIu64 " %" PRIu64 "\n", trace->name_count, trace->peak_items);
    write_blocks(stream, 1, trace->operations.count, format_operations, &(Cursor){.trace = trace});
}
