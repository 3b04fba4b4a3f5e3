/* From a spec to pixels: carve, braid, and draw. */
#pragma once

#include "gen/spec.h"

/* The entrance is above the first cell and the exit is below the last. */
Point spec_entrance(const MazeSpec *spec);
Point spec_exit(const MazeSpec *spec);

/* Fails unless there is memory to generate the maze while holding so many rows of pixels. */
bool generate_check_memory(const MazeSpec *spec, uint32_t pixel_rows);

bool generate_grid(const MazeSpec *spec, int threads, Grid *grid);

/* Draws rows as they are asked for, a block at a time. Finish with generate_rows_close(). */
bool generate_rows_open(const MazeSpec *spec, int threads, GridRows *rows);
void generate_rows_close(GridRows *rows);
