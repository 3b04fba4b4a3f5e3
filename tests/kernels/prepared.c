#include "kernels/search/built_in.h"
#include "kernels/search/octile/runs.h"
#include "kernels/search/octile/subgoal_map.h"
#include "kernels/search/prepared/hierarchy.h"
#include "kernels/search/prepared/landmark_table.h"
#include "kernels/search/searcher.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"
#include "tests/support.h"

enum { QUERIES = 80 };

static Point random_end(const Maze *maze, uint64_t *random) {
    return maze_is_network(maze) ? (Point){random_below(random, maze->network.node_count), 0}
                                 : random_open_point(&maze->grid, random);
}

/* Returns the nodes settled. `index` may be NULL; of its copy, only the counts may be read. */
static uint64_t check_queries(const Kernel *kernel, const Maze *maze, GraphLevel level, void *index,
                              size_t index_size) {
    Graph graph;
    Searcher searcher;
    uint64_t settled = 0;
    REQUIRE(graph_build(&graph, maze, (GraphRequest){level, .threads = 2}));
    REQUIRE(searcher_open(&searcher, (SearchSetup){kernel, &graph, .threads = 2}));
    searcher_create(&searcher);
    for (uint64_t random = 1, i = 0; i < QUERIES; i++) {
        const Point start = random_end(maze, &random);
        const Query query = {start, random_end(maze, &random)};
        const Answer *answer = &searcher.answer;
        Route route;
        searcher_query(&searcher, query);
        REQUIRE(verify_path(&graph, query, answer, 1, &route));
        REQUIRE(kernel_check_promise(&searcher.setup, answer, reference_length(maze, query)));
        if (kernel == &subgoals_kernel && answer->outcome == OUTCOME_FOUND)
            cr_assert_eq(answer->path.count, route.steps + 1, "it must give every pixel");
        settled += answer->settled;
        free(route.headings);
    }
    if (index)
        memcpy(index, searcher.setup.index, index_size);
    searcher_close(&searcher);
    graph_free(&graph);
    return settled;
}

/* Frees the maze. */
static Hierarchy check_hierarchy(Maze maze, GraphLevel level) {
    Hierarchy counts;
    check_queries(&hierarchy_kernel, &maze, level, &counts, sizeof counts);
    maze_free(&maze);
    return counts;
}

Test(hierarchy, crosses_its_summit_and_copies_its_expansions) {
    for (int i = 0; i < 4; i++) {
        const Maze maze = {.grid = generated("kruskal:size=201,braid=1", 1),
                           .weights = {i % 2 ? 1000000 : 1, 1}};
        const Hierarchy counts = check_hierarchy(maze, i < 2 ? LEVEL_JUNCTION : LEVEL_GRID);
        cr_assert(counts.summit.narrow && counts.expanded.count > 0 && !counts.high_costs);
    }
}

Test(hierarchy, keeps_costs_past_32_bits) {
    const Maze maze = {.grid = generated("backtracker:size=401", 1), .weights = {1000000, 1}};
    cr_assert(check_hierarchy(maze, LEVEL_JUNCTION).high_costs);
}

/* Each arc leads to one of the next `reach` nodes, or back from it. */
static Maze random_network(uint32_t nodes, uint32_t count, uint32_t reach, uint32_t costs) {
    uint32_t *tails = ALLOCATE(uint32_t, count);
    NetworkArc *arcs = ALLOCATE(NetworkArc, count);
    for (uint64_t random = count, i = 0; i < count; i++) {
        uint32_t ends[2] = {random_below(&random, nodes)};
        ends[1] = (ends[0] + random_below(&random, reach)) % nodes;
        tails[i] = ends[i % 2];
        arcs[i] = (NetworkArc){ends[1 - i % 2], random_below(&random, costs)};
    }
    const Maze maze = {
        .network = {nodes, count, .forward = adjacency_from_arcs(nodes, count, tails, arcs)},
        .weights.most = 1};
    free(tails);
    free(arcs);
    return maze;
}

