/* One side of the wavefront search: a breadth-first search on tiles of 8 x 8 pixels.
 *
 * A pixel has two bits. While it is `open`, its `mark` says that it is queued. Once it is reached,
 * its `mark` is bit 1 of its depth. Neighbours' depths differ by one, so that bit tells which way
 * is back. Two levels are queued at once, and lie on the two colours of a chessboard.
 */
#pragma once

#include "kernels/search/search.h"

/* Bit 8y + x is the pixel at x, y. */
typedef struct {
    uint64_t open, mark;
} Tile;

/* A tile's place is 64 times its block's number, plus its own among the block's 8 x 8. */
typedef struct {
    uint64_t place;
    uint64_t pixels; /* that were reached there; set when it leaves the queue */
} TileStep;

typedef struct {
    SearchSetup setup;
    Direction side;
    Point source;
    uint64_t blocks_across, blocks_in_a_slab;
    int64_t to_neighbour[64][4];
    Tile **blocks; /* each is copied from the bitmap when the wave first comes near it */
    WordList loaded;
    LIST(Tile *) slabs;
    LIST(TileStep) steps; /* of this round, and then those that are queued */
    size_t last_level, taken;
    uint64_t depth, settled, steps_so_far;
} Wave;

Wave *wave_create(const SearchSetup *setup, Direction side);
void wave_destroy(Wave *wave);
void wave_restart(Wave *wave, Point source);

/* Takes whole levels, until it has taken `quota` steps. */
void wave_advance(Wave *wave, size_t quota);

/* Undoes this round's reaching of pixels, or does it again. The wave cannot go on after it. */
void wave_toggle_round(Wave *wave);

bool wave_has_reached(const Wave *wave, Point at);

/* The first pixel of this round, from step `first` on, that the other has reached. */
bool wave_find_contact(const Wave *wave, size_t first, const Wave *other, Point *contact);

/* For answer_from_descents(). */
uint64_t *wave_descend(const void *wave, Point from, uint64_t *turns);
