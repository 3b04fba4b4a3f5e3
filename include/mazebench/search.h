/* The contract between mazebench and a search, a peer's or your own.
 *
 * A search is one file. It includes this header, and defines `struct Search` and these functions:
 *
 *   static Search *search_create(const SearchGraph *graph);   the graph outlives the search
 *   static void search_run(Search *search, const SearchEnd *start, const SearchEnd *goal,
 *                          SearchAnswer *answer);
 *   static void search_destroy(Search *search);
 *
 * A sample times one create and all the queries, so each query must clear what the last one left.
 * Calls come one at a time, and one Search exists at a time on each graph.
 *
 * Define any of these macros anywhere in the file, as 1 unless a value is given:
 *
 * SEARCH_EXACT         It always gives a shortest path, and is held to that.
 * SEARCH_BITMAP_ONLY   It reads the bitmap and no arcs. It gets the grid graph of a maze with no
 *                      weights and no water.
 * SEARCH_MOVES         4 or 8, if it knows only that many.
 * SEARCH_BACKWARD      It reads the arcs into a node too.
 * SEARCH_NO_POSITIONS  It reads none, so they are left out of its memory.
 * SEARCH_PARALLEL      Its queries use graph->threads. So for SEARCH_PREPARES_IN_PARALLEL.
 *
 * SEARCH_CONVERTS  It wants the graph in a form of its own. This is outside the clock, so it must
 *     be a mere copy. The rows are freed afterwards. Define `struct SearchForm` and
 *       static SearchForm *search_convert(const SearchGraph *graph);
 *       static void search_release_form(SearchForm *form);
 *
 * SEARCH_PREPARES  It builds an index, which is timed as a benchmark of its own and adds to the
 *     graph's memory. Several may exist at once. Define `struct SearchIndex` and
 *       static SearchIndex *search_prepare(const SearchGraph *graph);
 *       static void search_release_index(SearchIndex *index);
 *
 * SEARCH_OBJECTS  Some graphs do not suit it. After any converting, this gives the reason or NULL:
 *       static const char *search_objection(const SearchGraph *graph);
 *
 * SEARCH_BYTES_PER_NODE is about what search_create takes, so that a maze too large is refused.
 * SEARCH_SUMMARY and SEARCH_PAPER are strings. Memory is counted as it is for a queue; see queue.h.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct Search Search;
typedef struct SearchForm SearchForm;
typedef struct SearchIndex SearchIndex;

typedef struct {
    int32_t x, y;
} SearchPoint;

typedef struct {
    uint32_t head, cost;
} SearchArc;

/* Compressed sparse rows: node v's arcs run from arcs[first[v]] up to arcs[first[v + 1]]. There
 * may be parallel arcs and loops, and in a graph file arcs of no cost. */
typedef struct {
    const uint32_t *first;
    const SearchArc *arcs;
} SearchRows;

typedef struct {
    uint32_t node_count, arc_count; /* on the grid graph, walls are nodes with no arcs */
    SearchRows out, in;             /* `in` needs SEARCH_BACKWARD */
    const SearchPoint *positions;
    bool is_two_way; /* every arc has a twin, of the same cost, the other way */

    /* The bitmap, which a graph file lacks. Read it with search_is_open(). */
    const uint64_t *bits;
    uint32_t width, height, pitch;
    bool is_grid;       /* the nodes are its pixels; see search_node_at() */
    bool has_diagonals; /* which may not cut a corner */

    uint32_t straight_cost, diagonal_cost; /* the least that a step costs in a maze */
    double cost_per_distance;              /* the same for a DIMACS graph's straight line */

    int threads;
    SearchForm *form;
    SearchIndex *index;
} SearchGraph;

typedef struct {
    uint32_t node, cost;
} SearchAnchor;

/* A start or a goal. One that is a node is its own anchor, at no cost. One in the middle of a
 * corridor has that corridor's nodes as anchors, the nearer first, each with the cost of the way
 * there. mazebench itself sees to a path that never leaves the corridor. */
