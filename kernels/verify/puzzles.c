#include "kernels/verify/puzzles.h"

#include <string.h>

#include "core/error.h"
#include "core/usage.h"

enum { PUZZLES = 180, SECONDS_TO_SHRINK = 10 };

static Point random_open_point(const Puzzle *puzzle, uint64_t *random) {
    for (;;) {
        const Point at = {random_below(random, puzzle->width),
                          random_below(random, puzzle->height)};
        if (puzzle->is_open[at.y][at.x])
            return at;
    }
}

/* They grow with their number. Half are scattered walls, with rooms and islands. The others are
 * cells with passages between some of them, which gives corridors, dead ends, loops and rings. */
static Puzzle puzzle_numbered(size_t number) {
    static const Puzzle kinds[] = {{.level = LEVEL_GRID},
                                   {.level = LEVEL_JUNCTION},
                                   {.level = LEVEL_GRID, .diagonals = true},
                                   {.level = LEVEL_CORNER},
                                   {.level = LEVEL_JUNCTION, .weights = 9},
                                   {.level = LEVEL_GRID, .weights = 1000}};
    Puzzle puzzle = kinds[number % COUNT_OF(kinds)];
    uint64_t random = random_mix(number);
    const uint64_t spread = 3 + (PUZZLE_SIDE - 7) * number * number / PUZZLES / PUZZLES;
    puzzle.width = 5 + spread - random_below(&random, spread / 3 + 1);
    puzzle.height = 5 + random_below(&random, spread);
    puzzle.width = lesser_of(puzzle.width, PUZZLE_SIDE);
    const bool has_cells = number / COUNT_OF(kinds) % 2;
    const uint64_t open_share = 55 + random_below(&random, 35);
    for (uint32_t y = 0; y < puzzle.height; y++)
        for (uint32_t x = 0; x < puzzle.width; x++)
            puzzle.is_open[y][x] =
                has_cells && x % 2 == y % 2 ? x % 2 : random_below(&random, 100) < open_share;
    puzzle.is_open[1][1] = true;
    for (Query *query = puzzle.queries; puzzle.query_count < PUZZLE_QUERIES; query++) {
        query->start = random_open_point(&puzzle, &random);
        query->goal =
            ++puzzle.query_count == 3 ? query->start : random_open_point(&puzzle, &random);
    }
    return puzzle;
}

typedef struct {
    Solves solves;
    void *context;
    double deadline;
    char *complaint; /* about the smallest puzzle yet */
} Judge;

static bool fails(Judge *judge, const Puzzle *puzzle) {
    Maze maze = {.weights = {greater_of(puzzle->weights, 1), random_stream(1, STREAM_WEIGHTS)},
                 .diagonals = puzzle->diagonals};
    if (!grid_create(&maze.grid, puzzle->width, puzzle->height))
        memory_exhausted();
    for (uint32_t y = 0; y < puzzle->height; y++)
        for (uint32_t x = 0; x < puzzle->width; x++)
            grid_fill_run(&maze.grid, y, x, x + 1, puzzle->is_open[y][x]);
    const bool has_failed = !judge->solves(judge->context, puzzle, &maze);
    maze_free(&maze);
    if (has_failed) {
        free(judge->complaint);
        judge->complaint = copy_text(error_message());
    }
    return has_failed;
}

/* Takes the simpler puzzle if that fails too. */
static bool try_simpler(Judge *judge, Puzzle *puzzle, const Puzzle *simpler) {
    const bool is_taken = seconds_now() < judge->deadline && fails(judge, simpler);
    if (is_taken)
        *puzzle = *simpler;
    return is_taken;
}

static bool drop_queries(Judge *judge, Puzzle *puzzle) {
    bool has_shrunk = false;
    for (size_t i = puzzle->query_count; i-- > 0 && puzzle->query_count > 1;) {
        Puzzle simpler = *puzzle;
        memmove(simpler.queries + i, simpler.queries + i + 1,
                (--simpler.query_count - i) * sizeof(Query));
        has_shrunk |= try_simpler(judge, puzzle, &simpler);
    }
    return has_shrunk;
}

