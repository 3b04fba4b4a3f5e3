#include "kernels/graph/terminal.h"
#include "kernels/graph/weighing.h"
#include "tests/support.h"

static bool is_node(const Maze *maze, GraphLevel level, Point at) {
    const Grid *grid = &maze->grid;
    bool is_straight = grid_is_open(grid, point_step(at, HEADING_UP)) ==
                       grid_is_open(grid, point_step(at, HEADING_DOWN));
    return open_neighbours(grid, at) != 2 || (level == LEVEL_CORNER && !is_straight);
}

/* Walks the corridor a pixel at a time, and compares it with the arc. */
static bool arc_is_right(const Graph *graph, Point at, unsigned heading) {
    const Maze *maze = graph->maze;
    Visit arc = view_follow(graph->view, graph, graph_node_at(graph, at), heading);
    if (!grid_is_open(&maze->grid, point_step(at, heading)))
        return arc.cost == 0 && view_node(graph->view, arc.arrival) == graph_node_at(graph, at);
    for (uint64_t cost = 0;;) {
        cost += maze_step_cost(maze, at, heading);
        at = point_step(at, heading);
        unsigned back = heading ^ 1;
        if (is_node(maze, graph->level, at))
            return arc.cost == cost && arc.arrival == 4 * graph_node_at(graph, at) + back;
        for (heading = 0; heading == back || !grid_is_open(&maze->grid, point_step(at, heading));)
            heading++;
    }
}

static ViewKind check_graph(const Maze *maze, GraphLevel level, int threads) {
    Graph graph;
    REQUIRE(graph_build(&graph, maze, (GraphRequest){level, .threads = threads}));
    uint64_t nodes = 0, wrong = 0;
    FOR_EACH_OPEN (at, &maze->grid) {
        wrong += graph_is_node(&graph, at) != is_node(maze, level, at);
        if (!is_node(maze, level, at))
            continue;
        nodes++;
        wrong += !point_equals(view_point(graph.view, &graph, graph_node_at(&graph, at)), at);
        for (unsigned heading = 0; heading < 4; heading++)
            wrong += !arc_is_right(&graph, at, heading);
    }
    cr_assert(nodes == graph.node_count && wrong == 0, "%u x %u, level %d, %d threads",
              maze->grid.width, maze->grid.height, level, threads);
    graph_free(&graph);
    return graph.view;
}

Test(builder, every_arc_is_its_corridor) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        uint64_t random = seed;
        Maze maze = {.grid = random_bitmap(&random), .weights = {seed % 3 ? 1 : 1000, seed}};
        check_graph(&maze, LEVEL_CORNER, (int[]){1, 2, 3, 100}[seed % 4]);
        check_graph(&maze, LEVEL_JUNCTION, (int[]){1, 2, 3, 100}[seed % 4]);
        maze_free(&maze);
    }
}

static Maze serpentine(uint32_t width, uint32_t height, uint32_t weights) {
    Maze maze = {.weights.most = weights};
    REQUIRE(grid_create(&maze.grid, width, height));
    for (uint32_t y = 0; y < height; y++)
        grid_fill_run(&maze.grid, y, y % 4 == 1 ? width - 1 : 0, y % 4 == 3 ? 1 : width, true);
    return maze;
}

Test(builder, arcs_that_do_not_pack_go_wide) {
    for (uint32_t width = 1023; width <= 1025; width++) {
        Maze maze = serpentine(width, 70, 1);
        cr_assert_eq(check_graph(&maze, LEVEL_CORNER, 3), width <= 1024 ? VIEW_PACKED : VIEW_WIDE);
        cr_assert_eq(check_graph(&maze, LEVEL_JUNCTION, 3), VIEW_WIDE);
        maze_free(&maze);
    }
    Maze room = {.weights.most = 1}; /* ids a stripe apart are too far for a packed arc */
    REQUIRE(grid_create(&room.grid, 34000, 17));
    grid_invert(&room.grid);
    cr_assert_eq(check_graph(&room, LEVEL_CORNER, 1), VIEW_WIDE);
    maze_free(&room);
}

Test(builder, a_cost_that_would_wrap_is_refused) {
    Maze maze = serpentine(1000, 40, MOST_WEIGHT);
    Graph graph;
    cr_assert_not(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 2}));
    cr_assert(strstr(error_message(), "the grid graph"));
    maze_free(&maze);
}

Test(builder, only_rings_and_short_arcs_leave_steps_outside_the_arcs) {
    Maze maze = serpentine(1500, 40, 1);
    for (uint32_t y = 38; y < 40; y++)
        grid_fill_run(&maze.grid, y, 0, 1500, false);
    for (uint32_t y = 38; y < 40; y++) /* a ring of four steps */
        grid_fill_run(&maze.grid, y, 63, 65, true);
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 2}));
    cr_assert_eq(graph.view, VIEW_WIDE);
    for (int threads = 1; threads < 50; threads += 6)
        cr_assert_eq(steps_outside_arcs(&graph, threads), 4);
    const uint64_t start = graph_node_at(&graph, maze.ends.start);
    uint64_t *arcs = graph.arcs;
    arcs[view_follow(VIEW_WIDE, &graph, start, HEADING_RIGHT).arrival] -= 1000;
    arcs[4 * start + HEADING_RIGHT] -= 1000;
    cr_assert_eq(steps_outside_arcs(&graph, 2), 1004);
    graph_free(&graph);
    maze_free(&maze);
}
