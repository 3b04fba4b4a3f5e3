/* The priority queue traces of the Fifth DIMACS Challenge, with what mazebench/record.h adds.
 *
 * A `dmn` need not say which of several tied items it took, yet later lines depend on that. So
 * the reader looks ahead, and pops the tied item that the rest of the file can best do without.
 */
#include <inttypes.h>
#include <math.h>
#include <stdckdint.h>
#include <string.h>

#include "core/error.h"
#include "core/random.h"
#include "core/text.h"
#include "core/usage.h"
#include "kernels/queues/queue_type.h"
#include "kernels/queues/support/plain_heap.h"
#include "kernels/queues/traces/trace_file.h"

enum { MOST_DECIMALS = 18, MOST_LINES = INT32_MAX };

/* After the operations of a trace. The rest only read. */
enum { CHANGE = TRACE_CANCEL + 1, CLEAR };
static const char *const command_names[] = {"ins", "dcr", "dmn", "del", "chg", "clr",
                                            "com", "fmn", "siz", "prv", "inv", nullptr};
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
    WordList ids; /* after `pqh any`, a name is at first an index into these */
    bool has_header, takes_any_names, is_scalable, has_negatives;
    uint8_t decimals;
    uint64_t names, last_name;
} Listing;

static bool has_priority(const Command *command) {
    return command->operation < TRACE_POP || command->operation == CHANGE;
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
    listing->has_negatives |= command->value < 0;
    listing->decimals = greater_of(listing->decimals, command->decimals);
    return true;
}

/* An item that is never changed or deleted needs no name. */
static bool take_name(Span *line, Command *command, Listing *listing) {
    const Span word = span_take_word(line);
    const bool may_lack_it = command->operation == TRACE_INSERT || command->operation == TRACE_POP;
    if (may_lack_it &&
        (span_length(word) == 0 || (listing->names == 0 && command->operation == TRACE_INSERT)))
        return true;
    uint64_t name;
    if (!parse_whole(word, "the name", 0, listing->names, &name))
        return false;
    if (listing->takes_any_names)
        LIST_APPEND(listing->ids, name);
    command->name = listing->takes_any_names ? listing->ids.count : name;
    listing->last_name = greater_of(listing->last_name, command->name);
    return true;
}

static bool read_header(Span word, Span line, Listing *listing) {
    if (!span_is(word, "pqh"))
        return FAIL(
            "this is not a trace: a text trace starts with 'pqh NAMES MAXSIZE' or 'pqh any'");
    const Span names = span_take_word(&line);
    listing->has_header = true;
    listing->takes_any_names = span_is(names, "any");
    listing->names = UINT64_MAX;
    return listing->takes_any_names ||
           parse_whole(names, "the number of names", 0, TRACE_MOST_NAMES, &listing->names);
}

static bool read_command(Span line, uint64_t number, Listing *listing) {
    const Span word = span_take_word(&line);
    uint8_t operation = 0;
    while (command_names[operation] && !span_is(word, command_names[operation]))
        operation++;
    if (operation > CLEAR && command_names[operation])
        return true;
    if (number > MOST_LINES)
        return FAIL("a text trace may have at most %d lines", MOST_LINES);
    if (!listing->has_header)
        return read_header(word, line, listing);
    if (!command_names[operation])
        return FAIL("the operation '%.*s' is not one of ins, dcr, chg, del, dmn, clr, fmn, siz, "
                    "prv, inv and com",
                    SPAN_SHOWN(word));
    Command command = {.name = UNNAMED, .line = number, .operation = operation};
    if ((has_priority(&command) && !take_priority(&line, &command, listing)) ||
        (operation != CLEAR && !take_name(&line, &command, listing)))
        return false;
    LIST_APPEND(listing->commands, command);
    return span_expect_end(line);
}

/* Each id takes the name of its first use. */
static void merge_equal_ids(Listing *listing) {
    const size_t slots = 2 * listing->ids.count + 1;
    uint32_t *first_use = ALLOCATE_ZEROED(uint32_t, slots);
    for (Command *command = listing->commands.at;
         command < listing->commands.at + listing->commands.count; command++) {
        if (command->name == UNNAMED)
            continue;
        const uint64_t id = listing->ids.at[command->name - 1];
        size_t slot = random_scale(random_mix(id), slots);
        while (first_use[slot] && listing->ids.at[first_use[slot] - 1] != id)
            slot = (slot + 1) % slots;
        command->name = first_use[slot] = first_use[slot] ? first_use[slot] : command->name;
    }
    free(first_use);
}

