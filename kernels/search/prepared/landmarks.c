/* A* with bounds from landmarks, which see the walls that Manhattan distance does not.
 *
 * A landmark gives its best bounds to the queries that lead straight towards it or away from it. So
 * they are spread round the rim of the maze.
 */
#include <math.h>

#include "core/host.h"
#include "core/parallel.h"
#include "core/random.h"
#include "core/usage.h"
#include "kernels/search/batched/one_sided.h"
#include "kernels/search/built_in.h"

enum { MOST_CANDIDATES = 1 << 14, MOST_ROOTS_TRIED = 8 };

/* Dijkstra's algorithm from one node to all the others. */
typedef struct {
    Frontier frontier;
    Terminal root;
} Flood;

static void flood_start(Flood *flood, const Graph *graph, Direction direction, NodeId root) {
    const SearchSetup setup = {&dijkstra_kernel, graph, dijkstra_kernel.default_queue,
                               .threads = 1};
    flood->root =
        (Terminal){.is_node = true, .anchor_count = 1, .anchors = {{.node = root}, {.node = root}}};
    frontier_create(&flood->frontier, &setup, direction, ORDER_COST);
    frontier_restart(&flood->frontier, &flood->root, nullptr);
}

/* Settles some more nodes, and returns how many. After the last, the flood is freed. */
static size_t flood_advance(Flood *flood) {
    frontier_advance(&flood->frontier, FRONTIER_ROUND);
    if (flood->frontier.settled_count == 0)
        frontier_destroy(&flood->frontier);
    return flood->frontier.settled_count;
}

/* An even sample of the nodes that a root reaches. */
static Visits sample_from(const Graph *graph, NodeId root) {
    const uint64_t stride = graph->node_count / MOST_CANDIDATES + 1;
    Visits sample = {};
    Flood flood;
    flood_start(&flood, graph, FORWARD, root);
    for (size_t next = 0, count; (count = flood_advance(&flood)) > 0; next -= count)
        for (; next < count; next += stride)
            LIST_APPEND(sample, frontier_settled_visit(&flood.frontier, next));
    return sample;
}

/* A map often has small islands beside its main part. */
static Visits sample_main_part(const Graph *graph) {
    const uint64_t all = graph->node_count / (graph->node_count / MOST_CANDIDATES + 1);
    Visits largest = {};
    for (uint64_t i = 0; i < MOST_ROOTS_TRIED && 2 * largest.count <= all; i++) {
        NodeId root = random_at(0, i) % graph->id_count;
        while (!graph_has_node(graph, root))
            root = (root + 1) % graph->id_count;
        const Visits sample = sample_from(graph, root);
        free(sample.count > largest.count ? largest.at : sample.at);
        largest = sample.count > largest.count ? sample : largest;
    }
    return largest;
}

typedef struct {
    double left, right, top, bottom;
} Bounds;

static NodePosition position_of(const Graph *graph, Visit visit) {
    return view_position(graph->view, graph, view_node(graph->view, visit.arrival));
}

static Bounds bounds_of(const Graph *graph, const Visits *sample) {
    Bounds bounds = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (size_t i = 0; i < sample->count; i++) {
        const NodePosition place = position_of(graph, sample->at[i]);
        bounds = (Bounds){fmin(bounds.left, (double)place.x), fmax(bounds.right, (double)place.x),
                          fmin(bounds.top, (double)place.y), fmax(bounds.bottom, (double)place.y)};
    }
    return bounds;
}

/* The node farthest from the middle in each sector, with a corner in the middle of one. Where there
 * are no positions, near ids are likely to be near nodes, so ranges of ids stand for sectors. */
static void choose_landmarks(const Graph *graph, const Visits *sample, size_t count,
                             NodeId *landmarks) {
    const Bounds box = bounds_of(graph, sample);
    const bool has_positions = box.right > box.left || box.bottom > box.top;
    double farthest[NARROW_COLUMNS] = {};
    for (size_t sector = 0; sector < count; sector++)
        landmarks[sector] =
            view_node(graph->view, sample->at[sample->count * sector / count].arrival);
    for (size_t i = 0; i < sample->count; i++) {
        const NodeId node = view_node(graph->view, sample->at[i].arrival);
        const NodePosition place = position_of(graph, sample->at[i]);
        const double x = ((double)place.x - box.left + 0.5) / (box.right - box.left + 1) - 0.5,
                     y = ((double)place.y - box.top + 0.5) / (box.bottom - box.top + 1) - 0.5,
                     turn = atan2(y, x) / (2 * M_PI) + 0.875,
                     remoteness = has_positions ? x * x + y * y : (double)sample->at[i].cost;
        const size_t sector =
            has_positions ? lround(turn * (double)count) % count : node * count / graph->id_count;
        if (remoteness > farthest[sector]) {
            farthest[sector] = remoteness;
            landmarks[sector] = node;
        }
    }
}

