/* A map's subgoals, and which of them a pixel reaches directly.
 *
 * A subgoal is an open pixel at the outer corner of a wall. A shortest path can always be found
 * that bends round walls only at subgoals. Two pixels reach each other directly when every shortest
 * way between them across open ground is free of walls and of other subgoals.
 */
#pragma once

#include "kernels/search/octile/lanes.h"
#include "maze/maze.h"

typedef struct {
    Grid grid;        /* borrowed */
    Grid subgoals;    /* owned */
    Lanes plain;      /* owned; the open pixels that are not subgoals */
    uint32_t *before; /* owned; for each word of `subgoals`, how many come before it */
    Points places;    /* owned; by id, which is in the order of rows */
} SubgoalMap;

/* Free it even on failure, which is for lack of memory or of ids. */
bool subgoal_map_build(SubgoalMap *map, const Grid *grid);
void subgoal_map_free(SubgoalMap *map);

static inline bool is_subgoal(const SubgoalMap *map, Point point) {
    return bitmap_test(map->subgoals.words, grid_index(&map->grid, point));
}

static inline uint32_t subgoal_id(const SubgoalMap *map, Point point) {
    const uint64_t index = grid_index(&map->grid, point);
    return map->before[index / 64] +
           __builtin_popcountll(map->subgoals.words[index / 64] & bitmap_word_below(index % 64));
}

/* Replaces the list with the subgoals that a pixel reaches directly. */
void list_direct_subgoals(const SubgoalMap *map, Point from, Points *found);

/* Whether the way that takes its diagonal steps first is free of walls. */
bool has_open_way(const SubgoalMap *map, Point from, Point to);
