#include "maze/formats/scenario.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "maze/formats/dimacs.h"
#include "maze/formats/pairs.h"

enum { MAP_WIDTH, MAP_HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, FIELD_COUNT };

/* Fields are taken from the right, since a map's name may hold spaces. Returns that name. */
static Span split_row(Span line, Span fields[FIELD_COUNT]) {
    span_take_word(&line); /* the bucket */
    for (int field = FIELD_COUNT - 1; field >= 0; field--) {
        line = span_trimmed(line);
        fields[field].end = line.end;
        while (line.end > line.at && !is_blank(line.end[-1]))
            line.end--;
        fields[field].at = line.end;
    }
    return span_trimmed(line);
}

/* One unit of the last digit. A whole number is one of six digits whose zeros were dropped. */
static double tolerance_of(Span text, double length) {
    const char *point = memchr(text.at, '.', span_length(text));
    double unit = pow(10, point ? (double)(point + 1 - text.end) : 0);
    if (!point)
        unit = fmin(unit, pow(10, floor(log10(fmax(length, 1))) - 5));
    return unit + 1e-9 * length;
}

static bool read_row(Span line, uint64_t number, const Maze *maze, Scenario *scenario) {
    static const char *const names[] = {"the map's width", "the map's height", "the start's x",
                                        "the start's y",   "the goal's x",     "the goal's y"};
    Span fields[FIELD_COUNT];
    if (span_length(split_row(line, fields)) == 0)
        return FAIL("a query needs nine fields, split by tabs or spaces");
    uint64_t numbers[LENGTH];
    double length;
    for (int field = 0; field < LENGTH; field++)
        if (!parse_whole(fields[field], names[field], 0, GRID_LONGEST_SIDE, &numbers[field]))
            return false;
    if (!parse_real(fields[LENGTH], "the length", 0, 1e18, &length))
        return false;
    if (numbers[MAP_WIDTH] != maze->grid.width || numbers[MAP_HEIGHT] != maze->grid.height)
        return FAIL("the scenario is for a map of %" PRIu64 " x %" PRIu64
                    ", but this map is %u x %u",
                    numbers[MAP_WIDTH], numbers[MAP_HEIGHT], maze->grid.width, maze->grid.height);
    Query query = {{numbers[START_X], numbers[START_Y]}, {numbers[GOAL_X], numbers[GOAL_Y]}};
    const bool is_on_map = greater_of(query.start.x, query.goal.x) < maze->grid.width &&
                           greater_of(query.start.y, query.goal.y) < maze->grid.height;
    if (!is_on_map)
        return FAIL("the query is outside the map, which is %u x %u", maze->grid.width,
                    maze->grid.height);
    if (!grid_is_open(&maze->grid, query.start) || !grid_is_open(&maze->grid, query.goal)) {
        scenario->skipped++;
        return true;
    }
    LIST_APPEND(scenario->queries, query);
    /* Files give 0 for no path, and for a length that they do not know. */
    LIST_APPEND(scenario->published, (Published){length > 0 ? length : NAN,
                                                 tolerance_of(fields[LENGTH], length), number});
    return true;
}

static bool read_moving_ai(Bytes bytes, const Maze *maze, Scenario *scenario) {
    Lines lines = lines_of(bytes);
    Span line;
    if (!lines_next_filled(&lines, &line) || !span_is(span_take_word(&line), "version") ||
        !(span_is(span_trimmed(line), "1") || span_is(span_trimmed(line), "1.0")))
        return FAIL("a scenario for a map must start with 'version 1'");
    while (lines_next_filled(&lines, &line))
        if (!read_row(line, lines.number, maze, scenario))
            return lines_fail(&lines);
    return true;
}

static bool read_dimacs_query(Span line, const Maze *maze, Scenario *scenario) {
    const uint64_t first = maze->network.first_id, last = first + maze->network.node_count - 1;
    uint64_t start, goal = first;
    if (!dimacs_expect(&line, scenario->has_only_sources ? "s" : "q") ||
        !dimacs_take(&line, "the source", first, last, &start) ||
        !(scenario->has_only_sources || dimacs_take(&line, "the target", first, last, &goal)))
        return false;
    LIST_APPEND(scenario->queries, (Query){{start - first, 0}, {goal - first, 0}});
    return span_expect_end(line);
}

static bool read_dimacs(Bytes bytes, const Maze *maze, Scenario *scenario) {
    Lines lines = lines_of(bytes);
    Span line;
    uint64_t promised;
    if (!dimacs_next(&lines, &line) || !dimacs_expect(&line, "p aux sp"))
        return FAIL("queries for a DIMACS graph must start with 'p aux sp p2p' or 'p aux sp ss'");
    int kind;
    if (!parse_choice(span_take_word(&line), "kind of query",
                      (const char *[]){"p2p", "ss", nullptr}, &kind) ||
        !dimacs_take(&line, "the number of queries", 0, UINT32_MAX, &promised))
        return lines_fail(&lines);
    scenario->has_only_sources = kind == 1;
    while (dimacs_next(&lines, &line))
        if (!read_dimacs_query(line, maze, scenario))
            return lines_fail(&lines);
    return promised == scenario->queries.count ||
           FAIL("the header promises %" PRIu64 " queries, but there are %zu", promised,
                scenario->queries.count);
}

static bool has_problem_line(Bytes bytes) {
    Lines lines = lines_of(bytes);
    Span line;
    return dimacs_next(&lines, &line) && span_is(span_take_word(&line), "p");
}

bool scenario_read(Bytes bytes, const Maze *maze, Scenario *scenario) {
    *scenario = (Scenario){};
    const bool is_pairs = !span_is(first_word_of(bytes), "version") && !has_problem_line(bytes);
    if (!text_check(bytes) ||
        !(is_pairs ? pairs_read(bytes, maze, &scenario->queries)
                   : (maze_is_network(maze) ? read_dimacs : read_moving_ai)(bytes, maze, scenario)))
        return false;
    if (scenario->queries.count == 0)
        return FAIL(scenario->skipped ? "every query has an end on a wall"
                                      : "there are no queries");
    return true;
}

void scenario_free(Scenario *scenario) {
    free(scenario->queries.at);
    free(scenario->published.at);
    *scenario = (Scenario){};
}

char *scenario_map_name(Bytes bytes) {
    Lines lines = lines_of(bytes);
    Span header, line, fields[FIELD_COUNT];
    if (!span_is(first_word_of(bytes), "version") || !lines_next_filled(&lines, &header) ||
        !lines_next_filled(&lines, &line))
        return nullptr;
    Span path = split_row(line, fields), name = {path.end, path.end};
    while (name.at > path.at && name.at[-1] != '/' && name.at[-1] != '\\')
        name.at--;
    return span_copy(name);
}
