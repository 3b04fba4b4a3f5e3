/* What a file shows, before it is decided where the outside and the ends are. */
#pragma once

#include "maze/maze.h"
#include "maze/reading/regions.h"

typedef enum { OUTSIDE_AS_FOUND, OUTSIDE_WALL, OUTSIDE_OPEN } OutsideChoice;

typedef struct {
    bool is_given, has_y;
    uint64_t x, y; /* x alone is a node's id */
} Place;

/* What the user says of a file. Zeroed, each is at its default. It holds no pointers. */
typedef struct {
    bool invert;
    double wall_below; /* 0 to 255 */
    char walls[64];    /* the characters that are wall in a text */
    OutsideChoice outside;
    Place start, goal;
} ReadOptions;

/* The option that would settle what a reader could not. */
typedef enum { REMEDY_NONE, REMEDY_WALLS, REMEDY_OUTSIDE, REMEDY_INVERT } Remedy;

/* One coloured line. It is a path if it runs from end to end, and otherwise ink like any other. */
typedef struct {
    Grid ink; /* owned; set where it would be wall. Has no words if there is no such line */
    Query tips;
    uint32_t thickness;
} DrawnLine;

typedef struct {
    Maze maze;      /* owned; with its marks and its line open */
    char walls[96]; /* what was taken for wall, in words */
    Remedy remedy;

    bool has_mark[2]; /* of the start, and of the goal */
    Point marks[2];
    bool has_own_path; /* we drew one on it, and the marks are its tips */
    DrawnLine line;

    /* For a text. */
    Box bounds;           /* within its margin */
    bool has_blank_floor; /* and so may be the shape of something, with nothing round it */
    bool may_be_inverted; /* it is of 0 and 1, and does not show which is wall */
} Drawing;

void drawing_describe_walls(Drawing *drawing, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void drawing_free(Drawing *drawing);
