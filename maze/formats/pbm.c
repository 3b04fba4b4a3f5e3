/* Netpbm's bitmap, plain (P1) or raw (P4). A 1 is black, and so is wall. */
#include <ctype.h>

#include "core/error.h"
#include "maze/formats/formats.h"

static bool recognises(Bytes bytes) {
    Span text = lines_of(bytes).rest;
    return span_length(text) > 2 && text.at[0] == 'P' && text.at[1] >= '1' && text.at[1] <= '7' &&
           (isspace((uint8_t)text.at[2]) || text.at[2] == '#');
}

static void skip_comment(Span *text) {
    while (text->at < text->end && *text->at != '\n' && *text->at != '\r')
        text->at++;
}

static void skip_filler(Span *text) {
    while (text->at < text->end && (isspace((uint8_t)*text->at) || *text->at == '#'))
        if (*text->at++ == '#')
            skip_comment(text);
}

static bool take_side(Span *text, const char *what, uint64_t *side) {
    skip_filler(text);
    Span word = {text->at, text->at};
    while (word.end < text->end && !isspace((uint8_t)*word.end) && *word.end != '#')
        word.end++;
    text->at = word.end;
    return parse_whole(word, what, 1, GRID_LONGEST_SIDE, side);
}

static bool read_plain(Span text, Grid *grid) {
    for (uint32_t y = 0; y < grid->height; y++)
        for (uint32_t x = 0; x < grid->width; x++, text.at++) {
            if ((*text.at | 1) != '1')
                skip_filler(&text);
            if (text.at == text.end)
                return FAIL("the PBM is cut short in row %u", y);
            if ((*text.at | 1) != '1')
                return FAIL("pixel %u,%u of the PBM is neither 0 nor 1", x, y);
            grid_row(grid, y)[x / 64] |= (uint64_t)(*text.at == '0') << x % 64;
        }
    return true;
}

static bool read_pbm(Bytes bytes, ReadOptions options, Maze *maze) {
    (void)options;
    Span text = lines_of(bytes).rest;
    char kind = text.at[1];
    if (kind != '1' && kind != '4')
        return FAIL("this is a P%c Netpbm file (PGM, PPM or PAM), and only PBM is supported; save "
                    "it as PNG",
                    kind);
    text.at += 2;
    uint64_t width, height;
    if (!take_side(&text, "the PBM's width", &width) ||
        !take_side(&text, "the PBM's height", &height))
        return false;
    if (*text.at == '#')
        skip_comment(&text);
    const size_t row_bytes = kind == '1' ? width : divide_up(width, 8);
    if (span_length(text) < 1 + row_bytes * height)
        return FAIL("the PBM is cut short: its header promises more pixels than the file holds");
    bool ends_in_crlf =
        text.at[0] == '\r' && text.at[1] == '\n' && span_length(text) == 2 + row_bytes * height;
    text.at += 1 + ends_in_crlf;
    if (!grid_create(&maze->grid, width, height))
        return false;
    if (kind == '1')
        return read_plain(text, &maze->grid);
    for (uint32_t y = 0; y < height; y++) {
        grid_mirror_bytes((uint8_t *)grid_row(&maze->grid, y),
                          (const uint8_t *)text.at + y * row_bytes, row_bytes, 0xff);
        grid_clear_guard_bits(&maze->grid, y);
    }
    return true;
}

static void write_pbm(FILE *stream, const GridRows *rows, const Grid *water) {
    (void)water;
    const size_t row_bytes = divide_up(rows->width, 8);
    uint8_t *row = ALLOCATE(uint8_t, row_bytes);
    fprintf(stream, "P4\n%u %u\n", rows->width, rows->height);
    for (uint32_t y = 0; y < rows->height && !ferror(stream); y++) {
        grid_mirror_bytes(row, (const uint8_t *)rows->row(rows->source, y), row_bytes, 0xff);
        fwrite(row, 1, row_bytes, stream);
    }
    free(row);
}

const MazeFormat pbm_format = {.ending = ".pbm",
                               .is_picture = true,
                               .recognises = recognises,
                               .read = read_pbm,
                               .write = write_pbm};
