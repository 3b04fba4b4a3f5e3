/* A maze at one level of compression, laid out for searching. Valid C23 and C++23. */
#pragma once

#include "maze/maze.h"

typedef uint64_t NodeId;
#define NO_NODE UINT64_MAX

typedef enum { LEVEL_GRID, LEVEL_CORNER, LEVEL_JUNCTION, LEVEL_COUNT } GraphLevel;

extern const char *const graph_level_names[LEVEL_COUNT + 1]; /* ends with NULL */
extern const char *const graph_level_summaries[LEVEL_COUNT];

/* How the graph is stored; see view.h. */
typedef enum {
    VIEW_BITMAP, /* the maze's own bits */
    VIEW_MOVES,  /* a byte of legal moves for each pixel: diagonals, or water */
    VIEW_PACKED, /* four 32-bit arcs a node */
    VIEW_WIDE,   /* four 64-bit arcs a node: weights, long corridors, or sides past 65536 */
    VIEW_NETWORK
} ViewKind;

/* A node has four ports, one for each heading; port p belongs to node p / 4. An arc is the cost
 * of the corridor that leaves by a port, under the port where it arrives, counted from the first
 * port of its own node. So 0 is a loop of no cost, which stands for a missing arc. */
enum { PACKED_COST_BITS = 10, WIDE_COST_BITS = 32, MOST_PORT_NODES = 1000000000 };

/* Nodes are numbered stripe by stripe, and within a stripe by 8 x 8 tiles, column after column.
 * Nodes that are near in the maze then share cache lines. */
enum { TILE_SIDE = 8, STRIPE_TILES = 2, STRIPE_ROWS = STRIPE_TILES * TILE_SIDE };

typedef struct {
    GraphLevel level;
    ViewKind view;
    const Maze *maze; /* must outlive the graph */
    Grid grid;        /* the maze's, copied here to save the searches a pointer */
    StepWeights weights;
    uint64_t node_count;
    uint64_t id_count; /* ids are below this; pixels that are wall have ids too */
    uint64_t most_arcs_at_once;

    /* VIEW_PACKED and VIEW_WIDE. A position is y << x_bits | x, as wide as an arc. */
    void *arcs, *positions;
    unsigned x_bits;

    /* VIEW_MOVES and VIEW_NETWORK, forwards and backwards. */
    uint8_t *moves[2];
    Adjacency adjacency[2];
    uint64_t straight_cost, diagonal_cost;
    const Coordinate *coordinates;
    uint64_t total_cost;      /* of a network's arcs */
    double cost_per_distance; /* no arc costs less than this times its straight length */
} Graph;

typedef struct {
    GraphLevel level;
    int threads;
    bool forward_only; /* spares a network its reversed arcs */
    bool bitmap_only;  /* spares the grid its moves, for a search that reads no arcs */
} GraphRequest;

/* Whether the maze has a graph of this level. The check also gives the reason if it has none. */
bool graph_level_applies(const Maze *maze, GraphLevel level);
bool graph_check_level(const Maze *maze, GraphLevel level);

/* The junction graph, where the maze has one. */
GraphLevel graph_smallest_level(const Maze *maze);

/* A graph that is not built yet. It serves to ask what would apply to it. */
Graph graph_outline(const Maze *maze, GraphLevel level);

/* Fails when the graph would not fit its ids or the memory. */
bool graph_build(Graph *graph, const Maze *maze, GraphRequest request);
void graph_free(Graph *graph);

/* Of its own arrays, without the maze's. */
size_t graph_bytes(const Graph *graph);

/* The point must be a node. For any other, see terminal.h. */
NodeId graph_node_at(const Graph *graph, Point point);
bool graph_has_node(const Graph *graph, NodeId id);

/* About what share of the open pixels the junction graph would keep, from a sample of rows. */
double junction_share(const Grid *grid);

/* Whether every arc costs the same, so that the fewest arcs make a shortest path. */
bool graph_has_equal_costs(const Graph *graph);

/* The graph as compressed sparse rows, with the same ids, for other people's code. */
bool graph_to_network(const Graph *graph, bool with_coordinates, Network *network);
