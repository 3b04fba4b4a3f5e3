/* What the flags say of a maze: how to read it, and where its ends are. */
#pragma once

#include "api/load.h"
#include "bench/flags.h"

typedef struct {
    bool is_given, has_y;
    uint64_t x, y; /* x alone is a node id, from 1 */
} Place;

/* Zeroed, each is at its default. */
typedef struct {
    MazeOptions options;
    Place start, goal;
} MazeChoice;

extern const Flag maze_flags[];

/* Sets the maze's ends from the choice, or else from its openings. Fails if they are not known. */
bool choose_ends(const char *source, const MazeChoice *choice, LoadedMaze *loaded);

/* Refuses at once a spec whose graph and search cannot fit, before it takes long to generate. */
bool check_spec_fits(const char *source, bool has_corner_graph);
