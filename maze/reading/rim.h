/* The pixels round the edge of a box, and the openings in them. */
#pragma once

#include "maze/maze.h"
#include "maze/reading/regions.h"

/* The gaps in an outer wall. */
typedef struct {
    Points middles; /* owned */
    uint64_t widest, total_width, perimeter;
    bool has_ends; /* they settle the start and the goal */
    Query ends;
} Openings;

/* `is_walled` tells whether it looks like a rectangular maze's outer wall. */
Openings rim_read(const Grid *grid, Box box, bool *is_walled);

/* For a grid that has no margin. One that was made from a picture has solid wall there instead. */
Openings rim_read_exact(const Grid *grid, Box box);

/* Exactly two openings are the ends, the upper or the left one first. */
void openings_settle_if_two(Openings *openings);
void openings_free(Openings *openings);
