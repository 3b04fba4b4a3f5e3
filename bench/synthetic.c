#include "bench/synthetic.h"

#include <math.h>

#include "core/error.h"
#include "core/random.h"
#include "gen/spec.h"
#include "kernels/search/built_in.h"

/* A short workload is repeated with fresh keys up to this many inserts, so that no branch predictor
 * can learn it. */
enum { LEAST_INSERTS = 100000 };

#define GONE UINT64_MAX

/* Writes a trace while playing it on a queue, to know what each pop gives. */
struct Composer {
    Trace *trace;
    void *queue;
    WordList key_of; /* by name, or GONE */
    uint64_t random;
    unsigned tie_bits; /* for the name, under a 32-bit key, where it matters which tie is popped */
};

static const QueueType *const player = &queue_of_ladder;

static void offer(Composer *composer, uint32_t name, uint64_t key) {
    const uint64_t tie = name % (UINT64_C(1) << composer->tie_bits);
    player->offer(composer->queue, 0, (QueueEntry){key << composer->tie_bits | tie, name});
}

static uint32_t insert(Composer *composer, uint64_t key) {
    const uint32_t name = trace_insert(composer->trace, key);
    offer(composer, name, LIST_APPEND(composer->key_of, key));
    return name;
}

static void decrease(Composer *composer, uint32_t name, uint64_t key) {
    offer(composer, name, composer->key_of.at[name] = key);
    trace_decrease(composer->trace, name, key);
}

static void cancel(Composer *composer, uint32_t name) {
    trace_cancel(composer->trace, name, composer->key_of.at[name]);
    composer->key_of.at[name] = GONE;
}

static uint32_t pop(Composer *composer) {
    QueueEntry entry;
    do {
        entry = player->pop(composer->queue);
        entry.key >>= composer->tie_bits;
    } while (composer->trace->named.count > 0 && composer->key_of.at[entry.item] != entry.key);
    composer->key_of.at[entry.item] = GONE;
    trace_pop(composer->trace, entry.item, entry.key);
    return entry.item;
}

static uint64_t random_key(Composer *composer) {
    return random_next(&composer->random) >> 32;
}

/* Up to a 32-bit key's range over `parts` above the last key popped. */
static uint32_t insert_ahead(Composer *composer, uint64_t parts) {
    return insert(composer, composer->trace->last_popped + random_key(composer) / parts);
}

static void fill(Composer *composer, uint64_t size, uint64_t parts) {
    for (uint64_t i = 0; i < size; i++)
        insert_ahead(composer, parts);
}

static void drain(Composer *composer, uint64_t size) {
    for (uint64_t i = 0; i < size; i++)
        pop(composer);
}

static void hold_for(Composer *composer, uint64_t holds, uint64_t parts) {
    for (uint64_t i = 0; i < holds; i++) {
        pop(composer);
        insert_ahead(composer, parts);
    }
}

static void heapsort(Composer *composer, uint64_t size) {
    fill(composer, size, 1);
    drain(composer, size);
}

static void hold(Composer *composer, uint64_t size) {
    fill(composer, size, 1);
    hold_for(composer, greater_of(size, LEAST_INSERTS), 1);
}

/* Each takes up to a quarter off the gap between a random item's key and the last key popped. */
static void decreases(Composer *composer, uint64_t size) {
    fill(composer, size, 1);
    for (uint64_t i = 0; i < size; i++, pop(composer))
        for (int j = 0; j < 4; j++) {
            const uint64_t name =
                               composer->key_of.count - 1 - random_below(&composer->random, size),
                           key = composer->key_of.at[name], least = composer->trace->last_popped;
            if (key != GONE && key != least)
                decrease(composer, name,
                         key - 1 - random_below(&composer->random, (key - least) / 4));
        }
}

/* As the first half of Sanders's sequence grows a queue. */
static void mixed(Composer *composer, uint64_t size) {
    for (uint64_t i = 0; i < size; i++) {
        insert(composer, random_key(composer));
        pop(composer);
        insert(composer, random_key(composer));
    }
    drain(composer, size);
}

/* The workloads below keep their keys within 32 bits. In a hold, each `size` steps move the keys on
 * by half of one step's range. */
static void hold_when_settled(Composer *composer, uint64_t size, uint64_t holds, uint64_t parts) {
    fill(composer, size, parts);
    hold_for(composer, size, parts);
    composer->trace->untimed = composer->trace->operations.count;
    hold_for(composer, holds, parts);
}

static void steady(Composer *composer, uint64_t size) {
    const uint64_t holds = greater_of(2 * size, LEAST_INSERTS);
    hold_when_settled(composer, size, holds, holds / size + 4);
}

static void ties(Composer *composer, uint64_t size) {
    hold_when_settled(composer, size, greater_of(2 * size, LEAST_INSERTS), UINT32_MAX / 16 + 1);
}

/* A round moves the keys on by about three times the logarithm of its size. */
static void wiggle(Composer *composer, uint64_t size) {
    const uint64_t parts = 64 * divide_up(LEAST_INSERTS, 3 * size);
    for (uint64_t i = 0; i < size; i++) {
        insert_ahead(composer, parts);
        hold_for(composer, 1, parts);
    }
    for (uint64_t i = 0; i < size; i++) {
        hold_for(composer, 1, parts);
        pop(composer);
    }
}