typedef struct {
    const Graph *graph;
    LandmarkTable *table;
    size_t first_threads_columns; /* it alone tells of progress */
    NodeId landmarks[NARROW_COLUMNS];
} Surveying;

static Direction direction_of(const LandmarkTable *table, size_t column) {
    return table->is_two_way || column % 2 == 0 ? FORWARD : BACKWARD;
}

static void clear_rows(void *context) {
    const Surveying *job = context;
    LandmarkRow unreached;
    for (size_t column = 0; column < landmark_columns(job->table); column++)
        landmark_write(job->table, &unreached, column, NO_PATH,
                       direction_of(job->table, column) == BACKWARD);
#pragma omp for schedule(static) nowait
    for (NodeId node = 0; node < job->graph->id_count; node++)
        job->table->rows[node] = unreached;
}

static void fill_column(void *context, size_t column) {
    const Surveying *job = context;
    const LandmarkTable table = *job->table;
    const Direction direction = direction_of(&table, column);
    if (column < job->first_threads_columns)
        host_note_preparing(job->first_threads_columns - column, "rounds of searches");
    Flood flood;
    flood_start(&flood, job->graph, direction,
                job->landmarks[table.is_two_way ? column : column / 2]);
    for (size_t count; (count = flood_advance(&flood)) > 0;)
        for (size_t i = 0; i < count; i++) {
            const Visit visit = frontier_settled_visit(&flood.frontier, i);
            landmark_write(&table, &table.rows[view_node(job->graph->view, visit.arrival)], column,
                           visit.cost, direction == BACKWARD);
        }
}

static void *prepare(const SearchSetup *setup) {
    const Graph *graph = setup->graph;
    const int threads = graph->node_count < MOST_CANDIDATES ? 1 : setup->threads;
    if (!usage_require((double)graph->id_count *
                           (sizeof(LandmarkRow) + 5.0 * fmin(threads, NARROW_COLUMNS)),
                       "the landmarks"))
        return nullptr;
    LandmarkTable *table = ALLOCATE(LandmarkTable, 1);
    *table = (LandmarkTable){memory_aligned((graph->id_count + 1) * sizeof(LandmarkRow)),
                             .is_two_way = maze_is_two_way(graph->maze)};
    if (graph->node_count == 0)
        return table;
    const Visits sample = sample_main_part(graph);
    table->is_wide = sample.at[sample.count - 1].cost > INT32_MAX / 2;
    Surveying job = {graph, table, .first_threads_columns = landmark_columns(table) / threads};
    choose_landmarks(graph, &sample, landmark_columns(table) / (table->is_two_way ? 1 : 2),
                     job.landmarks);
    free(sample.at);
    parallel_team(threads, clear_rows, &job);
    parallel_parts(threads, landmark_columns(table), fill_column, &job);
    return table;
}

static void release_index(void *table) {
    free(((LandmarkTable *)table)->rows);
    free(table);
}

static void *create(const SearchSetup *setup) {
    return one_sided_create(setup, nullptr, ORDER_LANDMARKS);
}

const Kernel landmarks_kernel = {
    .name = "landmarks",
    .summary = "A* that first finds every node's distance from a few landmarks, for tighter bounds",
    .paper = "Goldberg and Harrelson, Computing the shortest path: A* search meets graph theory, "
             "SODA (2005)",
    .default_queue = &queue_of_radix,
    .is_complete = true,
    .optimal = PROMISE_ALWAYS,
    .prepares_backward = true,
    .prepares_in_parallel = true,
    .bytes_per_node = 1,
    .prepare = prepare,
    .create = create,
    .run = one_sided_run,
    .destroy = one_sided_destroy,
    .release_index = release_index,
};