typedef struct {
    SearchPoint position;
    uint32_t anchor_count;   /* 1 or 2 */
    SearchAnchor anchors[2]; /* a single one is there twice */
} SearchEnd;

#define SEARCH_NO_PATH UINT64_MAX

typedef enum { SEARCH_OPENS, SEARCH_SETTLES, SEARCH_STARTS_QUEUE } SearchStep;

/* The path is nodes, from an anchor of the start to an anchor of the goal. On the grid graph it may
 * be waypoints instead, which straight or diagonal runs join. */
typedef struct SearchAnswer {
    uint64_t length; /* with the costs of both anchors; it comes as SEARCH_NO_PATH */
    uint64_t settled;
    bool gave_up; /* it found no path, and does not claim that there is none */

    /* For the functions below. */
    uint64_t *nodes;
    size_t count, capacity;
    void (*grow)(struct SearchAnswer *answer);
    void (*watch)(struct SearchAnswer *answer, SearchStep step, bool is_backward, uint32_t node,
                  uint64_t key, uint64_t cost); /* NULL when timed */
} SearchAnswer;

static inline void search_append(SearchAnswer *answer, uint32_t node) {
    if (__builtin_expect(answer->count == answer->capacity, 0))
        answer->grow(answer);
    answer->nodes[answer->count++] = node;
}

static inline void search_reverse(SearchAnswer *answer) {
    for (size_t front = 0, back = answer->count; front + 1 < back; front++) {
        const uint64_t node = answer->nodes[front];
        answer->nodes[front] = answer->nodes[--back];
        answer->nodes[back] = node;
    }
}

/* Optional, for `solve --explored` and `--steps`. `cost` is from the side's own end. */
static inline void search_report(SearchAnswer *answer, SearchStep step, bool is_backward,
                                 uint32_t node, uint64_t key, uint64_t cost) {
    answer->settled += step == SEARCH_SETTLES;
    if (__builtin_expect(answer->watch != NULL, 0))
        answer->watch(answer, step, is_backward, node, key, cost);
}

/* Optional. What the query allocates from here on is shown as its queue, and not as its state. */
static inline void search_start_queue(SearchAnswer *answer) {
    search_report(answer, SEARCH_STARTS_QUEUE, false, 0, 0, 0);
}

/* A pixel's node in the grid graph, which is also the number of its bit. */
static inline uint64_t search_node_at(const SearchGraph *graph, int32_t x, int32_t y) {
    return (uint64_t)(y + 2) * graph->pitch + (uint64_t)(int64_t)x;
}

/* A pixel just outside the maze may be asked for too, and is wall. */
static inline bool search_is_open(const SearchGraph *graph, int32_t x, int32_t y) {
    const uint64_t bit = search_node_at(graph, x, y);
    return graph->bits[bit / 64] >> bit % 64 & 1;
}

static inline uint64_t search_octile_cost(int64_t dx, int64_t dy, uint64_t straight,
                                          uint64_t diagonal) {
    return diagonal * (uint64_t)(dx < dy ? dx : dy) + straight * (uint64_t)llabs(dx - dy);
}

static inline uint64_t search_line_cost(int64_t dx, int64_t dy, double cost_per_distance) {
    const double x = (double)dx, y = (double)dy;
    return (uint64_t)(int64_t)(cost_per_distance * __builtin_sqrt(x * x + y * y));
}

/* The consistent lower bound that our own A* uses. */
static inline uint64_t search_estimate(const SearchGraph *graph, SearchPoint from, SearchPoint to) {
    const int64_t dx = llabs((int64_t)from.x - to.x), dy = llabs((int64_t)from.y - to.y);
    if (!graph->bits)
        return search_line_cost(dx, dy, graph->cost_per_distance);
    if (!graph->has_diagonals)
        return (uint64_t)(dx + dy);
    return search_octile_cost(dx, dy, graph->straight_cost, graph->diagonal_cost);
}
