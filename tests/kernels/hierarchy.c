#include "kernels/search/built_in.h"
#include "kernels/search/prepared/unpacking.h"
#include "kernels/search/searcher.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"
#include "tests/support.h"

static Point random_end(const Maze *maze, uint64_t *random) {
    return maze_is_network(maze) ? (Point){random_below(random, maze->network.node_count), 0}
                                 : random_open_point(&maze->grid, random);
}

/* Returns a copy of the index, of which only the counts may be read. Frees the maze. */
static HierarchyIndex check_queries(Maze maze, GraphLevel level, Hierarchy *counts) {
    Graph graph;
    Searcher searcher;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){level, .threads = 2}));
    REQUIRE(searcher_open(&searcher, (SearchSetup){&hierarchy_kernel, &graph, .threads = 2}));
    searcher_create(&searcher);
    for (uint64_t random = 1, i = 0; i < 80; i++) {
        const Point start = random_end(&maze, &random);
        const Query query = {start, random_end(&maze, &random)};
        Route route;
        searcher_query(&searcher, query);
        REQUIRE(verify_path(&graph, query, &searcher.answer, 1, &route));
        REQUIRE(kernel_check_promise(&searcher.setup, &searcher.answer,
                                     reference_length(&maze, query)));
        free(route.headings);
    }
    const HierarchyIndex index = *(const HierarchyIndex *)searcher.setup.index;
    *counts = *index.hierarchy;
    searcher_close(&searcher);
    graph_free(&graph);
    maze_free(&maze);
    return index;
}

Test(hierarchy, crosses_its_summit_and_copies_its_expansions) {
    for (int i = 0; i < 4; i++) {
        const Maze maze = {.grid = generated("kruskal:size=201,braid=1", 1),
                           .weights = {i % 2 ? 1000000 : 1, 1}};
        Hierarchy counts;
        const HierarchyIndex index =
            check_queries(maze, i < 2 ? LEVEL_JUNCTION : LEVEL_GRID, &counts);
        cr_assert(counts.summit.size > 0 && index.expansions.nodes.count > 0);
    }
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
        Hierarchy counts;
        check_queries(random_network(3000, 12000, 12, (uint32_t[]){2, 5, UINT32_MAX}[i]),
                      LEVEL_GRID, &counts);
        cr_assert(!counts.is_symmetric && counts.summit.size > 0);
    }
}

Test(hierarchy, searches_a_core_that_is_too_tangled_to_contract) {
    Hierarchy counts;
    check_queries(random_network(300, 40000, 300, 1000), LEVEL_GRID, &counts);
    cr_assert_eq(counts.summit.size, 0);
}

Test(hierarchy, is_the_same_on_any_number_of_threads) {
    Maze maze = {.grid = generated("wilson:size=801,braid=0.3", 1), .weights.most = 1};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){LEVEL_JUNCTION, .threads = 1}));
    Hierarchy *one = hierarchy_build(&graph, 1), *many = hierarchy_build(&graph, 4);
    cr_assert_eq(one->links.count, many->links.count);
    cr_assert_arr_eq(one->node_at, many->node_at, graph.node_count * sizeof(uint32_t));
    cr_assert_arr_eq(one->links.at, many->links.at, one->links.count * sizeof(Link));
    hierarchy_free(one);
    hierarchy_free(many);
    graph_free(&graph);
    maze_free(&maze);
}
