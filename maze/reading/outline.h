/* Where a drawn maze stops, and where its openings are. */
#pragma once

#include "maze/maze.h"

typedef struct {
    Points openings; /* owned */
    bool has_ends;   /* the openings settle the start and the goal */
    Query ends;
    bool rim_is_light;
} Outline;

/* Walls off whatever is outside the maze: a margin, a caption, the surroundings of a round maze.
 * If there is any such thing, `as_drawn`, unless NULL, gets a copy of the grid from before. */
Outline outline_seal(Grid *grid, Grid *as_drawn);

/* The same for a grid whose bounds are its own, which it leaves as it is. */
Outline outline_of_exact(const Grid *grid);