/* Each key is a random way below a ceiling that sinks, by about a hundredth of that way a step. */
static void falling(Composer *composer, uint64_t size) {
    const uint64_t steps = 2 * size, drop = UINT32_MAX / (steps + 100);
    for (uint64_t step = 0; step < steps; step++) {
        insert(composer, UINT32_MAX - step * drop - random_below(&composer->random, 100 * drop));
        if (step % 2)
            pop(composer);
    }
    drain(composer, size);
}

static void timers(Composer *composer, uint64_t size) {
    const uint64_t steps = greater_of(4 * size, LEAST_INSERTS), parts = steps / size + 4;
    uint32_t *pending = ALLOCATE(uint32_t, size), *slot_of = ALLOCATE(uint32_t, size + steps);
    composer->tie_bits = 31;
    for (uint64_t step = 0; step < size + steps; step++) {
        uint64_t slot = step;
        if (step >= size && random_below(&composer->random, 10) == 0)
            slot = slot_of[pop(composer)];
        else if (step >= size)
            cancel(composer, pending[slot = random_below(&composer->random, size)]);
        slot_of[pending[slot] = insert_ahead(composer, parts)] = slot;
    }
    free(pending);
    free(slot_of);
}

/* Each edge is looked at once, from the end that joins the tree first, so it is weighed then. */
static void prim(Composer *composer, uint64_t size) {
    const uint64_t width = (uint64_t)ceil(sqrt((double)size)), first = composer->key_of.count;
    uint32_t *name_of = ALLOCATE_ZEROED(uint32_t, size), /* from 1 */
        *node_of = ALLOCATE(uint32_t, size);
    composer->tie_bits = 31;
    node_of[0] = size / 2;
    name_of[size / 2] = 1 + insert(composer, 0);
    for (uint64_t i = 0; i < size; i++) {
        const uint64_t node = node_of[pop(composer) - first],
                       neighbours[] = {node - width, node + width, node % width ? node - 1 : size,
                                       (node + 1) % width ? node + 1 : size};
        for (const uint64_t *next = neighbours; next < neighbours + COUNT_OF(neighbours); next++) {
            const uint64_t weight = random_key(composer);
            if (*next >= size)
                continue;
            if (!name_of[*next]) {
                name_of[*next] = 1 + insert(composer, weight);
                node_of[name_of[*next] - 1 - first] = *next;
            }
            const uint64_t key = composer->key_of.at[name_of[*next] - 1];
            if (key != GONE && weight < key)
                decrease(composer, name_of[*next] - 1, weight);
        }
    }
    free(name_of);
    free(node_of);
}

const Synthetic *const synthetics[] = {
    &(Synthetic){"heapsort", "N inserts, then N pops", 2, heapsort},
    &(Synthetic){"hold", "N inserts, then each pop is followed by an insert above it", 6, hold},
    &(Synthetic){"decrease", "as heapsort, with up to four decreases before each pop", 6,
                 decreases},
    &(Synthetic){"mixed", "insert, pop, insert, N times, then N pops; keys fall", 6, mixed},
    &(Synthetic){"steady", "as hold, with the filling and settling outside the clock", 7, steady},
    &(Synthetic){"ties", "as steady, with only 16 distinct keys queued", 7, ties},
    &(Synthetic){"wiggle", "grows to N by insert, pop, insert, and shrinks by pop, insert, pop", 6,
                 wiggle},
    &(Synthetic){"falling", "grows to N with keys that keep falling, then N pops", 4, falling},
    &(Synthetic){"timers", "N timers, of which nine in ten are cancelled and set again", 9, timers},
    &(Synthetic){"prim", "Prim's algorithm on a grid of N nodes with random weights", 4, prim},
    nullptr};

static const Synthetic *kind_named_by(Span *rest) {
    return find_entry(span_trimmed(span_take_until(rest, ':')), synthetics);
}

bool is_synthetic(const char *text) {
    Span rest = span_of(text);
    return kind_named_by(&rest);
}

bool names_a_synthetic(const char *source) {
    return is_synthetic(source) && !file_exists(source);
}

bool synthetic_parse(const char *text, SyntheticSpec *spec) {
    Span rest = span_of(text);
    *spec = (SyntheticSpec){kind_named_by(&rest), .size = 1000000, .seed = 1, .last_seed = 1};
    bool valid = true;
    while (valid && span_length(rest) > 0) {
        Span value = span_take_until(&rest, ',');
        int key;
        valid = parse_choice(span_take_until(&value, '='), "key",
                             (const char *[]){"size", "seed", nullptr}, &key) &&
                (key == 0 ? parse_whole(value, "size", 1, 1000000000, &spec->size)
                          : parse_seeds(value, &spec->seed, &spec->last_seed));
    }
    if (valid && (double)spec->size * spec->kind->operations_each > 2.0 * TRACE_MOST_NAMES)
        valid = FAIL("it would have over %u inserts", TRACE_MOST_NAMES);
    return valid || FAIL_IN("%s", text);
}

void synthetic_compose(const Synthetic *kind, uint64_t size, uint64_t seed, Trace *trace) {
    Composer composer = {trace, player->create(0), .random = random_stream(seed, STREAM_WORKLOAD)};
    do
        kind->compose(&composer, size);
    while (trace->name_count < LEAST_INSERTS);
    player->destroy(composer.queue);
    free(composer.key_of.at);
}
