/* Generates a maze, and asks one graph of it for several paths. To build it:
 *
 *     cc example_library.c $(pkg-config --cflags --libs mazebench)
 */
#include <mazebench/mazebench.h>
#include <stdio.h>
#include <stdlib.h>

static void require(MazebenchStatus status) {
    if (status == MAZEBENCH_OK)
        return;
    fprintf(stderr, "%s\n", mazebench_error());
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    MazebenchMaze *maze;
    MazebenchGraph *graph;
    MazebenchSearch *search;
    MazebenchPoint start, goal;
    require(
        mazebench_maze_generate(argc > 1 ? argv[1] : "wilson:size=1001,braid=0.2", NULL, &maze));
    require(mazebench_maze_ends(maze, &start, &goal));
    require(mazebench_graph_build(maze, NULL, &graph));
    require(mazebench_search_create(graph, &search));

    /* Each query sets out from the middle of the path before. */
    for (int query = 0; query < 3; query++) {
        double length;
        const MazebenchPoint *points;
        size_t count;
        require(mazebench_search_run(search, start, goal, &length));
        require(mazebench_search_path(search, &points, &count));
        printf("%u,%u to %u,%u: length %.0f, %zu points\n", start.x, start.y, goal.x, goal.y,
               length, count);
        start = points[count / 2];
    }

    mazebench_search_free(search);
    mazebench_graph_free(graph);
    mazebench_maze_free(maze);
    return EXIT_SUCCESS;
}
