/* A maze drawn in text: '#' is wall, and a space or a dot is open.
 *
 * S marks the start, and E or G the goal. A short line is open to its right, as editors strip
 * trailing spaces. Lines with no '#' above and below the maze, such as a title, are margin.
 */
#include <string.h>

#include "core/error.h"
#include "maze/formats/characters.h"
#include "maze/formats/formats.h"

static bool has_wall(Span line) {
    return memchr(line.at, '#', span_length(line));
}

static bool read_marks(Span line, uint32_t y, Maze *maze, int found[2]) {
    for (const char *at = line.at; at < line.end; at++) {
        int end = *at == 'S' || *at == 's' ? 0 : *at && strchr("EeGg", *at) ? 1 : -1;
        if (end >= 0 && found[end]++)
            return FAIL("there is a second %s mark", end ? "goal" : "start");
        if (end >= 0)
            *(end ? &maze->ends.goal : &maze->ends.start) = (Point){at - line.at, y};
        else if (*at == '\t')
            return FAIL("column %td is a tab, whose width is unknown; use spaces",
                        at - line.at + 1);
        else if (*at != '#' && *at != ' ' && *at != '.')
            return FAIL("column %td is not one of '#', space, '.', 'S', 'E' and 'G'",
                        at - line.at + 1);
    }
    return true;
}

static Span without_trailing_blanks(Span line) {
    return (Span){line.at, span_length(span_trimmed(line)) ? span_trimmed(line).end : line.at};
}

static bool read_text_maze(Bytes bytes, ReadOptions options, Maze *maze) {
    (void)options;
    if (!text_check(bytes))
        return false;
    uint64_t width = 0, first = 0, last = 0, height = 0;
    Span line;
    for (Lines lines = lines_of(bytes); lines_next(&lines, &line);) {
        height = span_length(line) ? lines.number : height;
        if (has_wall(line)) {
            first = first ? first : lines.number;
            last = lines.number;
            width = greater_of(width, span_length(line));
        }
    }
    if (last == 0)
        return FAIL("this is not a picture, a map, a DIMACS graph or a text maze drawn with '#'");
    if ((double)width * (double)height > 1e6 + 1e3 * (double)bytes.count)
        return FAIL("the lines are too uneven in length to be a maze");
    if (!grid_create(&maze->grid, width, height))
        return false;
    int found[2] = {0, 0};
    for (Lines lines = lines_of(bytes); lines_next(&lines, &line) && lines.number <= last;) {
        if (lines.number < first)
            continue;
        if (span_length(line) == 0) {
            error_set("a blank line inside the maze");
            return lines_fail(&lines);
        }
        line =
            without_trailing_blanks((Span){line.at, line.at + lesser_of(span_length(line), width)});
        uint64_t *row = grid_row(&maze->grid, (int64_t)lines.number - 1);
        if (match_characters(line, "# ..", row) < span_length(line) &&
            !read_marks(line, lines.number - 1, maze, found))
            return lines_fail(&lines);
        match_characters(line, "####", row);
    }
    grid_invert(&maze->grid);
    maze->has_ends = found[0] && found[1];
    return found[0] == found[1] || FAIL("it marks a %s", found[0] ? "start (S) but no goal (E or G)"
                                                                  : "goal but no start (S)");
}

static void write_text_maze(FILE *stream, const GridRows *rows, const Grid *water) {
    (void)water;
    write_character_rows(stream, rows, '#', ' ', NULL);
}

const MazeFormat text_maze_format = {
    .ending = ".txt", .read = read_text_maze, .write = write_text_maze};
