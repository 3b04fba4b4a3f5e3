/* The outline of a maze that is not a rectangle. */
#pragma once

#include "maze/maze.h"
#include "maze/reading/regions.h"

/* A typical length of the open runs between two walls, in the rows of `box`. */
uint32_t corridor_width(const Grid *grid, Box box);

/* Removes the walls that stand apart from the maze, such as a caption. */
void erase_captions(Grid *grid);

/* If the walls in `box` enclose corridors, with a few gaps to the outside, walls off the outside,
 * lists the gaps and returns true. Otherwise changes nothing. */
bool seal_silhouette(Grid *grid, Box box, Points *openings);
