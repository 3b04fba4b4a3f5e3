/* The priority queue traces of the Fifth DIMACS Challenge.
 *
 * A `dmn` does not say which of several tied items it took, yet later lines depend on that. So
 * the reader looks ahead, and pops the tied item that the rest of the file can best do without.
 */
#include <inttypes.h>
#include <math.h>
#include <stdckdint.h>
#include <string.h>

#include "core/error.h"
#include "core/numbers.h"
#include "core/text.h"
#include "core/usage.h"
#include "kernels/queues/support/plain_heap.h"
#include "kernels/queues/traces/trace_file.h"

enum { MOST_DECIMALS = 18, MOST_LINES = INT32_MAX, CLEAR = TRACE_POP + 1 };
#define UNNAMED UINT32_MAX

typedef struct {
    double value;
    uint64_t digits; /* of the priority, without its point; and then its key */
    uint32_t name, line;
    uint32_t urgency; /* among ties, the least is popped first */
    uint8_t operation, decimals;
    bool is_negative;
} Command;

typedef struct {
    LIST(Command) commands;
    bool has_header, is_scalable;
    uint8_t decimals;
    uint64_t names, last_name;
} Listing;

static bool has_priority(const Command *command) {
    return command->operation < TRACE_POP;
}

/* Takes the digits exactly, if they fit. */
static bool take_digits(Span word, Command *command) {
    command->is_negative = *word.at == '-';
    word.at += *word.at == '-' || *word.at == '+';
    const char *at = word.at;
    long decimals = 0, zeros = 0; /* those that have not been multiplied in yet */
    for (bool is_past_point = false; at < word.end && (*at | 32) != 'e'; at++) {
        if (*at == '.') {
            is_past_point = true;
            continue;
        }
        decimals += is_past_point;
        zeros++;
        for (; *at != '0' && zeros > 0; zeros--)
            if (ckd_mul(&command->digits, command->digits, 10))
                return false;
        if (ckd_add(&command->digits, command->digits, *at - '0'))
            return false;
    }
    const long exponent = at < word.end ? strtol(at + 1, nullptr, 10) : 0;
    if (exponent < -999 || exponent > 999)
        return false;
    for (decimals = command->digits ? decimals - zeros - exponent : 0; decimals < 0; decimals++)
        if (ckd_mul(&command->digits, command->digits, 10))
            return false;
    command->decimals = lesser_of(decimals, MOST_DECIMALS);
    return decimals <= MOST_DECIMALS && command->digits <= TRACE_MOST_KEY;
}

static bool take_priority(Span *line, Command *command, Listing *listing) {
    const Span word = span_take_word(line);
    const size_t digits = strspn(word.at, "0123456789");
    const bool is_whole = digits > 0 && digits == span_length(word) && digits <= MOST_DECIMALS;
    char *end = (char *)word.end;
    if (!is_whole)
        command->value = strtod(word.at, &end);
    if (span_length(word) == 0 || end != word.end || isnan(command->value))
        return FAIL("'%.*s' is not a priority", SPAN_SHOWN(word));
    listing->is_scalable &= (is_whole || strspn(word.at, "0123456789+-.eE") == span_length(word)) &&
                            take_digits(word, command);
    command->value = is_whole ? (double)command->digits : command->value;
    listing->decimals = greater_of(listing->decimals, command->decimals);
    return true;
}

/* An item that is never decreased needs no name. */
static bool take_name(Span *line, Command *command, Listing *listing) {
    const Span word = span_take_word(line);
    uint64_t name = UNNAMED;
    const bool may_lack_it =
        command->operation == TRACE_INSERT && (span_length(word) == 0 || listing->names == 0);
    if (!may_lack_it && !parse_whole(word, "the name", 0, listing->names, &name))
        return false;
    command->name = name;
    listing->last_name = greater_of(listing->last_name, may_lack_it ? 0 : name);
    return true;
}

static bool only_reads(Span word) {
    return span_is(word, "com") || span_is(word, "fmn") || span_is(word, "siz") ||
           span_is(word, "prv") || span_is(word, "inv");
}

static bool read_command(Span line, uint64_t number, Listing *listing) {
    const Span word = span_take_word(&line);
    const bool is_insert = span_is(word, "ins"), is_offer = is_insert || span_is(word, "dcr");
    if (!is_offer && only_reads(word))
        return true;
    if (number > MOST_LINES)
        return FAIL("a text trace may have at most %d lines", MOST_LINES);
    if (!listing->has_header) {
        if (!span_is(word, "pqh"))
            return FAIL("this is not a trace: a text trace starts with 'pqh NAMES MAXSIZE'");
        listing->has_header = true;
        return parse_whole(span_take_word(&line), "the number of names", 0, TRACE_MOST_NAMES,
                           &listing->names);
    }
    Command command = {.operation = is_insert              ? TRACE_INSERT
                                    : is_offer             ? TRACE_DECREASE
                                    : span_is(word, "clr") ? CLEAR
                                                           : TRACE_POP,
                       .line = number};
    if (command.operation == TRACE_POP && !span_is(word, "dmn"))
        return FAIL(
            "the operation '%.*s' is not one of ins, dcr, dmn, clr, fmn, siz, prv, inv and com",
            SPAN_SHOWN(word));
    if (is_offer &&
        !(take_priority(&line, &command, listing) && take_name(&line, &command, listing)))
        return false;
    LIST_APPEND(listing->commands, command);
    return span_expect_end(line);
}

/* Scales priorities to integers, and shifts them up if any is negative. Returns whether they fit.
 */