static uint64_t name_as_written(const Listing *listing, const Command *command) {
    return listing->takes_any_names ? listing->ids.at[command->name - 1] : command->name;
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

/* Name 0 is none too, in a trace that only inserts it. */
static bool name_the_unnamed(Listing *listing) {
    Command *const first = listing->commands.at, *const end = first + listing->commands.count;
    bool zero_is_a_name = false;
    for (const Command *command = first; command < end; command++)
        zero_is_a_name |= command->operation != TRACE_INSERT && command->name == 0;
    for (Command *command = first; command < end; command++)
        if (command->operation == TRACE_INSERT &&
            (command->name == UNNAMED || (command->name == 0 && !zero_is_a_name)))
            command->name = ++listing->last_name;
    return listing->last_name < UNNAMED || FAIL("a trace may have %u names", TRACE_MOST_NAMES);
}

/* An item whose name is soon inserted again must go first, and one that is soon named last. */
static void rank_urgency(Listing *listing) {
    uint32_t *next_use = ALLOCATE_ZEROED(uint32_t, listing->last_name + 1);
    for (uint32_t i = listing->commands.count; i-- > 0;) {
        Command *command = &listing->commands.at[i];
        if (command->name == UNNAMED)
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

typedef struct {
    const Listing *listing;
    Item *items;
    PlainHeap
        heap; /* of keys, tied by urgency and then by command; stale where an item disagrees */
    Trace *trace;
} Player;

/* NULL if the queue is empty. */
static Item *least_item(Player *player) {
    for (; player->heap.count > 0; plain_heap_pop(&player->heap)) {
        const uint32_t index = player->heap.at[0].tie;
        Item *item = &player->items[player->listing->commands.at[index].name];
        if (item->latest == index + 1)
            return item;
    }
    return nullptr;
}

static const Command *keyed_by(const Player *player, const Item *item) {
    return &player->listing->commands.at[item->latest - 1];
}

static void take_out(Player *player, Item *item, TraceOperation how) {
    (how == TRACE_POP ? trace_pop : trace_cancel)(player->trace, item->name,
                                                  keyed_by(player, item)->digits);
    item->latest = 0;
}

/* `named` is NULL if the file leaves the choice to us. */
static bool play_pop(Player *player, Item *named) {
    Item *least = least_item(player);
    if (!least)
        return FAIL("dmn on an empty queue");
    if (named && keyed_by(player, named)->digits != keyed_by(player, least)->digits)
        return FAIL("dmn takes priority %.17g, but the least is %.17g, from line %u; negate the "
                    "priorities of a max-heap",
                    keyed_by(player, named)->value, keyed_by(player, least)->value,
                    keyed_by(player, least)->line);
    take_out(player, named ? named : least, TRACE_POP);
    return true;
}

/* The Challenge's generators print a decrease with fewer digits than an insert. */
static bool is_rounding(double before, double after) {
    return (before != floor(before) || after != floor(after)) &&
           after - before <= 5e-6 * fmax(1, fabs(before));
}

static bool play_offer(Player *player, uint32_t index, Item *item) {
    Command *command = &player->listing->commands.at[index];
    const Command *before = item->latest ? keyed_by(player, item) : nullptr;
    if (before && command->operation == CHANGE && command->digits > before->digits) {
        take_out(player, item, TRACE_CANCEL);
        before = nullptr;
    }
    if (!before)
        item->name = trace_insert(player->trace, command->digits);
    else if (command->digits < before->digits)
        trace_decrease(player->trace, item->name, command->digits);
    else if (command->digits == before->digits || is_rounding(before->value, command->value))
        command->digits = before->digits;
    else
        return FAIL("dcr raises the priority of name %" PRIu64 "; chg may do that",
                    name_as_written(player->listing, command));
    item->latest = index + 1;
    plain_heap_push(&player->heap, command->digits, (uint64_t)command->urgency << 32 | index);
    return true;
}

static bool play_command(Player *player, uint32_t index) {
    const Command *command = &player->listing->commands.at[index];
    if (command->operation == CLEAR) {
        for (Item *least; (least = least_item(player)); player->trace->has_clears = true)
            take_out(player, least, TRACE_POP);
        return true;
    }
    if (command->name == UNNAMED)
        return play_pop(player, nullptr);
    Item *item = &player->items[command->name];
    if ((command->operation == TRACE_INSERT) != !item->latest)
        return FAIL("name %" PRIu64 " is %s the queue", name_as_written(player->listing, command),
                    item->latest ? "already in" : "not in");
    if (command->operation == TRACE_POP)
        return play_pop(player, item);
    if (has_priority(command))
        return play_offer(player, index, item);
    take_out(player, item, TRACE_CANCEL);
    return true;
}

static void make_keys(Listing *listing, Trace *trace) {
    trace->has_double_keys = listing->takes_any_names && !listing->has_negatives &&
                             (listing->decimals > 0 || !listing->is_scalable);
    if (trace->has_double_keys) {
        for (size_t i = 0; i < listing->commands.count; i++)
            listing->commands.at[i].digits = bits_of_double(fabs(listing->commands.at[i].value));
        return;
    }
    trace->keys_are_ranks = !listing->is_scalable || !scale_keys(listing);
    trace->decimals_scaled = trace->keys_are_ranks ? 0 : listing->decimals;
    if (trace->keys_are_ranks)
        rank_keys(listing);
}

static bool play(Listing *listing, Trace *trace) {
    if (listing->takes_any_names)
        merge_equal_ids(listing);
    if (!name_the_unnamed(listing) ||
        !usage_require(12.0 * (double)listing->last_name +
                           trace_bytes((double)listing->commands.count),
                       "the trace"))
        return false;
    make_keys(listing, trace);
    rank_urgency(listing);
    Player player = {listing, ALLOCATE_ZEROED(Item, listing->last_name + 1), .trace = trace};
    bool done = true;
    for (uint32_t i = 0; done && i < listing->commands.count; i++)
        done = play_command(&player, i) || FAIL_IN("line %u", listing->commands.at[i].line);
    free(player.items);
    free(player.heap.at);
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
    free(listing.ids.at);
    return done;
}
