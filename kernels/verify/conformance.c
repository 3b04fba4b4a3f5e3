#include "kernels/verify/conformance.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/random.h"
#include "kernels/queues/support/plain_heap.h"

typedef enum { PUSH, LOWER, PEEK, POP, POP_TIES, RESET } Action;

/* Any subsequence of a script is valid too: a step that has lost its meaning is skipped. */
typedef struct {
    Action action;
    uint32_t id;
    uint64_t key;
} Step;

typedef LIST(Step) Script;

#define NOT_QUEUED UINT64_MAX

typedef struct {
    const QueueType *type;
    void *queue;
    PlainHeap heap; /* key and id; stale where key_of disagrees */
    uint64_t *key_of, floor, count, id_count;
    FILE *story; /* if set, is told each step */
} Playthrough;

#define TELL(playthrough, ...)                                                                     \
    ((playthrough)->story ? fprintf((playthrough)->story, __VA_ARGS__) : 0)

/* Uses all 64 bits, and changes with the key, as a search's items do. */
static uint64_t item_for(uint64_t id, uint64_t key) {
    return random_at(key, id) << 32 | id;
}

static uint64_t least_key(Playthrough *playthrough) {
    while (playthrough->key_of[playthrough->heap.at[0].tie] != playthrough->heap.at[0].key)
        plain_heap_pop(&playthrough->heap);
    return playthrough->heap.at[0].key;
}

static bool check_offer(Playthrough *playthrough, Step step) {
    uint64_t old = playthrough->key_of[step.id];
    bool is_queued = old != NOT_QUEUED;
    if ((is_queued && !playthrough->type->has_decrease_key) ||
        (step.action == LOWER && !is_queued) ||
        (playthrough->type->is_monotone && step.key < playthrough->floor))
        return true;
    if (is_queued)
        TELL(playthrough, "offer id %u key %" PRIu64 "; ", step.id, step.key);
    else if (playthrough->type->has_decrease_key)
        TELL(playthrough, "insert id %u key %" PRIu64 "; ", step.id, step.key);
    else
        TELL(playthrough, "push %" PRIu64 "; ", step.key);
    QueueOffer due = !is_queued ? QUEUE_INSERTED : step.key < old ? QUEUE_DECREASED : QUEUE_KEPT;
    if (due != QUEUE_KEPT) {
        playthrough->key_of[step.id] = step.key;
        playthrough->count += !is_queued;
        plain_heap_push(&playthrough->heap, step.key, step.id);
    }
    static const char *const names[] = {"QUEUE_INSERTED", "QUEUE_DECREASED", "QUEUE_KEPT"};
    return playthrough->type->offer(playthrough->queue, step.id,
                                    (QueueEntry){step.key, item_for(step.id, step.key)}) == due ||
           FAIL("the last offer should return %s", names[due]);
}

static bool check_popped(Playthrough *playthrough, uint64_t key, uint64_t item) {
    uint64_t due = least_key(playthrough), id = (uint32_t)item;
    if (key != due)
        return FAIL("the last pop gave key %" PRIu64 ", but the least was %" PRIu64, key, due);
    if (id >= playthrough->id_count || playthrough->key_of[id] != key || item != item_for(id, key))
        return FAIL("the last pop gave the right key, %" PRIu64
                    ", with an item that is not queued under it",
                    key);
    playthrough->key_of[id] = NOT_QUEUED;
    playthrough->floor = key;
    playthrough->count--;
    return true;
}

static bool check_peek(Playthrough *playthrough) {
    if (!playthrough->type->least_key)
        return true;
    TELL(playthrough, "least key; ");
    const uint64_t key = playthrough->type->least_key(playthrough->queue),
                   due = least_key(playthrough);
    return key == due ||
           FAIL("queue_least_key gave %" PRIu64 ", but the least was %" PRIu64, key, due);
}

static bool check_pop(Playthrough *playthrough, Step step) {
    if (playthrough->count == 0)
        return true;
    if (step.action == PEEK)
        return check_peek(playthrough);
    if (step.action == POP || !playthrough->type->pops_ties) {
        TELL(playthrough, "pop; ");
        QueueEntry entry = playthrough->type->pop(playthrough->queue);
        return check_popped(playthrough, entry.key, entry.item);
    }
    uint64_t items[64], key, most = step.id % 2 ? COUNT_OF(items) : 1 + step.id % 5;
    TELL(playthrough, "pop up to %" PRIu64 " ties; ", most);
    size_t count = playthrough->type->pop_ties(playthrough->queue, &key, items, most);
    if (count == 0 || count > lesser_of(most, playthrough->count))
        return FAIL("the last pop gave %zu entries", count);
    for (size_t i = 0; i < count; i++)
        if (!check_popped(playthrough, key, items[i]))
            return false;
    return true;
}

static bool check_step(Playthrough *playthrough, Step step) {
    if (step.action == RESET) {
        TELL(playthrough, "reset; ");
        playthrough->type->reset(playthrough->queue);
        for (; playthrough->heap.count > 0; playthrough->heap.count--)
            playthrough->key_of[playthrough->heap.at[playthrough->heap.count - 1].tie] = NOT_QUEUED;
        playthrough->count = playthrough->floor = 0;
    } else if (!(step.action <= LOWER ? check_offer(playthrough, step)
                                      : check_pop(playthrough, step))) {
        return false;
    }
    return playthrough->type->is_empty(playthrough->queue) == (playthrough->count == 0) ||
           FAIL("queue_is_empty is wrong with %" PRIu64 " entries queued", playthrough->count);
}