static bool scale_keys(Listing *listing) {
    Command *const first = listing->commands.at, *const end = first + listing->commands.count;
    uint64_t shift = 0;
    for (Command *command = first; command < end; command++) {
        for (; command->decimals < listing->decimals; command->decimals++)
            if ((command->digits = command->digits > TRACE_MOST_KEY / 10
                                       ? UINT64_MAX
                                       : 10 * command->digits) > TRACE_MOST_KEY)
                return false;
        shift = command->is_negative ? greater_of(shift, command->digits) : shift;
    }
    for (Command *command = first; command < end; command++)
        if ((command->digits = command->is_negative ? shift - command->digits
                                                    : shift + command->digits) > TRACE_MOST_KEY)
            return false;
    return true;
}

static int compare_values(const void *a, const void *b) {
    const double left = (*(Command *const *)a)->value, right = (*(Command *const *)b)->value;
    return (left > right) - (left < right);
}

/* Gives each priority its rank among them all, which keeps their order and their ties. */
static void rank_keys(Listing *listing) {
    LIST(Command *) sorted = {};
    LIST_RESERVE(sorted, listing->commands.count);
    for (size_t i = 0; i < listing->commands.count; i++)
        if (has_priority(&listing->commands.at[i]))
            LIST_APPEND(sorted, &listing->commands.at[i]);
    qsort(sorted.at, sorted.count, sizeof(Command *), compare_values);
    for (size_t i = 0, rank = 0; i < sorted.count; i++)
        sorted.at[i]->digits = rank += i > 0 && sorted.at[i]->value > sorted.at[i - 1]->value;
    free(sorted.at);
}

/* Name 0 is none too, in a trace that never decreases it. */
static bool name_the_unnamed(Listing *listing) {
    Command *const first = listing->commands.at, *const end = first + listing->commands.count;
    bool zero_is_a_name = false;
    for (const Command *command = first; command < end; command++)
        zero_is_a_name |= command->operation == TRACE_DECREASE && command->name == 0;
    for (Command *command = first; command < end; command++)
        if (command->operation == TRACE_INSERT &&
            (command->name == UNNAMED || (command->name == 0 && !zero_is_a_name)))
            command->name = ++listing->last_name;
    return listing->last_name < UNNAMED || FAIL("a trace may have %u names", TRACE_MOST_NAMES);
}

/* An item whose name is soon inserted again must go first, and one that is soon decreased last. */
static void rank_urgency(Listing *listing) {
    uint32_t *next_use = ALLOCATE_ZEROED(uint32_t, listing->last_name + 1);
    for (uint32_t i = listing->commands.count; i-- > 0;) {
        Command *command = &listing->commands.at[i];
        if (!has_priority(command))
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

/* Returns false if the queue is empty. */
static bool play_pop(const Command *commands, Item *items, PlainHeap *heap, Trace *trace) {
    while (heap->count > 0) {
        PlainEntry least = plain_heap_pop(heap);
        Item *item = &items[commands[(uint32_t)least.tie].name];
        if (item->latest == (uint32_t)least.tie + 1) {
            item->latest = 0;
            trace_pop(trace, item->name, least.key);
            return true;
        }
    }
    return false;
}

/* The Challenge's generators print a decrease with fewer digits than an insert. */
static bool is_rounding(double before, double after) {
    return (before != floor(before) || after != floor(after)) &&
           after - before <= 5e-6 * fmax(1, fabs(before));
}

static bool play_command(Command *commands, uint32_t index, Item *items, PlainHeap *heap,
                         Trace *trace) {
    Command *command = &commands[index];
    if (command->operation == TRACE_POP)
        return play_pop(commands, items, heap, trace) || FAIL("dmn on an empty queue");
    if (command->operation == CLEAR) {
        while (play_pop(commands, items, heap, trace))
            trace->has_clears = true;
        return true;
    }
    Item *item = &items[command->name];
    if ((command->operation == TRACE_INSERT) != !item->latest)
        return FAIL("name %u is %s the queue", command->name,
                    item->latest ? "already in" : "not in");
    const Command *before = item->latest ? &commands[item->latest - 1] : nullptr;
    if (!before)
        item->name = trace_insert(trace, command->digits);
    else if (command->digits < before->digits)
        trace_decrease(trace, item->name, command->digits);
    else if (command->digits == before->digits || is_rounding(before->value, command->value))
        command->digits = before->digits;
    else
        return FAIL("dcr raises the priority of name %u", command->name);
    item->latest = index + 1;
    plain_heap_push(heap, command->digits, (uint64_t)command->urgency << 32 | index);
    return true;
}

static bool play(Listing *listing, Trace *trace) {
    if (!name_the_unnamed(listing) ||
        !usage_require(12.0 * (double)listing->last_name +
                           trace_bytes((double)listing->commands.count),
                       "the trace"))
        return false;
    trace->keys_are_ranks = !listing->is_scalable || !scale_keys(listing);
    trace->decimals_scaled = trace->keys_are_ranks ? 0 : listing->decimals;
    if (trace->keys_are_ranks)
        rank_keys(listing);
    rank_urgency(listing);
    Item *items = ALLOCATE_ZEROED(Item, listing->last_name + 1);
    PlainHeap heap = {};
    bool done = true;
    for (uint32_t i = 0; done && i < listing->commands.count; i++)
        done = play_command(listing->commands.at, i, items, &heap, trace) ||
               FAIL_IN("line %u", listing->commands.at[i].line);
    free(items);
    free(heap.at);
    return done;
}

bool trace_read_text(Bytes bytes, Trace *trace) {
    Listing listing = {.is_scalable = true};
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
            append_line(text, "dmn", nullptr, 0);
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
