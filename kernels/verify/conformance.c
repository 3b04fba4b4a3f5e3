#include "kernels/verify/conformance.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "core/error.h"
#include "core/random.h"
#include "kernels/queues/support/key_text.h"
#include "kernels/queues/support/plain_heap.h"

typedef enum { PUSH, LOWER, PEEK, POP, POP_TIES, RESET, REMOVE } Action;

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

#define TELL(game, ...) ((game)->story ? fprintf((game)->story, __VA_ARGS__) : 0)

enum { ID_BITS = 20 };

/* Uses all its bits, and changes with the key, as a search's items do. */
static uint64_t item_for(const Playthrough *game, uint64_t id, uint64_t key) {
    return (random_at(key, id) << ID_BITS | id) & bitmap_word_below(game->type->form.item_bits);
}

/* A script's key as it passes to the queue. Doubles get fractions. */
static uint64_t key_for(const Playthrough *game, uint64_t key) {
    return game->type->form.has_double_keys ? bits_of_double((double)key / 8) : key;
}

static uint64_t least_key(Playthrough *game) {
    while (game->key_of[game->heap.at[0].tie] != game->heap.at[0].key)
        plain_heap_pop(&game->heap);
    return game->heap.at[0].key;
}

static bool check_offer(Playthrough *game, Step step) {
    const QueueForm form = game->type->form;
    step.key = key_for(game, step.key);
    uint64_t old = game->key_of[step.id];
    bool is_queued = old != NOT_QUEUED;
    if ((is_queued && !game->type->has_decrease_key) || (step.action == LOWER && !is_queued) ||
        (game->type->is_monotone && step.key < game->floor))
        return true;
    if (is_queued)
        TELL(game, "offer id %u key %s; ", step.id, key_shown(form, step.key).text);
    else if (game->type->has_decrease_key)
        TELL(game, "insert id %u key %s; ", step.id, key_shown(form, step.key).text);
    else
        TELL(game, "push %s; ", key_shown(form, step.key).text);
    QueueOffer due = !is_queued ? QUEUE_INSERTED : step.key < old ? QUEUE_DECREASED : QUEUE_KEPT;
    if (due != QUEUE_KEPT) {
        game->key_of[step.id] = step.key;
        game->count += !is_queued;
        plain_heap_push(&game->heap, step.key, step.id);
    }
    static const char *const names[] = {"QUEUE_INSERTED", "QUEUE_DECREASED", "QUEUE_KEPT"};
    return game->type->offer(game->queue, step.id,
                             (QueueEntry){step.key, item_for(game, step.id, step.key)}) == due ||
           FAIL("the last offer should return %s", names[due]);
}

static bool check_popped(Playthrough *game, uint64_t key, uint64_t item) {
    const QueueForm form = game->type->form;
    const uint64_t due = least_key(game),
                   id = form.item_bits ? item & bitmap_word_below(ID_BITS) : game->heap.at[0].tie;
    if (key != due)
        return FAIL("the last pop gave key %s, but the least was %s", key_shown(form, key).text,
                    key_shown(form, due).text);
    if (id >= game->id_count || game->key_of[id] != key || item != item_for(game, id, key))
        return FAIL("the last pop gave the right key, %s, with an item that is not queued under it",
                    key_shown(form, key).text);
    game->key_of[id] = NOT_QUEUED;
    game->floor = key;
    game->count--;
    return true;
}

static bool check_peek(Playthrough *game) {
    if (!game->type->least_key)
        return true;
    TELL(game, "least key; ");
    const uint64_t key = game->type->least_key(game->queue), due = least_key(game);
    return key == due ||
           FAIL("queue_least_key gave %s, but the least was %s",
                key_shown(game->type->form, key).text, key_shown(game->type->form, due).text);
}

static bool check_pop(Playthrough *game, Step step) {
    if (game->count == 0)
        return true;
    if (step.action == PEEK)
        return check_peek(game);
    if (step.action == POP || !game->type->pops_ties) {
        TELL(game, "pop; ");
        QueueEntry entry = game->type->pop(game->queue);
        return check_popped(game, entry.key, entry.item);
    }
    uint64_t items[64], key, most = step.id % 2 ? COUNT_OF(items) : 1 + step.id % 5;
    TELL(game, "pop up to %" PRIu64 " ties; ", most);
    size_t count = game->type->pop_ties(game->queue, &key, items, most);
    if (count == 0 || count > lesser_of(most, game->count))
        return FAIL("the last pop gave %zu entries", count);
    for (size_t i = 0; i < count; i++)
        if (!check_popped(game, key, items[i]))
            return false;
    return true;
}

static void remove_if_queued(Playthrough *game, uint32_t id) {
    if (game->key_of[id] == NOT_QUEUED)
        return;
    TELL(game, "remove id %u; ", id);
    game->type->remove(game->queue, id);
    game->key_of[id] = NOT_QUEUED;
    game->count--;
}

static bool check_step(Playthrough *game, Step step) {
    if (step.action == RESET) {
        TELL(game, "reset; ");
        game->type->reset(game->queue);
        for (; game->heap.count > 0; game->heap.count--)
            game->key_of[game->heap.at[game->heap.count - 1].tie] = NOT_QUEUED;
        game->count = game->floor = 0;
    } else if (step.action == REMOVE) {
        remove_if_queued(game, step.id);
    } else if (!(step.action <= LOWER ? check_offer(game, step) : check_pop(game, step))) {
        return false;
    }
    return game->type->is_empty(game->queue) == (game->count == 0) ||
           FAIL("queue_is_empty is wrong with %" PRIu64 " entries queued", game->count);
}

typedef struct {
    const QueueType *type;
    Container container;
} Candidate;

