/* The formats that hold a maze. A file is known by its content; a new file by its name's ending. */
#pragma once

#include "core/text.h"
#include "maze/drawing.h"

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
} PixelSink;

typedef enum {
    PAGE_PICTURE, /* it may have a margin, a frame or a caption */
    PAGE_TEXT,
    PAGE_EXACT /* its bounds are its own */
} PageKind;

typedef struct {
    const char *ending; /* NULL if it cannot be written */
    PageKind page;
    /* The path decides only what the content cannot. */
    bool (*recognises)(Bytes bytes, const char *path);
    /* On failure too, the caller frees the drawing. */
    bool (*read)(Bytes bytes, const ReadOptions *options, Drawing *drawing);
    bool (*decode)(Bytes bytes, PixelSink *sink); /* for formats with colours */
    void (*write)(FILE *stream, const GridRows *rows, const Grid *water);
} MazeFormat;

extern const MazeFormat png_format, bmp_format, photo_format, pbm_format, greymap_format,
    map_format, dimacs_format, matrix_market_format, edge_list_format, text_maze_format;

/* Text with dots for its floor, where blanks at its edge would be taken for margin. */
extern const MazeFormat dotted_text_format;

/* Whether a file is a PNG that its grid alone can redraw. */
bool png_is_black_and_white(Bytes bytes);

/* Text is the last resort. Fails on a format that is known, and not read. */
const MazeFormat *format_of_content(Bytes bytes, const char *path);

/* Fails with a message that lists the endings. */
const MazeFormat *format_of_ending(const char *path);

/* `water` may be NULL. */
bool format_write(const MazeFormat *format, const char *path, const GridRows *rows,
                  const Grid *water);

/* Writes each row as a line of these two characters. */
void write_character_rows(FILE *stream, const GridRows *rows, char wall, char open,
                          const Grid *water);
