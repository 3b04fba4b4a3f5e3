/* Which lines of a text are a grid, and how each is cut into cells. */
#pragma once

#include "core/memory.h"
#include "core/text.h"

enum { MOST_EXOTIC = 128 };

typedef enum {
    SPLIT_NONE,      /* each character is a cell */
    SPLIT_SEPARATOR, /* by commas, semicolons or tabs */
    SPLIT_WORDS,     /* by blanks */
    SPLIT_ALTERNATE  /* every other character, where a blank may be a cell too */
} Split;

typedef struct {
    LIST(Span) rows;     /* owned; without trailing blanks */
    uint64_t first_line; /* the number of the first row's line, from 1 */
    size_t indent;       /* the blank characters before every row, which `rows` leaves out */
    Split split;
    char separator;

    /* A cell is one byte. From 128 on, it stands for one of these characters. */
    uint32_t exotic[MOST_EXOTIC];
    size_t exotic_count;
    LIST(char) cells;
} TextLayout;

/* `walls` are characters that make no title. The caller frees the layout, even on failure. */
bool layout_find(Bytes bytes, const char *walls, TextLayout *layout);
void layout_free(TextLayout *layout);

/* A byte for each cell of a row, which is good until the next call. */
bool layout_cells(TextLayout *layout, size_t row, Span *cells);

/* The character that a cell stands for. */
uint32_t layout_character(const TextLayout *layout, uint8_t cell);
