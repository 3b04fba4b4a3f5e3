/* The outline of a maze that is not a rectangle, or that has company on its page. */
#pragma once

#include "maze/reading/rim.h"

enum { MOST_OPENINGS = 8 };

/* A typical length of the open runs between two walls, in the rows of `box`. */
uint32_t corridor_width(const Grid *grid, Box box);
uint32_t wall_thickness(const Grid *grid, Box box);

/* Removes the walls that span little beside the largest, such as letters, arrows and islands. */
void keep_large_walls(Grid *grid);

/* Removes each small wall that reaches out of the box, such as an arrow in an opening. */
void erase_walls_that_leave(Grid *grid, const Grid *large_walls, Box box);

/* Finds what a square of side 2 * `reach` + 1 cannot slide into from beyond the large walls in
 * `box`. Sets `inside` to the grid with all else walled off, or leaves it with no words if that is
 * nothing like a maze. Fails only for lack of memory. */
bool silhouette_find(const Grid *grid, const Grid *large_walls, Box box, uint32_t reach,
                     Grid *inside, Openings *openings, uint64_t *area);
