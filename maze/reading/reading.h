/* From what a file shows to a maze: its outside, and its ends. */
#pragma once

#include "maze/formats/formats.h"
#include "maze/reading/rim.h"

/* How a file was read. */
typedef struct {
    char walls[96];
    const char *outside, *ends; /* in words */
    Openings openings;          /* owned */
    bool looks_inverted;
    Grid as_drawn; /* owned; before its outside was walled off. No words if that changed nothing */

    /* Another reading that the rules allow, which must not give another answer. */
    Grid rival; /* owned; has no words if there is none */
    Query rival_ends;
    const char *doubt;

    Remedy remedy; /* for that doubt, or for a failure */
} Reading;

/* Takes the drawing's maze. Its ends may be left unknown, but fails if one that was given will not
 * do. The caller frees both, even on failure. */
bool reading_make(Drawing *drawing, PageKind page, const ReadOptions *options, Maze *maze,
                  Reading *reading);
void reading_free(Reading *reading);

/* Puts the ends that were given in place of the maze's own. */
bool maze_take_given_ends(Maze *maze, const ReadOptions *options);
