/* Sanders's sequence heap: new entries gather in a small heap, and the rest lie in sorted runs.
 *
 * A full insertion heap becomes a run of the first group. A full group is merged into one run of
 * the next. Each group merges its runs into a buffer, a block at a time, and the buffers are
 * merged into the deletion buffer. So nearly all memory is read and written in sequence.
 */
#include <string.h>

#define HEAP_ARITY 4
#define HEAP_INDEXED 0
#include "heap_sift.h"

#define QUEUE_PEEKS 1
#define QUEUE_SUMMARY "a small insertion heap in front of sorted runs, merged 64 ways"
#define QUEUE_PAPER                                                                                \
    "Sanders, Fast priority queues for cached memory, ACM Journal of Experimental Algorithmics 5 " \
    "(2000)"

enum { BLOCK = 256, DELETION_BLOCK = 32, WAYS = 64, GROUPS = 5 };

/* Sorted entries from `front` to `end`, where there is an entry of HEAP_NO_KEY. */
typedef struct {
    QueueEntry *front, *end, *block;
} Run;

typedef struct {
    Run runs[WAYS], buffer; /* no key in the buffer is above a key in the runs */
    size_t run_count;
} Group;

struct Queue {
    DaryHeap insertion;
    Run deletion; /* no key here is above a key in a group; empty only if all groups are */
    size_t count, group_count;
    Group groups[GROUPS];
};

static size_t run_length(const Run *run) {
    return (size_t)(run->end - run->front);
}

static Run run_create(size_t capacity) {
    QueueEntry *block = queue_reallocate(nullptr, capacity + 1, sizeof *block);
    block->key = HEAP_NO_KEY;
    return (Run){block, block, block};
}

/* Refills `out` with up to `most` of the least entries, through a tree of losers. */
static void merge(Run **runs, size_t ways, Run *out, size_t most) {
    size_t available = 0;
    uint64_t keys[2 * WAYS] = {}, losers[2 * WAYS] = {}, winners[2 * WAYS] = {};
    for (size_t i = 0; i < ways; i++) {
        available += run_length(runs[i]);
        winners[ways + i] = i;
    }
    for (size_t node = ways; node-- > 1;) {
        bool right_wins =
            runs[winners[2 * node + 1]]->front->key < runs[winners[2 * node]]->front->key;
        winners[node] = winners[2 * node + right_wins];
        losers[node] = winners[2 * node + !right_wins];
        keys[node] = runs[losers[node]]->front->key;
    }
    QueueEntry *next = out->front = out->block;
    out->end = next + (most < available ? most : available);
    for (uint64_t winner = winners[1]; next < out->end;) {
        Run *run = runs[winner];
        *next++ = *run->front++;
        __builtin_prefetch(run->front + 8);
        uint64_t key = run->front->key;
        for (size_t node = (ways + winner) / 2; node > 0; node /= 2) {
            uint64_t loses = -(uint64_t)(keys[node] < key);
            uint64_t key_change = (keys[node] ^ key) & loses,
                     change = (losers[node] ^ winner) & loses;
            keys[node] ^= key_change;
            key ^= key_change;
            losers[node] ^= change;
            winner ^= change;
        }
    }
    next->key = HEAP_NO_KEY;
}

static Run merged(Run **runs, size_t ways) {
    size_t total = 0;
    for (size_t i = 0; i < ways; i++)
        total += run_length(runs[i]);
    Run all = run_create(total);
    merge(runs, ways, &all, total);
    return all;
}

static void drop_empty_runs(Group *group) {
    for (size_t i = group->run_count; i-- > 0;)
        if (run_length(&group->runs[i]) == 0) {
            free(group->runs[i].block);
            group->runs[i] = group->runs[--group->run_count];
        }
}

static void list_runs(Group *group, Run **runs) {
    for (size_t i = 0; i < group->run_count; i++)
        runs[i] = &group->runs[i];
}