/* A script without the steps from `gap` up to `gap_end`. */
typedef struct {
    const QueueType *type;
    const Script *script;
    size_t gap, gap_end;
    FILE *story;
} Excerpt;

/* Plays an excerpt, and then empties the queue. */
static bool play(void *context) {
    const Excerpt *excerpt = context;
    const Script *script = excerpt->script;
    const QueueType *type = excerpt->type;
    Playthrough game = {.type = type, .id_count = 1, .story = excerpt->story};
    for (size_t i = 0; i < script->count; i++)
        game.id_count = greater_of(game.id_count, script->at[i].id + 1);
    TELL(&game, "create; ");
    game.queue = type->create(game.id_count);
    game.key_of = memset(ALLOCATE(uint64_t, game.id_count), 0xff, game.id_count * sizeof(uint64_t));
    bool passed = type->is_empty(game.queue) || FAIL("a new queue is not empty");
    for (size_t i = 0; passed && i < script->count; i++)
        passed = (i >= excerpt->gap && i < excerpt->gap_end) || check_step(&game, script->at[i]);
    while (passed && game.count > 0)
        passed = check_step(&game, (Step){.action = POP});
    if (passed)
        TELL(&game, "destroy; ");
    type->destroy(game.queue);
    free(game.key_of);
    free(game.heap.at);
    return passed;
}

static bool passes(Candidate queue, const Script *script, size_t gap, size_t gap_end, FILE *story) {
    Excerpt excerpt = {queue.type, script, gap, gap_end, story};
    return queue.container ? queue.container(play, &excerpt) : play(&excerpt);
}

/* The queue swells and drains twice. Keys are `spread_bits` wide, above 0 or the least. */
static Script write_script(const QueueType *type, uint64_t random, size_t length,
                           unsigned spread_bits, bool keys_rise) {
    const uint64_t most_key = type->form.key_bits == 32 ? UINT32_MAX : INT64_MAX;
    Script script = {};
    PlainHeap keys = {};
    uint64_t floor = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_swelling = i * 4 / length % 2 == 0;
        uint64_t roll = random_below(&random, 100),
                 spread = bitmap_word_below(spread_bits) & most_key;
        Step step = {.id = random_below(&random, 2 * length),
                     .key = lesser_of(floor + (random_next(&random) & spread), most_key)};
        if (i == length * 5 / 8 && roll < 50) {
            step.action = RESET;
            keys.count = floor = 0;
        } else if (roll < (is_swelling ? 70 : 15)) {
            plain_heap_push(&keys, step.key, step.id);
        } else if (roll < (is_swelling ? 85 : 30) && keys.count > 0) {
            step.action = type->remove && roll % 3 == 0 ? REMOVE : LOWER;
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
static void shrink(Candidate queue, Script *script) {
    const uint64_t steps_to_start = queue.container ? 15000 : 0; /* in a process's time */
    uint64_t effort = 0;
    for (size_t run = script->count, before = SIZE_MAX; run > 1 || script->count < before;
         run = (run + 1) / 2) {
        before = run == 1 ? script->count : SIZE_MAX;
        for (size_t gap = 0; run > 0 && gap + run <= script->count && effort < 30000000;
             effort += steps_to_start + script->count) {
            if (passes(queue, script, gap, gap + run, nullptr)) {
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
static void simplify_keys(Candidate queue, Script *script) {
    if (script->count > 100)
        return;
    Script ranked = {ALLOCATE(Step, script->count), script->count, script->count};
    for (size_t i = 0; i < script->count; i++) {
        ranked.at[i] = (Step){script->at[i].action, script->at[i].id, 1};
        for (size_t j = 0; j < script->count; j++)
            ranked.at[i].key +=
                script->at[j].action <= LOWER && script->at[j].key < script->at[i].key;
    }
    if (!passes(queue, &ranked, 0, 0, nullptr))
        memcpy(script->at, ranked.at, script->count * sizeof(Step));
    free(ranked.at);
}

static bool explain(Candidate queue, Script *script) {
    shrink(queue, script);
    simplify_keys(queue, script);
    /* An unbuffered file keeps what a contained play said before it crashed. */
    FILE *story = fdopen(memfd_create("story", MFD_CLOEXEC), "w+");
    if (!story)
        memory_exhausted();
    setvbuf(story, nullptr, _IONBF, 0);
    passes(queue, script, 0, 0, story);
    enum { LONGEST_STORY = 1200, ENDING = 200 };
    char told[LONGEST_STORY + 1] = "";
    fseek(story, 0, SEEK_END);
    const long length = ftell(story);
    fseek(story, length > LONGEST_STORY ? length - ENDING : 0, SEEK_SET);
    const size_t count = fread(told, 1, LONGEST_STORY, story);
    told[lesser_of(count, LONGEST_STORY)] = '\0';
    fclose(story);
    if (length > LONGEST_STORY)
        return FAIL("fails the conformance check on %zu operations that end ...%s%s", script->count,
                    told, error_message());
    return FAIL("fails the conformance check on: %s%s", told, error_message());
}

bool queue_conforms(const QueueType *type, Container container) {
    const Candidate queue = {type, container};
    static const struct {
        size_t length, scripts;
    } sizes[] = {{8, 240}, {40, 120}, {400, 24}, {6000, 12}, {150000, 2}};
    static const unsigned spreads[] = {20, 4, 40, 1, 63, 13};
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (size_t i = 0; i < sizes[size].scripts; i++) {
            bool keys_rise = type->is_monotone || (i + i / COUNT_OF(spreads)) % 2;
            Script script = write_script(type, random_at(size, i), sizes[size].length,
                                         spreads[i % COUNT_OF(spreads)], keys_rise);
            bool passed = passes(queue, &script, 0, 0, nullptr) || explain(queue, &script);
            free(script.at);
            if (!passed)
                return false;
        }
    return true;
}
