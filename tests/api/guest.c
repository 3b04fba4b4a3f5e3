/* Uses the installed library as an awkward host would. The first argument names the test. */
#include <locale.h>
#include <mazebench/mazebench.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "line %d: %s\n", __LINE__, mazebench_error()), exit(1)))

/* The library has functions of these names too, which must not clash with ours. */
int grid_free, format_text, memory_resize, queue_reallocate, queue_of_binary;

enum { CALLERS = 4, QUERIES = 40 };

static MazebenchMaze *shared_maze;
static MazebenchGraph *shared_graph;

static double sum_of_lengths(const MazebenchGraph *graph, uint32_t seed) {
    MazebenchSearch *search;
    EXPECT(mazebench_search_create(graph, &search) == MAZEBENCH_OK);
    double sum = 0, length;
    for (uint32_t i = 0; i < QUERIES; i++) {
        const MazebenchPoint start = {1 + 2 * seed, 1 + 2 * i}, goal = {299 - 4 * i, 299};
        EXPECT(mazebench_search_run(search, start, goal, &length) == MAZEBENCH_OK);
        sum += length;
    }
    mazebench_search_free(search);
    return sum;
}

/* Of its own maze, which it also saves, and of the shared one. */
static double work(uint32_t caller) {
    char spec[64], path[32];
    snprintf(spec, sizeof spec, "kruskal:size=1501,braid=0.5,seed=%u", caller);
    snprintf(path, sizeof path, "%u.png", caller);
    MazebenchMaze *maze;
    MazebenchGraph *graph;
    EXPECT(mazebench_maze_generate(spec, &(MazebenchMazeOptions){.threads = 2}, &maze) ==
           MAZEBENCH_OK);
    EXPECT(mazebench_maze_save(maze, path) == MAZEBENCH_OK);
    mazebench_maze_free(maze);
    EXPECT(mazebench_maze_load(path, nullptr, &maze) == MAZEBENCH_OK);
    EXPECT(mazebench_graph_build(maze, &(MazebenchGraphOptions){2, .kernel = "bidirectional"},
                                 &graph) == MAZEBENCH_OK);
    const double sum = sum_of_lengths(graph, 0) + sum_of_lengths(shared_graph, caller);
    mazebench_graph_free(graph);
    mazebench_maze_free(maze);
    return sum;
}

static double alone[CALLERS];

static void *work_on_thread(void *expected) {
    EXPECT(work((double *)expected - alone) == *(double *)expected);
    return nullptr;
}

static void test_threads() {
    cpu_set_t before, after;
    sched_getaffinity(0, sizeof before, &before);
    EXPECT(mazebench_maze_generate("eller:size=301,braid=0.2", nullptr, &shared_maze) ==
           MAZEBENCH_OK);
    EXPECT(mazebench_graph_build(shared_maze, nullptr, &shared_graph) == MAZEBENCH_OK);
    pthread_t threads[CALLERS];
    for (uint32_t caller = 0; caller < CALLERS; caller++)
        alone[caller] = work(caller);
    for (int caller = 0; caller < CALLERS; caller++)
        pthread_create(&threads[caller], nullptr, work_on_thread, &alone[caller]);
    for (int caller = 0; caller < CALLERS; caller++)
        pthread_join(threads[caller], nullptr);
#pragma omp parallel num_threads(CALLERS)
    work_on_thread(&alone[omp_get_thread_num()]);
    sched_getaffinity(0, sizeof after, &after);
    EXPECT(CPU_EQUAL(&before, &after));
}

/* Prints how many calls succeeded before one was refused for lack of memory. */
static void test_memory(const char *spec, const char *kernel, rlim_t megabytes) {
    setrlimit(RLIMIT_AS, &(struct rlimit){megabytes << 20, megabytes << 20});
    MazebenchMaze *maze = nullptr;
    MazebenchGraph *graph = nullptr;
    MazebenchSearch *search = nullptr;
    MazebenchPoint start = {}, goal = {};
    const MazebenchPoint *points;
    MazebenchStatus status;
    int done = 0;
    (void)((status = mazebench_maze_generate(spec, nullptr, &maze)) ||
           (done++, status = mazebench_maze_ends(maze, &start, &goal)) ||
           (status =
                mazebench_graph_build(maze, &(MazebenchGraphOptions){.kernel = kernel}, &graph)) ||
           (done++, status = mazebench_search_create(graph, &search)) ||
           (done++, status = mazebench_search_run(search, start, goal, &(double){})) ||
           (done++, status = mazebench_search_path(search, &points, &(size_t){})) || done++);
    EXPECT(status == MAZEBENCH_OK || status == MAZEBENCH_NO_MEMORY);
    mazebench_search_free(search);
    mazebench_graph_free(graph);
    mazebench_maze_free(maze);
    printf("%d\n", done);
}

static void test_locale() {
    EXPECT(setlocale(LC_ALL, "") && *localeconv()->decimal_point == ',');
    MazebenchMaze *maze;
    EXPECT(mazebench_maze_generate("eller:size=21,braid=0.5", nullptr, &maze) == MAZEBENCH_OK);
    EXPECT(*localeconv()->decimal_point == ',');
    mazebench_maze_free(maze);
}

int main(int count, char **words) {
    if (count == 5)
        test_memory(words[2], words[3], strtoul(words[4], nullptr, 10));
    else if (strcmp(words[1], "locale") == 0)
        test_locale();
    else
        test_threads();
    return 0;
}
