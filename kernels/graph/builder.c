/* The row-banded builder of corner and junction graphs.
 *
 * Each thread counts the nodes of its band, a prefix sum gives each band its first id, and each
 * thread then sweeps its band once from the top left, visiting only the pixels that are not in
 * the middle of a straight corridor. No corridor is walked. The sweep carries one loose end for
 * each column and row, which knows the far end of its corridor, and splices loose ends at bends.
 *
 * A loose end only ever moves right or down, so x + y measures its progress. Its length is stored
 * less that sum, and needs no update while it moves.
 */
#include "kernels/graph/builder.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/graph/route.h"
#include "kernels/graph/tiles.h"
#include "kernels/graph/view.h"

/* One end of a corridor, seen from the other. Places below FIRST_LOOSE are ports, and the rest
 * are loose ends. Lengths are modulo 2^32. */
typedef struct {
    uint32_t place, length;
} End;

#define FIRST_LOOSE (UINT32_C(4) * MOST_PORT_NODES)

typedef struct {
    Graph *graph;
    WordList forced; /* the queries' ends in tile order, then a sentinel */
    size_t bands, stripes;
    uint64_t *first_id; /* of each band, then the total */
    End *loose;         /* for each band: its columns, its top edge, its rows, and a spare */
    size_t loose_per_band;
    bool overflowed; /* some arc does not fit the view */
} Builder;

/* A finished corridor, from port to port. */
typedef struct {
    uint32_t a, b, length;
} Link;

/* One thread's sweep, kept in registers. */
typedef struct {
    void *arcs, *positions;
    End *loose;
    uint32_t columns, rows, spare; /* places */
    unsigned x_bits;
    uint32_t next_id, excess;
    Link *links, *next_link; /* waiting to be stored */
} Sweep;

enum { LINKS_AT_ONCE = 512, LINKS_PER_TILE = 2 * TILE_SIDE * TILE_SIDE + 1 };

static uint32_t band_top(const Builder *builder, size_t band) {
    return lesser_of(part_start(builder->stripes, builder->bands, band) * STRIPE_ROWS,
                     builder->graph->grid.height);
}

static void count_band(void *context, size_t band) {
    Builder *builder = context;
    const Grid grid = builder->graph->grid;
    const GraphLevel level = builder->graph->level;
    const uint64_t *end = grid_row(&grid, band_top(builder, band + 1));
    uint64_t count = 0;
    for (const uint64_t *word = grid_row(&grid, band_top(builder, band)); word < end; word++)
        count += __builtin_popcountll(node_pixels(row_neighbourhood(word, grid.stride), level));
    builder->first_id[band + 1] += count;
}

static int compare_points(const void *a, const void *b) {
    uint64_t left = tile_order(*(const Point *)a), right = tile_order(*(const Point *)b);
    return (left > right) - (left < right);
}

/* Lists and counts the queries' ends that would not be nodes otherwise. */
static void force_ends(Builder *builder, GraphRequest request) {
    const Grid *grid = &builder->graph->grid;
    Points ends = {0};
    LIST_RESERVE(ends, 2 * request.query_count);
    for (size_t i = 0; i < request.query_count; i++) {
        LIST_APPEND(ends, request.queries[i].start);
        LIST_APPEND(ends, request.queries[i].goal);
    }
    qsort(ends.at, ends.count, sizeof(Point), compare_points);
    for (size_t i = 0, band = 0; i < ends.count; i++) {
        Point point = ends.at[i];
        uint64_t nodes = node_pixels(
            row_neighbourhood(grid_row(grid, point.y) + point.x / 64, grid->stride), request.level);
        if (nodes >> point.x % 64 & 1 || (i > 0 && point_equals(point, ends.at[i - 1])))
            continue;
        while (point.y >= band_top(builder, band + 1))
            band++;
        builder->first_id[band + 1]++;
        LIST_APPEND(builder->forced, tile_order(point));
    }
    LIST_APPEND(builder->forced, UINT64_MAX);
    free(ends.at);
}

ALWAYS_INLINE void store_word(ViewKind view, void *array, size_t index, uint64_t word) {
    if (view == VIEW_WIDE)
        ((uint64_t *)array)[index] = word;
    else
        ((uint32_t *)array)[index] = word;
}

ALWAYS_INLINE uint64_t arc_of(ViewKind view, int64_t port_offset, uint32_t length) {
    return ((uint64_t)port_offset << (view == VIEW_WIDE ? WIDE_COST_BITS : PACKED_COST_BITS)) +
           length;
}

/* Has a bit above a packed cost's if the arc will not pack. */
ALWAYS_INLINE uint32_t excess_of(uint32_t port_distance, uint32_t length) {
    return (port_distance + 4) >> (31 - 2 * PACKED_COST_BITS) | length;
}

