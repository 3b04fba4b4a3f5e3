/* What the flags say of a maze: how to read it, and where its ends are. */
#pragma once

#include "api/load.h"
#include "bench/flags.h"

extern const Flag maze_flags[]; /* of MazeOptions */

/* As load_maze(), but a refusal names the flag that settles it. */
bool load_as_told(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded);

/* Fails, saying what was found instead, if the ends are not known. */
bool check_has_ends(const char *source, const LoadedMaze *loaded);

/* Refuses at once a spec whose graph and search cannot fit, before it takes long to generate. */
bool check_spec_fits(const char *source, bool has_corner_graph);
