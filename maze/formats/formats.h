/* The formats that hold a maze. A file is known by its content; a new file by its name's ending. */
#pragma once

#include "core/text.h"
#include "maze/maze.h"

/* 8-bit pixels of one row: `count` of them, from `x` on and `x_step` apart. */
typedef struct {
    uint32_t x, y, x_step, count;
    unsigned channels; /* grey, grey and alpha, RGB, or RGBA */
    const uint8_t *samples;
} PixelRun;

typedef struct PixelSink {
    /* Called first. May fail. */
    bool (*start)(struct PixelSink *sink, uint32_t width, uint32_t height);
    /* Returns false to end the decoding early, which is no failure. */
    bool (*take)(struct PixelSink *sink, PixelRun run);
    /* Called after each pass over the pixels. Returns true to be given them again. */
    bool (*wants_again)(struct PixelSink *sink);
    bool wants_colour;
} PixelSink;

typedef struct {
    bool invert;
    double wall_below; /* 0 to 255; 0 for the midpoint of the picture's own range */
} ReadOptions;

typedef struct {
    const char *ending; /* NULL if it cannot be written */
    bool is_picture;
    bool is_exact; /* its bounds are its own, with no margin or caption to find */
    bool (*recognises)(Bytes bytes);
    /* Sets the maze's grid, water or network. On failure the caller frees the maze. */
    bool (*read)(Bytes bytes, ReadOptions options, Maze *maze);
    bool (*decode)(Bytes bytes, PixelSink *sink); /* for formats with colours */
    void (*write)(FILE *stream, const GridRows *rows, const Grid *water);
} MazeFormat;

extern const MazeFormat png_format, photo_format, pbm_format, map_format, dimacs_format,
    text_maze_format;

/* Whether a file is a PNG that its grid alone can redraw. */
bool png_is_black_and_white(Bytes bytes);

/* The text format is the last resort, so there is always one. */
const MazeFormat *format_of_content(Bytes bytes);

/* Fails with a message that lists the endings. */
const MazeFormat *format_of_ending(const char *path);

/* `water` may be NULL. */
bool format_write(const MazeFormat *format, const char *path, const GridRows *rows,
                  const Grid *water);

/* Writes each row as a line of these two characters. */
void write_character_rows(FILE *stream, const GridRows *rows, char wall, char open,
                          const Grid *water);
