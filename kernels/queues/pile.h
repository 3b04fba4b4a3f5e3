/* Unsorted piles of entries, in chunks that they all share.
 *
 * Parameter: CHUNK_ENTRIES.
 *
 * An array that doubles can be half empty, and is there twice while it grows. A chunk that has been
 * read is the next to be written, while it is still in the cache.
 */
#pragma once

#include "any_form.h"

typedef struct Chunk {
    struct Chunk *below;
    size_t count; /* not kept for the top of a pile */
    QueueEntry at[CHUNK_ENTRIES];
} Chunk;

/* Zeroed, it is empty. */
typedef struct {
    QueueEntry *next, *end; /* the room in the top chunk */
    Chunk *top;
    size_t beneath; /* entries in the others */
} Pile;

typedef struct Slab {
    struct Slab *older;
    size_t used, capacity;
    Chunk chunks[];
} Slab;

typedef struct {
    Chunk *spare;
    Slab *newest;
    size_t bytes;
} Pool;

/* Each slab adds up to an eighth. It is a power of two, so that no allocator rounds it up. */
__attribute__((noinline)) static void pool_grow(Pool *pool) {
    size_t bytes = 1;
    while (bytes < 4 * sizeof(Chunk) || 16 * bytes <= pool->bytes)
        bytes *= 2;
    Slab *slab = queue_reallocate(nullptr, bytes, 1);
    *slab = (Slab){pool->newest, 0, (bytes - sizeof *slab) / sizeof(Chunk)};
    pool->newest = slab;
    pool->bytes += bytes;
}

static inline Chunk *pool_take(Pool *pool) {
    Chunk *chunk = pool->spare;
    if (chunk) {
        pool->spare = chunk->below;
        return chunk;
    }
    if (!pool->newest || pool->newest->used == pool->newest->capacity)
        pool_grow(pool);
    return &pool->newest->chunks[pool->newest->used++];
}

static inline void pool_give(Pool *pool, Chunk *chunk) {
    chunk->below = pool->spare;
    pool->spare = chunk;
}

static inline void pool_free(Pool *pool) {
    for (Slab *slab; (slab = pool->newest); free(slab))
        pool->newest = slab->older;
}

static inline size_t pile_top_count(const Pile *pile) {
    return pile->top ? (size_t)(pile->next - pile->top->at) : 0;
}

static inline size_t pile_count(const Pile *pile) {
    return pile->beneath + pile_top_count(pile);
}

/* Returns the top chunk, with its count set, from which the others follow. NULL if there is none.
 */
static inline Chunk *pile_chunks(const Pile *pile) {
    if (pile->top)
        pile->top->count = pile_top_count(pile);
    return pile->top;
}

static inline void pile_put_chunk(Pile *pile, Chunk *chunk, size_t count) {
    chunk->below = pile_chunks(pile);
    *pile = (Pile){chunk->at + count, chunk->at + CHUNK_ENTRIES, chunk, pile_count(pile)};
}

/* Takes the top chunk off, with its count set. NULL if there is none. */
static inline Chunk *pile_take_chunk(Pile *pile) {
    Chunk *taken = pile_chunks(pile), *top = taken ? taken->below : nullptr;
    *pile =
        top ? (Pile){top->at + top->count, top->at + CHUNK_ENTRIES, top, pile->beneath - top->count}
            : (Pile){};
    return taken;
}

static inline void pile_add(Pile *pile, Pool *pool, QueueEntry entry) {
    if (__builtin_expect(pile->next == pile->end, 0))
        pile_put_chunk(pile, pool_take(pool), 0);
    *pile->next++ = entry;
}

/* Empties `from` onto the pile. */
static inline void pile_pour(Pile *pile, Pile *from) {
    for (Chunk *chunk; (chunk = pile_take_chunk(from));)
        pile_put_chunk(pile, chunk, chunk->count);
}

static inline void pile_clear(Pile *pile, Pool *pool) {
    for (Chunk *chunk; (chunk = pile_take_chunk(pile));)
        pool_give(pool, chunk);
}

/* Starts loading a chunk, which may be NULL. */
static inline void chunk_prefetch(const Chunk *chunk) {
    for (size_t byte = 0; chunk && byte < (sizeof *chunk < 1024 ? sizeof *chunk : 1024); byte += 64)
        __builtin_prefetch((const char *)chunk + byte);
}
