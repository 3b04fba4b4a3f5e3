#include "bench/plan/subject.h"

#include "core/error.h"

bool subject_locate(Subject *subject, const char *source, const char *scenario) {
    snprintf(subject->source, sizeof subject->source, "%s", source ? source : "");
    if (!scenario)
        return true;
    snprintf(subject->scenario, sizeof subject->scenario, "%s", scenario);
    Bytes bytes;
    if (!file_read(scenario, &bytes))
        return false;
    char *map = scenario_map_name(bytes);
    free(bytes.at);
    if (map && !subject->options.moves)
        subject->options.moves = 8;
    if (map && !source)
        snprintf(subject->source, sizeof subject->source, "%.*s%s",
                 (int)(path_base_name(scenario) - scenario), scenario, map);
    free(map);
    return *subject->source ||
           FAIL("%s: give --maze, the graph that these queries are for", scenario);
}

static bool read_scenario(const Subject *subject, OpenSubject *open) {
    Scenario *scenario = &open->scenario;
    Bytes bytes;
    bool valid =
        file_read(subject->scenario, &bytes) &&
        (scenario_read(bytes, &open->loaded.maze, scenario) || FAIL_IN("%s", subject->scenario));
    free(bytes.at);
    /* Published lengths are for eight moves. */
    if (!open->loaded.maze.diagonals)
        scenario->published.count = 0;
    size_t all = scenario->queries.count,
           kept = subject->queries ? lesser_of(subject->queries, all) : all;
    for (size_t i = 0; valid && i < kept; i++) {
        size_t from = (i + 1) * all / kept - 1;
        scenario->queries.at[i] = scenario->queries.at[from];
        if (scenario->published.count)
            scenario->published.at[i] = scenario->published.at[from];
    }
    scenario->queries.count = kept;
    return valid;
}

/* Even over all nodes or open pixels. `open_before` counts the open pixels above each row. */
static Point random_point(const Maze *maze, const uint64_t *open_before, uint64_t *random) {
    if (maze_is_network(maze))
        return (Point){random_below(random, maze->network.node_count), 0};
    uint64_t rank = random_below(random, open_before[maze->grid.height]);
    uint32_t y = 0;
    for (uint32_t end = maze->grid.height; end - y > 1;)
        *(open_before[(y + end) / 2] <= rank ? &y : &end) = (y + end) / 2;
    const uint64_t *row = grid_row(&maze->grid, y), *word = row;
    for (rank -= open_before[y]; rank >= (uint64_t)__builtin_popcountll(*word); word++)
        rank -= __builtin_popcountll(*word);
    uint64_t left = *word;
    for (; rank > 0; rank--)
        left &= left - 1;
    return (Point){64 * (word - row) + __builtin_ctzll(left), y};
}

static bool draw_queries(const Subject *subject, const Maze *maze, Queries *queries) {
    const Grid *grid = &maze->grid;
    uint64_t *open_before = ALLOCATE_ZEROED(uint64_t, (size_t)grid->height + 1),
             random = random_stream(subject->query_seed, STREAM_QUERIES);
    for (uint32_t y = 0; y < grid->height; y++) {
        open_before[y + 1] = open_before[y];
        for (size_t i = 0; i < grid->stride; i++)
            open_before[y + 1] += __builtin_popcountll(grid_row(grid, y)[i]);
    }
    bool has_points = maze_is_network(maze) || open_before[grid->height] > 0;
    while (has_points && queries->count < subject->queries) {
        Point start = random_point(maze, open_before, &random);
        LIST_APPEND(*queries, (Query){start, random_point(maze, open_before, &random)});
    }
    free(open_before);
    return has_points || FAIL("%s: the maze is all wall", subject->source);
}

bool subject_open(const Subject *subject, int threads, OpenSubject *open) {
    *open = (OpenSubject){};
    if (!load_as_told(subject->source, &subject->options, threads, &open->loaded))
        return false;
    if (*subject->scenario)
        return read_scenario(subject, open);
    if (subject->queries)
        return draw_queries(subject, &open->loaded.maze, &open->scenario.queries);
    if (!check_has_ends(subject->source, &open->loaded))
        return FAIL("%s; or give --scen or --queries", error_message());
    LIST_APPEND(open->scenario.queries, open->loaded.maze.ends);
    return true;
}

Checksums subject_checksums(const OpenSubject *open) {
    const Maze *maze = &open->loaded.maze;
    const Queries *queries = &open->scenario.queries;
    return (Checksums){.maze = maze_checksum(maze),
                       .queries = queries_checksum(maze, queries->at, queries->count)};
}

void subject_close(OpenSubject *open) {
    loaded_maze_free(&open->loaded);
    scenario_free(&open->scenario);
}