ALWAYS_INLINE void store_waiting_links(ViewKind view, Sweep *sweep) {
    for (const Link *next = sweep->links; next < sweep->next_link; next++) {
        const Link link = *next;
        store_word(view, sweep->arcs, link.a,
                   arc_of(view, (int64_t)link.b - (link.a & ~3U), link.length));
        store_word(view, sweep->arcs, link.b,
                   arc_of(view, (int64_t)link.a - (link.b & ~3U), link.length));
        sweep->excess |=
            view == VIEW_PACKED ? excess_of(gap_between(link.a, link.b), link.length) : 0;
    }
    sweep->next_link = sweep->links;
}

/* If `place` is a loose end, tells it what is at its far end. Otherwise the spare is told. */
ALWAYS_INLINE void tell_loose(Sweep *sweep, uint32_t place, End far) {
    sweep->loose[(uint32_t)pick_if(place >= FIRST_LOOSE, place, sweep->spare) - FIRST_LOOSE] = far;
}

/* Which corridors end in two ports is unpredictable, so each is written down and only those kept.
 */
ALWAYS_INLINE void offer_link(Sweep *sweep, Link link) {
    *sweep->next_link = link;
    sweep->next_link += (link.a > link.b ? link.a : link.b) < FIRST_LOOSE;
}

/* Joins two pieces of corridor, given their far ends. */
ALWAYS_INLINE void splice(Sweep *sweep, End a, End b) {
    uint32_t length = a.length + b.length;
    tell_loose(sweep, a.place, (End){b.place, length});
    tell_loose(sweep, b.place, (End){a.place, length});
    offer_link(sweep, (Link){a.place, b.place, length});
}

ALWAYS_INLINE End take_loose(const End *loose, uint32_t progress) {
    return (End){loose->place, loose->length + progress};
}

ALWAYS_INLINE End *loose_at(const Sweep *sweep, uint32_t place) {
    return &sweep->loose[place - FIRST_LOOSE];
}

/* Ties a loose end, if `open`, to the port at `heading` of the newest node. */
ALWAYS_INLINE void tie_off(ViewKind view, GraphLevel level, Sweep *sweep, bool open, End far,
                           Heading heading) {
    const uint32_t first_port = 4 * sweep->next_id, port = first_port + heading;
    /* With no bends, the far end is the last node in this column or row. If the way is closed
     * here it is closed there, so both ports can be written either way. */
    if (level == LEVEL_CORNER && !UNLIKELY(far.place >= FIRST_LOOSE)) {
        const int64_t back = (int64_t)first_port - far.place, mask = -(int64_t)open;
        store_word(view, sweep->arcs, (size_t)first_port + heading,
                   arc_of(view, -back, far.length) & mask);
        store_word(view, sweep->arcs, far.place,
                   arc_of(view, back + heading + (heading ^ 1), far.length) & mask);
        sweep->excess |= view == VIEW_PACKED ? excess_of(back, far.length) & mask : 0;
        return;
    }
    far.place = pick_if(open, far.place, sweep->spare);
    tell_loose(sweep, far.place, (End){port, far.length});
    if (level != LEVEL_CORNER)
        offer_link(sweep, (Link){port, far.place, far.length});
}

ALWAYS_INLINE void sweep_tile(ViewKind view, GraphLevel level, Sweep *sweep, Point corner,
                              Neighbourhood tile, uint64_t forced) {
    const size_t node_size = 4 * (view == VIEW_WIDE ? sizeof(uint64_t) : sizeof(uint32_t));
    const uint32_t first_column = sweep->columns + corner.x,
                   first_row = sweep->rows + corner.y % STRIPE_ROWS;
    End *const columns = loose_at(sweep, first_column), *const rows = loose_at(sweep, first_row);
    const uint64_t nodes = node_pixels(tile, level) | forced,
                   origin = (uint64_t)corner.y << sweep->x_bits | corner.x;
    for (uint64_t rest = level == LEVEL_CORNER ? nodes : nodes | bend_pixels(tile); rest;
         rest &= rest - 1) {
        const size_t bit = __builtin_ctzll(rest), x = bit % TILE_SIDE, y = bit / TILE_SIDE;
        const uint32_t progress = corner.x + corner.y + x + y;
        const bool up = tile.up >> bit & 1, left = tile.left >> bit & 1;
        if (level == LEVEL_CORNER || nodes >> bit & 1) {
            store_word(view, sweep->positions, sweep->next_id, origin + (y << sweep->x_bits) + x);
            memset((char *)sweep->arcs + node_size * sweep->next_id, 0, node_size);
            tie_off(view, level, sweep, up, take_loose(&columns[x], progress), HEADING_UP);
            tie_off(view, level, sweep, left, take_loose(&rows[y], progress), HEADING_LEFT);
            /* Where the way is closed, nothing will pick these up. */
            columns[x] = (End){4 * sweep->next_id + HEADING_DOWN, -progress};
            rows[y] = (End){4 * sweep->next_id++ + HEADING_RIGHT, -progress};
        } else {
            /* A bend has one vertical arm and one horizontal. Each ends here or starts here. */
            End above = take_loose(&columns[x], progress), beside = take_loose(&rows[y], progress);
            splice(sweep,
                   (End){pick_if(up, above.place, first_column + x),
                         pick_if(up, above.length, -progress)},
                   (End){pick_if(left, beside.place, first_row + y),
                         pick_if(left, beside.length, -progress)});
        }
    }
    if (level != LEVEL_CORNER && sweep->next_link - sweep->links >= LINKS_AT_ONCE)
        store_waiting_links(view, sweep);
}

