#include "maze/formats/pairs.h"

#include <ctype.h>
#include <math.h>

#include "core/error.h"

enum { MOST_COLUMNS = 64 };

const char *const *pair_columns(const Maze *maze) {
    static const char *const of_graph[] = {"start", "goal", nullptr}, *const of_maze[] = {
                                                                          "start_x", "start_y",
                                                                          "goal_x", "goal_y",
                                                                          nullptr};
    return maze_is_network(maze) ? of_graph : of_maze;
}

typedef struct {
    Span at[MOST_COLUMNS];
    size_t count;
} Fields;

static Fields split_fields(Span line) {
    const char *separator = ",;\t";
    while (*separator && !memchr(line.at, *separator, span_length(line)))
        separator++;
    Fields fields = {.count = 0};
    while (span_length(line) > 0 && fields.count < MOST_COLUMNS)
        fields.at[fields.count++] =
            span_unquoted(*separator ? span_take_until(&line, *separator) : span_take_word(&line));
    return fields;
}

typedef struct {
    const Maze *maze;
    const char *const *names;
    size_t wanted, places[4];
    bool has_header;
} Columns;

static bool read_header(Fields fields, Columns *columns) {
    for (size_t i = 0; i < columns->wanted; i++) {
        size_t *place = &columns->places[i];
        for (*place = 0; *place < fields.count && !span_is(fields.at[*place], columns->names[i]);)
            ++*place;
        if (*place == fields.count)
            return FAIL("this is no scenario, and as a CSV header it has no column '%s'",
                        columns->names[i]);
    }
    return columns->has_header = true;
}

/* NumPy and spreadsheets may write one as 1.0 or 1e+00. */
static bool parse_coordinate(Span text, const char *what, uint64_t least, uint64_t *value) {
    double real;
    if (!parse_real(text, what, (double)least, UINT32_MAX, &real) || real != floor(real))
        return parse_whole(text, what, least, UINT32_MAX, value);
    *value = (uint64_t)real;
    return true;
}

static bool read_pair(Fields fields, const Columns *columns, Queries *queries) {
    const Maze *maze = columns->maze;
    const uint32_t first_id = maze->network.first_id;
    uint64_t numbers[4];
    if (!columns->has_header && fields.count != columns->wanted)
        return FAIL("with no header, a query is %zu numbers, not %zu", columns->wanted,
                    fields.count);
    for (size_t i = 0; i < columns->wanted; i++)
        if (!parse_coordinate(columns->places[i] < fields.count ? fields.at[columns->places[i]]
                                                                : span_of(""),
                              columns->names[i], first_id, &numbers[i]))
            return false;
    const Query query = maze_is_network(maze)
                            ? (Query){{numbers[0] - first_id, 0}, {numbers[1] - first_id, 0}}
                            : (Query){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    LIST_APPEND(*queries, query);
    return maze_check_point(maze, query.start, "the start") &&
           maze_check_point(maze, query.goal, "the goal");
}

static bool is_empty(const Fields *fields) {
    for (size_t i = 0; i < fields->count; i++)
        if (span_length(fields->at[i]) > 0)
            return false;
    return true;
}

/* A spreadsheet's error, such as #N/A or #REF!, is a query that has gone wrong. */
static bool is_comment(Span first_field) {
    const bool is_error =
        first_field.end[-1] == '!' && !memchr(first_field.at, ' ', span_length(first_field));
    return !is_error && !span_is(first_field, "#N/A") && !span_is(first_field, "#NAME?");
}

bool pairs_read(Bytes bytes, const Maze *maze, Queries *queries) {
    Columns columns = {maze, pair_columns(maze), maze_is_network(maze) ? 2 : 4,
                       .places = {0, 1, 2, 3}};
    Lines lines = lines_of(bytes);
    for (Span line; lines_next_filled(&lines, &line);) {
        const Fields fields = split_fields(line);
        if (fields.count == 0 || is_empty(&fields) || (*line.at == '#' && is_comment(fields.at[0])))
            continue;
        const bool is_header =
            !columns.has_header && queries->count == 0 && !isdigit((uint8_t)*fields.at[0].at);
        if (!(is_header ? read_header(fields, &columns) : read_pair(fields, &columns, queries)))
            return lines_fail(&lines);
    }
    return true;
}