/* Plays a script without the steps from `gap` up to `gap_end`, and then empties the queue. */
static bool passes(const QueueType *type, const Script *script, size_t gap, size_t gap_end,
                   FILE *story) {
    Playthrough playthrough = {.type = type, .id_count = 1, .story = story};
    for (size_t i = 0; i < script->count; i++)
        playthrough.id_count = greater_of(playthrough.id_count, script->at[i].id + 1);
    playthrough.queue = type->create(playthrough.id_count);
    playthrough.key_of = memset(ALLOCATE(uint64_t, playthrough.id_count), 0xff,
                                playthrough.id_count * sizeof(uint64_t));
    bool passed = type->is_empty(playthrough.queue) || FAIL("a new queue is not empty");
    for (size_t i = 0; passed && i < script->count; i++)
        passed = (i >= gap && i < gap_end) || check_step(&playthrough, script->at[i]);
    while (passed && playthrough.count > 0)
        passed = check_step(&playthrough, (Step){.action = POP});
    type->destroy(playthrough.queue);
    free(playthrough.key_of);
    free(playthrough.heap.at);
    return passed;
}

/* The queue swells and drains twice. Keys are `spread_bits` wide, above 0 or the least. */
static Script write_script(uint64_t random, size_t length, unsigned spread_bits, bool keys_rise) {
    Script script = {0};
    PlainHeap keys = {0};
    uint64_t floor = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_swelling = i * 4 / length % 2 == 0;
        uint64_t roll = random_below(&random, 100), spread = bitmap_word_below(spread_bits);
        Step step = {.id = random_below(&random, 2 * length),
                     .key = lesser_of(floor + (random_next(&random) & spread), INT64_MAX)};
        if (i == length * 5 / 8 && roll < 50) {
            step.action = RESET;
            keys.count = floor = 0;
        } else if (roll < (is_swelling ? 70 : 15)) {
            plain_heap_push(&keys, step.key, step.id);
        } else if (roll < (is_swelling ? 85 : 30) && keys.count > 0) {
            step.action = LOWER;
            step.id = keys.at[random_below(&random, keys.count)].tie;
        } else if (roll % 8 == 1) {
            step.action = PEEK;
        } else {
            step.action = roll % 4 ? POP : POP_TIES;
            uint64_t popped = keys.count > 0 ? plain_heap_pop(&keys).key : floor;
            floor = keys_rise ? popped : 0;
        }
        LIST_APPEND(script, step);
    }
    free(keys.at);
    return script;
}

/* Drops ever smaller runs of steps for as long as the script still fails. */
static void shrink(const QueueType *type, Script *script) {
    uint64_t effort = 0;
    for (size_t run = script->count, before = SIZE_MAX; run > 1 || script->count < before;
         run = (run + 1) / 2) {
        before = run == 1 ? script->count : SIZE_MAX;
        for (size_t gap = 0; run > 0 && gap + run <= script->count && effort < 30000000;
             effort += script->count) {
            if (passes(type, script, gap, gap + run, NULL)) {
                gap += run;
                continue;
            }
            memmove(script->at + gap, script->at + gap + run,
                    (script->count - gap - run) * sizeof(Step));
            script->count -= run;
        }
        if (run == 0)
            break;
    }
}

/* Small keys in the same order are easier to follow, where they still show the fault. */
static void simplify_keys(const QueueType *type, Script *script) {
    if (script->count > 100)
        return;
    Script ranked = {ALLOCATE(Step, script->count), script->count, script->count};
    for (size_t i = 0; i < script->count; i++) {
        ranked.at[i] = (Step){script->at[i].action, script->at[i].id, 1};
        for (size_t j = 0; j < script->count; j++)
            ranked.at[i].key +=
                script->at[j].action <= LOWER && script->at[j].key < script->at[i].key;
    }
    if (!passes(type, &ranked, 0, 0, NULL))
        memcpy(script->at, ranked.at, script->count * sizeof(Step));
    free(ranked.at);
}

static bool explain(const QueueType *type, Script *script) {
    shrink(type, script);
    simplify_keys(type, script);
    char *story = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&story, &length);
    passes(type, script, 0, 0, stream);
    fclose(stream);
    if (length > 1200)
        error_set("fails the conformance check on %zu operations that end ...%s%s", script->count,
                  story + length - 200, error_message());
    else
        error_set("fails the conformance check on: %s%s", story, error_message());
    free(story);
    return false;
}

bool queue_conforms(const QueueType *type) {
    static const struct {
        size_t length, scripts;
    } sizes[] = {{8, 240}, {40, 120}, {400, 24}, {6000, 12}, {150000, 2}};
    static const unsigned spreads[] = {20, 4, 40, 1, 63, 13};
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (size_t i = 0; i < sizes[size].scripts; i++) {
            bool keys_rise = type->is_monotone || (i + i / COUNT_OF(spreads)) % 2;
            Script script = write_script(random_at(size, i), sizes[size].length,
                                         spreads[i % COUNT_OF(spreads)], keys_rise);
            bool passed = passes(type, &script, 0, 0, NULL) || explain(type, &script);
            free(script.at);
            if (!passed)
                return false;
        }
    return true;
}