Test(hierarchy, takes_one_way_networks_with_ties_and_free_arcs) {
    for (int i = 0; i < 3; i++) {
        const Hierarchy counts = check_hierarchy(
            random_network(3000, 12000, 12, (uint32_t[]){2, 5, UINT32_MAX}[i]), LEVEL_GRID);
        cr_assert(!counts.is_symmetric && (i < 2 ? !!counts.summit.narrow : !!counts.summit.wide));
    }
}

/* The search for witnesses rounds costs as large as these, by more than they differ. */
Test(hierarchy, tells_large_costs_apart_by_one) {
    const Maze maze = random_network(3000, 12000, 12, 16);
    for (uint32_t i = 0; i < maze.network.arc_count; i++)
        maze.network.forward.arcs[i].cost += UINT32_MAX - 15;
    check_hierarchy(maze, LEVEL_GRID);
}

Test(hierarchy, searches_a_core_that_is_too_tangled_to_contract) {
    cr_assert_eq(check_hierarchy(random_network(300, 40000, 300, 1000), LEVEL_GRID).summit.size, 0);
}

Test(hierarchy, is_the_same_on_any_number_of_threads) {
    Maze maze = {.grid = generated("wilson:size=1001,braid=0.3", 1), .weights.most = 1};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 1}));
    Hierarchy *one = hierarchy_kernel.prepare(&(SearchSetup){.graph = &graph, .threads = 1}),
              *many = hierarchy_kernel.prepare(&(SearchSetup){.graph = &graph, .threads = 4});
    cr_assert(one->links.count == many->links.count && one->expanded.count == many->expanded.count);
    cr_assert_arr_eq(one->first, many->first, graph.node_count * sizeof(uint32_t));
    cr_assert_arr_eq(one->expanded.at, many->expanded.at, one->expanded.count * sizeof(uint32_t));
    for (const UpLink *a = one->links.at, *b = many->links.at; a < one->links.at + one->links.count;
         a++, b++)
        cr_assert(a->head == b->head && a->middle == b->middle && a->low_cost == b->low_cost);
    hierarchy_kernel.release_index(one);
    hierarchy_kernel.release_index(many);
    graph_free(&graph);
    maze_free(&maze);
}

Test(landmarks, settle_a_fifth_of_what_manhattan_distance_does) {
    Maze maze = {.grid = generated("backtracker:size=501,braid=0.3", 1), .weights.most = 1};
    cr_assert_lt(5 * check_queries(&landmarks_kernel, &maze, LEVEL_JUNCTION, nullptr, 0),
                 check_queries(&astar_kernel, &maze, LEVEL_JUNCTION, nullptr, 0));
    maze_free(&maze);
}

Test(landmarks, guide_one_way_networks_and_costs_past_32_bits) {
    for (int is_dear = 0; is_dear < 2; is_dear++) {
        Maze maze = random_network(3000, 15000, 12, is_dear ? UINT32_MAX : 1000);
        LandmarkTable table;
        cr_assert_lt(2 * check_queries(&landmarks_kernel, &maze, LEVEL_GRID, &table, sizeof table),
                     check_queries(&dijkstra_kernel, &maze, LEVEL_GRID, nullptr, 0));
        cr_assert(table.is_wide == is_dear && !table.is_two_way);
        maze_free(&maze);
    }
}

