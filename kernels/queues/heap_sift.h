/* Sifting in an implicit d-ary heap, for every queue that has one.
 *
 * Parameters:
 *   HEAP_ARITY    a power of two
 *   HEAP_INDEXED  1 if each entry has an id, whose place in the heap is tracked
 *
 * Keys and items are in separate arrays, so that comparing siblings reads one cache line. The
 * root is at HEAP_ARITY - 1, which aligns every group of siblings, and keys past the end are
 * HEAP_NO_KEY, so that a last, short group needs no test.
 */
#pragma once

#include "any_form.h"

enum { HEAP_ROOT = HEAP_ARITY - 1 };
#define HEAP_NO_KEY ((KeyBits) - 1)

typedef struct {
    KeyBits *keys;
    Item *items;
    size_t end, capacity;
    size_t *ids;      /* by place */
    uint32_t *places; /* by id; 0 when it is not queued */
} DaryHeap;

static inline size_t heap_first_child(size_t place) {
    return HEAP_ARITY * (place - HEAP_ROOT + 1);
}

static inline size_t heap_parent(size_t place) {
    return place / HEAP_ARITY + HEAP_ROOT - 1;
}

__attribute__((noinline)) static void heap_grow(DaryHeap *heap) {
    size_t capacity = heap->capacity ? 2 * heap->capacity : 64;
    heap->keys = queue_reallocate(heap->keys, capacity, sizeof(KeyBits));
    if (HAS_ITEMS)
        heap->items = queue_reallocate(heap->items, capacity, sizeof(Item));
    if (HEAP_INDEXED)
        heap->ids = queue_reallocate(heap->ids, capacity, sizeof(size_t));
    for (size_t place = heap->capacity; place < capacity; place++)
        heap->keys[place] =
            place < HEAP_ROOT ? 0 : HEAP_NO_KEY; /* the root's parent stops a rise */
    heap->capacity = capacity;
}

static inline void heap_create(DaryHeap *heap, size_t id_count) {
    *heap = (DaryHeap){.end = HEAP_ROOT,
                       .places = HEAP_INDEXED ? queue_allocate_zeroed(id_count, sizeof(uint32_t))
                                              : nullptr};
    heap_grow(heap);
}

static inline void heap_destroy(DaryHeap *heap) {
    free(heap->keys);
    free(heap->items);
    free(heap->ids);
    free(heap->places);
}

static inline void heap_reset(DaryHeap *heap) {
    while (heap->end > HEAP_ROOT) {
        heap->keys[--heap->end] = HEAP_NO_KEY;
        if (HEAP_INDEXED)
            heap->places[heap->ids[heap->end]] = 0;
    }
}

static inline bool heap_is_empty(const DaryHeap *heap) {
    return heap->end == HEAP_ROOT;
}

/* HEAP_NO_KEY when the heap is empty. */
static inline KeyBits heap_least_key(const DaryHeap *heap) {
    return heap->keys[HEAP_ROOT];
}

static inline void heap_put(const DaryHeap *heap, size_t place, QueueEntry entry, size_t id) {
    heap->keys[place] = key_bits(entry);
    if (HAS_ITEMS)
        heap->items[place] = item_of(entry);
    if (HEAP_INDEXED) {
        heap->ids[place] = id;
        heap->places[id] = (uint32_t)place;
    }
}

static inline QueueEntry heap_entry(const DaryHeap *heap, size_t place) {
    return entry_from(heap->keys[place], HAS_ITEMS ? heap->items[place] : 0);
}

static inline void heap_move(const DaryHeap *heap, size_t to, size_t from) {
    heap_put(heap, to, heap_entry(heap, from), HEAP_INDEXED ? heap->ids[from] : 0);
}

/* Moves the hole up to where the entry belongs, and fills it. */
static inline void heap_rise(const DaryHeap *heap, size_t hole, QueueEntry entry, size_t id) {
    for (; key_bits(entry) < heap->keys[heap_parent(hole)]; hole = heap_parent(hole))
        heap_move(heap, hole, heap_parent(hole));
    heap_put(heap, hole, entry, id);
}

static inline void heap_push(DaryHeap *heap, QueueEntry entry, size_t id) {
    if (__builtin_expect(heap->end == heap->capacity, 0))
        heap_grow(heap);
    heap_rise(heap, heap->end++, entry, id);
}

/* A knockout among siblings, in arithmetic, since each result is a coin toss. The first wins a
 * tie, so a 32-bit key may equal HEAP_NO_KEY. */
static inline size_t heap_least_sibling(const KeyBits *siblings) {
    uint64_t keys[2 * HEAP_ARITY], winners[2 * HEAP_ARITY];
#pragma GCC unroll 8
    for (size_t i = 0; i < HEAP_ARITY; i++) {
        keys[i] = siblings[i];
        winners[i] = i;
    }
#pragma GCC unroll 8
    for (size_t match = 0; match < HEAP_ARITY - 1; match++) {
        size_t a = 2 * match, b = a + 1, next = HEAP_ARITY + match;
        winners[next] = winners[a] ^ ((winners[a] ^ winners[b]) & -(uint64_t)(keys[b] < keys[a]));
        keys[next] = keys[b] < keys[a] ? keys[b] : keys[a];
    }
    return winners[2 * HEAP_ARITY - 2];
}

/* The hole sinks to a leaf without looking at the last entry, which then rises into it. That
 * entry nearly always belongs near the bottom (Wegener's bottom-up heuristic). */
static inline QueueEntry heap_take(DaryHeap *shared, size_t hole) {
    const size_t last = --shared->end;
    const DaryHeap copy = *shared, *heap = &copy;
    const QueueEntry taken = heap_entry(heap, hole), moved = heap_entry(heap, last);
    const size_t moved_id = HEAP_INDEXED ? heap->ids[last] : 0;
    if (HEAP_INDEXED)
        heap->places[heap->ids[hole]] = 0;
    heap->keys[last] = HEAP_NO_KEY;
    if (last == hole)
        return taken;
    for (size_t first; (first = heap_first_child(hole)) < last;) {
        /* With no branch to speculate on, the lines further down must be asked for. */
        size_t ahead =
            heap_first_child(HEAP_ARITY == 2 ? heap_first_child(heap_first_child(first)) : first);
        if (last > 32768)
            for (size_t line = 0; line < (HEAP_ARITY == 8 ? 8 : 2); line++)
                __builtin_prefetch(heap->keys +
                                   (ahead < last ? ahead + 64 / sizeof(KeyBits) * line : 0));
        if (HAS_ITEMS && last > 32768)
            __builtin_prefetch(heap->items + first, 1);
        size_t child = first + heap_least_sibling(heap->keys + first);
        heap_move(heap, hole, child);
        hole = child;
    }
    heap_rise(heap, hole, moved, moved_id);
    return taken;
}

static inline QueueEntry heap_pop(DaryHeap *heap) {
    return heap_take(heap, HEAP_ROOT);
}