static Sweep start_sweep(const Builder *builder, size_t band) {
    const Graph *graph = builder->graph;
    uint32_t columns = FIRST_LOOSE + band * builder->loose_per_band,
             rows = columns + 2 * graph->grid.width;
    Link *links = ALLOCATE(Link, greater_of(LINKS_AT_ONCE + LINKS_PER_TILE, graph->grid.width + 1));
    return (Sweep){.arcs = graph->arcs,
                   .positions = graph->positions,
                   .loose = builder->loose,
                   .columns = columns,
                   .rows = rows,
                   .spare = rows + STRIPE_ROWS,
                   .x_bits = graph->x_bits,
                   .next_id = builder->first_id[band],
                   .links = links,
                   .next_link = links};
}

static void finish_sweep(Builder *builder, Sweep sweep) {
    store_waiting_links(builder->graph->view, &sweep);
    free(sweep.links);
    if (sweep.excess >> PACKED_COST_BITS)
        __atomic_store_n(&builder->overflowed, true, __ATOMIC_RELAXED);
}

ALWAYS_INLINE void sweep_band_as(ViewKind view, GraphLevel level, Builder *builder, size_t band) {
    const Grid grid = builder->graph->grid;
    Sweep sweep = start_sweep(builder, band);
    for (uint32_t row = sweep.rows; row < sweep.spare; row++)
        sweep.loose[row - FIRST_LOOSE].place = sweep.spare;
    /* A corridor from the band above starts as a piece from the top edge to its column. */
    for (uint32_t column = sweep.columns; column < sweep.columns + grid.width; column++)
        splice(&sweep, (End){column, 0}, (End){column + grid.width, 0});

    const size_t across = divide_up(grid.width, TILE_SIDE), pitch = across + 2;
    uint64_t *tiles = ALLOCATE_ZEROED(uint64_t, (STRIPE_TILES + 2) * pitch);
    const uint64_t *forced = builder->forced.at;
    while (*forced < tile_order((Point){0, band_top(builder, band)}))
        forced++;
    for (uint32_t top = band_top(builder, band); top < band_top(builder, band + 1);
         top += STRIPE_ROWS) {
        for (int64_t i = 0; i < STRIPE_TILES + 2; i++)
            cut_tiles(&grid, top + (i - 1) * TILE_SIDE, tiles + i * pitch + 1);
        for (size_t i = 0; i < across * STRIPE_TILES; i++) {
            size_t x = i / STRIPE_TILES, y = i % STRIPE_TILES;
            Point corner = {x * TILE_SIDE, top + y * TILE_SIDE};
            uint64_t forced_bits = 0;
            for (; UNLIKELY(*forced < tile_order(corner) + 64); forced++)
                forced_bits |= UINT64_C(1) << *forced % 64;
            sweep_tile(view, level, &sweep, corner,
                       tile_neighbourhood(tiles + (y + 1) * pitch + x + 1, pitch), forced_bits);
        }
    }
    free(tiles);
    finish_sweep(builder, sweep);
}

static void sweep_band(void *context, size_t band) {
    Builder *builder = context;
    if (builder->graph->view == VIEW_WIDE && builder->graph->level == LEVEL_CORNER)
        sweep_band_as(VIEW_WIDE, LEVEL_CORNER, builder, band);
    else if (builder->graph->view == VIEW_WIDE)
        sweep_band_as(VIEW_WIDE, LEVEL_JUNCTION, builder, band);
    else if (builder->graph->level == LEVEL_CORNER)
        sweep_band_as(VIEW_PACKED, LEVEL_CORNER, builder, band);
    else
        sweep_band_as(VIEW_PACKED, LEVEL_JUNCTION, builder, band);
}