/* From nearly bare, where runs pass several words, to nearly blocked. */
static Maze strewn_map(uint64_t seed, uint32_t longest_side) {
    uint64_t random = random_mix(seed);
    const uint32_t width = 1 + random_below(&random, longest_side),
                   height = 1 + random_below(&random, longest_side), size = 1 + seed % 3 * 6;
    Maze maze = {.weights.most = 1, .diagonals = true};
    REQUIRE(grid_create(&maze.grid, width, height));
    grid_invert(&maze.grid);
    for (uint64_t left = (uint64_t)width * height / (size * size) >> (1 + seed % 8); left > 0;
         left--) {
        const uint32_t x = random_below(&random, width), top = random_below(&random, height),
                       right = lesser_of(x + 1 + random_below(&random, size), width),
                       bottom = lesser_of(top + 1 + random_below(&random, size), height);
        for (uint32_t y = top; y < bottom; y++)
            grid_fill_run(&maze.grid, y, x, right, false);
    }
    grid_fill_run(&maze.grid, 0, 0, 1, true);
    return maze;
}

Test(octile, jump_points_and_subgoals_are_exact_on_strewn_maps) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        Maze maze = strewn_map(seed, 140);
        check_queries(&jump_points_kernel, &maze, LEVEL_GRID, nullptr, 0);
        check_queries(&subgoals_kernel, &maze, LEVEL_GRID, nullptr, 0);
        maze_free(&maze);
    }
}

/* Each of the ring's corners is a bend, which a run goes round without stopping. */
Test(octile, jump_points_stop_on_a_ring_that_leads_nowhere, .timeout = 20) {
    Maze maze = {.weights.most = 1, .diagonals = true};
    REQUIRE(grid_create(&maze.grid, 9, 9));
    for (uint32_t y = 0; y < 9; y++)
        for (uint32_t x = 0; x < 9; x++)
            grid_fill_run(&maze.grid, y, x, x + 1, x % 8 == 0 || y % 8 == 0 || (x == 4 && y == 4));
    check_queries(&jump_points_kernel, &maze, LEVEL_GRID, nullptr, 0);
    maze_free(&maze);
}

/* By the definition: every pixel of the parallelogram, and each corner that a diagonal passes. */
static bool reaches_directly(const SubgoalMap *map, Point from, Point to) {
    const Point elbow = octile_elbow(from, to);
    const int sx = to.x > from.x ? 1 : -1, sy = to.y > from.y ? 1 : -1;
    const uint32_t diagonals = gap_between(elbow.x, from.x),
                   straights = gap_between(elbow.x, to.x) + gap_between(elbow.y, to.y);
    bool is_clear = !point_equals(from, to);
    for (uint32_t d = 0; d <= diagonals; d++)
        for (uint32_t s = 0; s <= straights; s++) {
            const Point at = {from.x + sx * (d + s * (elbow.x != to.x)),
                              from.y + sy * (d + s * (elbow.y != to.y))};
            is_clear &= grid_is_open(&map->grid, at) &&
                        (!is_subgoal(map, at) || point_equals(at, from) || point_equals(at, to)) &&
                        (d == diagonals || (grid_is_open(&map->grid, (Point){at.x + sx, at.y}) &&
                                            grid_is_open(&map->grid, (Point){at.x, at.y + sy})));
        }
    return is_clear;
}

/* The hierarchy takes it on trust that this relation is symmetric. */
Test(octile, the_direct_subgoals_are_those_of_the_definition) {
    for (uint64_t seed = 0; seed < 48; seed++) {
        Maze maze = strewn_map(seed, seed % 8 < 4 ? 30 : 90);
        SubgoalMap map;
        Points found = {};
        REQUIRE(subgoal_map_build(&map, &maze.grid));
        for (const Point *from = map.places.at; from < map.places.at + map.places.count; from++) {
            size_t expected = 0;
            for (size_t to = 0; to < map.places.count; to++)
                expected += reaches_directly(&map, *from, map.places.at[to]);
            list_direct_subgoals(&map, *from, &found);
            cr_assert_eq(found.count, expected, "seed %d, from %u,%u", (int)seed, from->x, from->y);
            for (size_t i = 0; i < found.count; i++)
                cr_assert(reaches_directly(&map, found.at[i], *from));
        }
        free(found.at);
        subgoal_map_free(&map);
        maze_free(&maze);
    }
}
