/* The grid maps of the Moving AI benchmarks. */
#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "maze/formats/characters.h"
#include "maze/formats/formats.h"

static bool recognises(Bytes bytes, const char *path) {
    (void)path;
    const Span word = first_word_of(bytes);
    if (span_is(word, "type"))
        return true;
    /* A text maze may have a line of its size too, but none that says "map". */
    Lines lines = lines_of(bytes);
    Span line;
    for (int i = 0; i < 3 && (span_is(word, "height") || span_is(word, "width")) &&
                    lines_next_filled(&lines, &line);
         i++)
        if (span_is(line, "map"))
            return true;
    return false;
}

static bool read_header(Lines *lines, uint64_t *width, uint64_t *height) {
    for (Span line; lines_next(lines, &line);) {
        Span key = span_take_word(&line);
        if (span_is(key, "map"))
            return (*width && *height) || FAIL("the width and the height must come before the map");
        if (span_is(key, "width") || span_is(key, "height")) {
            if (!parse_whole(line, "a side", 1, GRID_LONGEST_SIDE,
                             span_is(key, "width") ? width : height))
                return false;
        } else if (span_length(key) > 0 && !span_is(key, "type")) {
            return FAIL("expected type, height, width or map, not '%.*s'", SPAN_SHOWN(key));
        }
    }
    return FAIL("the header has no line that says 'map'");
}

static bool read_row(Span line, uint32_t y, Maze *maze) {
    Grid *grid = &maze->grid;
    if (span_length(line) != grid->width)
        return FAIL("the row has %zu cells, but the width is %u", span_length(line), grid->width);
    uint64_t *row = grid_row(grid, y);
    const size_t known = match_characters(line, ".GSW", row) + match_characters(line, "@OTT", row);
    const size_t strange = known < grid->width ? strspn(line.at, ".GSEW@OT") : grid->width;
    if (strange < grid->width)
        return FAIL(
            "column %zu is %s, which is not one of . G S E W @ O T", strange + 1,
            character_shown(span_take_character(&(Span){line.at + strange, line.end})).text);
    if (!memchr(line.at, 'W', grid->width))
        return true;
    if (!maze->water.words && !grid_create(&maze->water, grid->width, grid->height))
        return false;
    match_characters(line, "WWWW", grid_row(&maze->water, y));
    return true;
}

static bool read_map(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    Maze *maze = &drawing->maze;
    Lines lines = lines_of(bytes);
    uint64_t width = 0, height = 0, y = 0;
    if (!read_header(&lines, &width, &height))
        return lines_fail(&lines);
    if (width * height > span_length(lines.rest))
        return FAIL("the map is cut short: its header promises %" PRIu64 " x %" PRIu64
                    " cells, more than the file holds",
                    width, height);
    if (!grid_create(&maze->grid, width, height))
        return false;
    for (Span line; lines_next(&lines, &line);) {
        line = span_trimmed(line);
        if (span_length(line) > 0 &&
            !(y < height ? read_row(line, y++, maze)
                         : FAIL("there are more rows than the height, %" PRIu64, height)))
            return lines_fail(&lines);
    }
    drawing_describe_walls(drawing, options->invert ? ". G S E" : "@ O T");
    grid_invert(&maze->grid); /* its bits were the walls */
    return y == height ||
           FAIL("the map is cut short: it has %" PRIu64 " of its %" PRIu64 " rows", y, height);
}

static void write_map(FILE *stream, const GridRows *rows, const Grid *water) {
    fprintf(stream, "type octile\nheight %u\nwidth %u\nmap\n", rows->height, rows->width);
    write_character_rows(stream, rows, '@', '.', water);
}

const MazeFormat map_format = {.ending = ".map",
                               .page = PAGE_EXACT,
                               .recognises = recognises,
                               .read = read_map,
                               .write = write_map};