/* Tops a buffer up, so that it cannot run dry in one refill of the deletion buffer. */
static void refill_buffer(Group *group) {
    size_t kept = run_length(&group->buffer);
    if (kept >= DELETION_BLOCK || group->run_count == 0)
        return;
    memmove(group->buffer.block, group->buffer.front, kept * sizeof(QueueEntry));
    Run *runs[WAYS], rest = {.block = group->buffer.block + kept};
    list_runs(group, runs);
    merge(runs, group->run_count, &rest, BLOCK - kept);
    group->buffer.front = group->buffer.block;
    group->buffer.end = rest.end;
    drop_empty_runs(group);
}

__attribute__((noinline)) static void refill_deletion(Queue *queue) {
    Run *buffers[GROUPS];
    for (size_t i = 0; i < queue->group_count; i++) {
        refill_buffer(&queue->groups[i]);
        buffers[i] = &queue->groups[i].buffer;
    }
    merge(buffers, queue->group_count, &queue->deletion, DELETION_BLOCK);
}

/* Gives a buffer the least of its own entries and the run's, and returns a run of the rest. */
static Run exchange(Run *buffer, Run run) {
    size_t length = run_length(buffer);
    Run all = merged((Run *[]){buffer, &run}, 2);
    free(run.block);
    merge((Run *[]){&all}, 1, buffer, length);
    return all;
}

/* Returns the runs of a full group as one. */
static Run empty_group(Group *group) {
    Run *runs[WAYS] = {};
    list_runs(group, runs);
    Run all = merged(runs, group->run_count);
    drop_empty_runs(group);
    return all;
}

__attribute__((noinline)) static void flush_insertion(Queue *queue) {
    Run run = run_create(BLOCK);
    while (!heap_is_empty(&queue->insertion))
        *run.end++ = heap_pop(&queue->insertion);
    run.end->key = HEAP_NO_KEY;
    run = exchange(&queue->deletion, run);
    for (size_t level = 0; run.block; level++) {
        Group *group = &queue->groups[level];
        if (level == queue->group_count)
            queue->groups[queue->group_count++].buffer = run_create(BLOCK);
        Run carried = group->run_count == WAYS ? empty_group(group) : (Run){};
        group->runs[group->run_count++] = exchange(&group->buffer, run);
        run = carried;
    }
    if (run_length(&queue->deletion) == 0)
        refill_deletion(queue);
}

static Queue *queue_create(size_t id_count) {
    Queue *queue = queue_allocate_zeroed(1, sizeof *queue);
    heap_create(&queue->insertion, id_count);
    queue->deletion = run_create(DELETION_BLOCK);
    return queue;
}

static void queue_reset(Queue *queue) {
    heap_reset(&queue->insertion);
    while (queue->group_count > 0) {
        Group *group = &queue->groups[--queue->group_count];
        while (group->run_count > 0)
            free(group->runs[--group->run_count].block);
        free(group->buffer.block);
    }
    queue->deletion.front = queue->deletion.end;
    queue->count = 0;
}

static void queue_destroy(Queue *queue) {
    queue_reset(queue);
    heap_destroy(&queue->insertion);
    free(queue->deletion.block);
    free(queue);
}

static bool queue_is_empty(const Queue *queue) {
    return queue->count == 0;
}

static void queue_push(Queue *queue, QueueEntry entry) {
    if (queue->insertion.end == HEAP_ROOT + BLOCK)
        flush_insertion(queue);
    heap_push(&queue->insertion, entry, 0);
    queue->count++;
}

static uint64_t queue_least_key(const Queue *queue) {
    const uint64_t fresh = heap_least_key(&queue->insertion), sorted = queue->deletion.front->key;
    return fresh < sorted ? fresh : sorted;
}

static QueueEntry queue_pop(Queue *queue) {
    queue->count--;
    if (heap_least_key(&queue->insertion) <= queue->deletion.front->key)
        return heap_pop(&queue->insertion);
    QueueEntry least = *queue->deletion.front++;
    if (run_length(&queue->deletion) == 0)
        refill_deletion(queue);
    return least;
}