/* Closes up so many rows or columns from `first`. Returns false if that would lose an end. */
static bool cut(Puzzle *puzzle, bool cuts_rows, uint32_t first, uint32_t count) {
    uint32_t *side = cuts_rows ? &puzzle->height : &puzzle->width;
    if (first + count > *side)
        return false;
    for (size_t i = 0; i < 2 * puzzle->query_count; i++) {
        Point *end = i % 2 ? &puzzle->queries[i / 2].goal : &puzzle->queries[i / 2].start;
        uint32_t *at = cuts_rows ? &end->y : &end->x;
        if (*at >= first && *at < first + count)
            return false;
        *at -= *at >= first ? count : 0;
    }
    *side -= count;
    const size_t kept = *side - first;
    if (cuts_rows)
        memmove(puzzle->is_open + first, puzzle->is_open + first + count,
                kept * sizeof *puzzle->is_open);
    for (uint32_t y = 0; !cuts_rows && y < puzzle->height; y++)
        memmove(puzzle->is_open[y] + first, puzzle->is_open[y] + first + count,
                kept * sizeof(bool));
    return true;
}

static bool cut_lines(Judge *judge, Puzzle *puzzle) {
    bool has_shrunk = false;
    for (uint32_t count = 8; count > 0; count /= 2)
        for (uint32_t i = 2 * PUZZLE_SIDE; i-- > 0;) {
            Puzzle simpler = *puzzle;
            has_shrunk |=
                cut(&simpler, i % 2, i / 2, count) && try_simpler(judge, puzzle, &simpler);
        }
    return has_shrunk;
}

/* An earlier query's end is a small letter. */
static char mark_at(const Puzzle *puzzle, Point at) {
    for (size_t i = puzzle->query_count; i-- > 0;) {
        const bool is_last = i + 1 == puzzle->query_count;
        if (point_equals(at, puzzle->queries[i].start))
            return is_last ? 'S' : 's';
        if (point_equals(at, puzzle->queries[i].goal))
            return is_last ? 'G' : 'g';
    }
    return puzzle->is_open[at.y][at.x] ? '.' : '#';
}

static bool fill_pixels(Judge *judge, Puzzle *puzzle) {
    bool has_shrunk = false;
    for (uint32_t y = 0; y < puzzle->height; y++)
        for (uint32_t x = 0; x < puzzle->width; x++) {
            if (mark_at(puzzle, (Point){x, y}) != '.')
                continue;
            Puzzle simpler = *puzzle;
            simpler.is_open[y][x] = false;
            has_shrunk |= try_simpler(judge, puzzle, &simpler);
        }
    return has_shrunk;
}

static void describe(const Puzzle *puzzle, const char *complaint) {
    char *text = format_text("fails the conformance check: %s, on the %s graph", complaint,
                             graph_level_names[puzzle->level]);
    if (puzzle->weights)
        append_text(&text, " with weights up to %u", puzzle->weights);
    if (puzzle->diagonals)
        append_text(&text, " with eight moves");
    for (size_t i = 0; i < puzzle->query_count; i++) {
        const Query query = puzzle->queries[i];
        append_text(&text, ", %sfrom %u,%u to %u,%u", i > 0 ? "then " : "", query.start.x,
                    query.start.y, query.goal.x, query.goal.y);
    }
    append_text(&text, ":");
    for (uint32_t y = 0; y < puzzle->height; y++) {
        char row[PUZZLE_SIDE + 1] = "";
        for (uint32_t x = 0; x < puzzle->width; x++)
            row[x] = mark_at(puzzle, (Point){x, y});
        append_text(&text, "\n%s", row);
    }
    error_set("%s", text);
    free(text);
}

bool puzzles_all_pass(Solves solves, void *context) {
    Judge judge = {solves, .context = context};
    for (size_t number = 0; number < PUZZLES; number++) {
        Puzzle puzzle = puzzle_numbered(number);
        if (!fails(&judge, &puzzle))
            continue;
        judge.deadline = seconds_now() + SECONDS_TO_SHRINK;
        while (drop_queries(&judge, &puzzle) || cut_lines(&judge, &puzzle) ||
               fill_pixels(&judge, &puzzle))
            continue;
        describe(&puzzle, judge.complaint);
        free(judge.complaint);
        return false;
    }
    return true;
}
