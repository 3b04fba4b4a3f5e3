/* libmazebench: make or load a maze, build its graph, and search it many times. C or C++.
 *
 * The library is a guest in your process. It does not print, exit, pin threads, change the
 * environment or bring an allocator. Any thread may call it, also from inside an OpenMP region.
 * A maze and a graph never change once made, so threads may share them. A search is one thread's
 * at a time.
 *
 * A maze, graph, index, search or path that does not fit in memory is MAZEBENCH_NO_MEMORY. That is
 * judged just before each is made, from what the machine, the cgroup and the ulimits leave then.
 * A search's queue cannot be planned for: if it cannot grow, the process aborts.
 *
 * A function that makes something sets its last argument, to NULL on failure. You free it, and
 * freeing NULL does nothing. Options may be NULL, and each one that is zero is at its default.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum {
    MAZEBENCH_OK,
    MAZEBENCH_NO_PATH,
    MAZEBENCH_GAVE_UP, /* only from a kernel that may miss a path */
    MAZEBENCH_REFUSED, /* a bad argument, or a file that cannot be read or written */
    MAZEBENCH_NO_MEMORY
} MazebenchStatus;

/* Why this thread's last call was not MAZEBENCH_OK. The text is good until its next call. */
const char *mazebench_error(void);

/* A pixel, from 0 at the top left. In a graph's file, x is a node's id and y is 0. */
typedef struct {
    uint32_t x, y;
} MazebenchPoint;

typedef struct MazebenchMaze MazebenchMaze;

typedef enum {
    MAZEBENCH_OUTSIDE_AS_FOUND,
    MAZEBENCH_OUTSIDE_WALL,
    MAZEBENCH_OUTSIDE_OPEN
} MazebenchOutside;

typedef struct {
    int threads;              /* the default is all */
    uint32_t weights;         /* each step costs from 1 to this */
    bool diagonals;           /* eight moves, and a diagonal costs the square root of 2 */
    bool invert;              /* swaps walls and paths */
    MazebenchOutside outside; /* whether a path may go round a drawn maze */
    const char *walls;        /* the characters that are wall in a text */
} MazebenchMazeOptions;

/* From a spec, such as "wilson:size=2001,braid=0.5,seed=7". */
MazebenchStatus mazebench_maze_generate(const char *spec, const MazebenchMazeOptions *options,
                                        MazebenchMaze **maze);

/* From any file that the command reads. */
MazebenchStatus mazebench_maze_load(const char *path, const MazebenchMazeOptions *options,
                                    MazebenchMaze **maze);

/* From a byte for each pixel, row after row, which is 0 where it is open. The bytes are copied. */
MazebenchStatus mazebench_maze_wrap(const uint8_t *walls, uint32_t width, uint32_t height,
                                    const MazebenchMazeOptions *options, MazebenchMaze **maze);

/* A graph's file is as wide as its count of nodes, and has no height. */
void mazebench_maze_size(const MazebenchMaze *maze, uint32_t *width, uint32_t *height);

/* Whether a search may start or end there. */
bool mazebench_maze_is_open(const MazebenchMaze *maze, MazebenchPoint point);

/* Its marks or its two openings. Refused if it does not show them. */
MazebenchStatus mazebench_maze_ends(const MazebenchMaze *maze, MazebenchPoint *start,
                                    MazebenchPoint *goal);

/* As .png, .pbm, .txt or .map, or its graph as .gr. The file appears whole or not at all. */
MazebenchStatus mazebench_maze_save(const MazebenchMaze *maze, const char *path);

/* After every graph of it. */
void mazebench_maze_free(MazebenchMaze *maze);

typedef struct MazebenchGraph MazebenchGraph;

/* The names are those of `mazebench list`, without the peers. The defaults are the quickest way to
 * a shortest path. */
typedef struct {
    int threads; /* for building, and for each query of a parallel kernel */
    const char *level, *kernel, *queue;
} MazebenchGraphOptions;

/* With any index that its kernel needs. */
MazebenchStatus mazebench_graph_build(const MazebenchMaze *maze,
                                      const MazebenchGraphOptions *options, MazebenchGraph **graph);

/* After every search of it. */
void mazebench_graph_free(MazebenchGraph *graph);

typedef struct MazebenchSearch MazebenchSearch;

/* Make one for each thread, and use it for all its queries. */
MazebenchStatus mazebench_search_create(const MazebenchGraph *graph, MazebenchSearch **search);

/* Sets the length if it returns MAZEBENCH_OK. */
MazebenchStatus mazebench_search_run(MazebenchSearch *search, MazebenchPoint start,
                                     MazebenchPoint goal, double *length);

/* Every point of the last path found, in order. They are the search's, until its next run. */
MazebenchStatus mazebench_search_path(MazebenchSearch *search, const MazebenchPoint **points,
                                      size_t *count);

void mazebench_search_free(MazebenchSearch *search);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