/* Splices the corridors that cross from the band above into this one. */
static void join_to_band_above(Builder *builder, size_t band) {
    const Grid *grid = &builder->graph->grid;
    Sweep sweep = start_sweep(builder, band);
    uint32_t top = band_top(builder, band), columns_above = sweep.columns - builder->loose_per_band;
    for (uint32_t x = 0; x < grid->width; x++)
        if (grid_is_open(grid, (Point){x, top - 1}) && grid_is_open(grid, (Point){x, top}))
            splice(&sweep, *loose_at(&sweep, columns_above + x),
                   *loose_at(&sweep, sweep.columns + grid->width + x));
    finish_sweep(builder, sweep);
}

/* Walks each corridor to add up its weights. Only a node's own arcs are written. */
static void weigh_band(void *context, size_t band) {
    Builder *builder = context;
    const Graph graph = *builder->graph;
    for (uint64_t node = builder->first_id[band]; node < builder->first_id[band + 1]; node++)
        for (unsigned exits = view_exits(VIEW_WIDE, &graph, FORWARD, node); exits;
             exits &= exits - 1) {
            unsigned heading = __builtin_ctz(exits);
            uint64_t cost = corridor_cost(&graph, node, heading),
                     *arc = (uint64_t *)graph.arcs + 4 * node + heading;
            *arc = *arc >> WIDE_COST_BITS << WIDE_COST_BITS | (uint32_t)cost;
            if (cost > UINT32_MAX)
                __atomic_store_n(&builder->overflowed, true, __ATOMIC_RELAXED);
        }
}

static bool fill_graph(Builder *builder, ViewKind view, int threads) {
    Graph *graph = builder->graph;
    size_t size = view == VIEW_WIDE ? sizeof(uint64_t) : sizeof(uint32_t);
    graph_free(graph);
    if (!usage_require(5.0 * (double)(size * graph->node_count), "the graph"))
        return false;
    graph->view = view;
    graph->arcs = memory_resize(NULL, 4 * graph->node_count, size);
    graph->positions = memory_resize(NULL, graph->node_count, size);
    builder->overflowed = false;
    parallel_parts(threads, builder->bands, sweep_band, builder);
    for (size_t band = 1; band < builder->bands; band++)
        join_to_band_above(builder, band);
    /* The sweep's 32-bit lengths can wrap only in a maze of more pixels than that. */
    if (view == VIEW_WIDE && (graph->weights.most > 1 || grid_area(&graph->grid) > UINT32_MAX))
        parallel_parts(threads, builder->bands, weigh_band, builder);
    return true;
}

static unsigned bits_for(uint64_t largest) {
    return 64 - __builtin_clzll(largest | 1);
}

static bool fill_narrowest(Builder *builder, int threads) {
    Graph *graph = builder->graph;
    if (graph->node_count > MOST_PORT_NODES)
        return FAIL("the %s graph would have %" PRIu64
                    " nodes, and the limit is %d; use another --graph",
                    graph_level_names[graph->level], graph->node_count, MOST_PORT_NODES);
    graph->x_bits = bits_for(graph->grid.width - 1);
    bool may_pack =
        graph->weights.most <= 1 && graph->x_bits + bits_for(graph->grid.height - 1) <= 32;
    if (may_pack && !fill_graph(builder, VIEW_PACKED, threads))
        return false;
    if ((!may_pack || builder->overflowed) && !fill_graph(builder, VIEW_WIDE, threads))
        return false;
    return !builder->overflowed ||
           FAIL("a corridor costs more than the %u that an arc holds; use --graph grid",
                UINT32_MAX);
}

bool build_corridor_graph(Graph *graph, GraphRequest request) {
    Builder builder = {.graph = graph, .stripes = divide_up(graph->grid.height, STRIPE_ROWS)};
    /* The padding keeps two bands' rows off one cache line. */
    builder.loose_per_band = 2 * (size_t)graph->grid.width + STRIPE_ROWS + 32;
    builder.bands = lesser_of(lesser_of(request.threads, builder.stripes),
                              (UINT32_MAX - FIRST_LOOSE) / builder.loose_per_band);
    builder.first_id = ALLOCATE_ZEROED(uint64_t, builder.bands + 1);
    builder.loose = ALLOCATE_ZEROED(End, builder.bands * builder.loose_per_band);
    force_ends(&builder, request);
    parallel_parts(request.threads, builder.bands, count_band, &builder);
    for (size_t band = 0; band < builder.bands; band++)
        builder.first_id[band + 1] += builder.first_id[band];
    graph->node_count = graph->id_count = builder.first_id[builder.bands];
    bool built = fill_narrowest(&builder, request.threads);
    free(builder.forced.at);
    free(builder.first_id);
    free(builder.loose);
    return built;
}
