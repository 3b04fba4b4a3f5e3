/* The row-banded builder of corner and junction graphs.
 *
 * Each thread counts the nodes of its band, a prefix sum gives each band its first id, and each
 * thread then sweeps its band. Last, the corridors that cross between bands are spliced.
 */
#include "kernels/graph/builder.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/graph/sweep.h"
#include "kernels/graph/weighing.h"

typedef struct {
    Graph *graph;
    size_t bands, stripes;
    uint64_t *first_id; /* of each band, then the total */
    End *loose;         /* for each band: its columns, its top edge, its rows, and a spare */
    size_t loose_per_band;
    bool overflowed; /* some arc does not fit the view */
} Builder;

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
    builder->first_id[band + 1] = count;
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
    if ((sweep.excess[0] | sweep.excess[2]) >> PACKED_COST_BITS)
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
    for (uint32_t top = band_top(builder, band); top < band_top(builder, band + 1);
         top += STRIPE_ROWS) {
        for (int64_t i = 0; i < STRIPE_TILES + 2; i++)
            cut_tiles(&grid, top + (i - 1) * TILE_SIDE, tiles + i * pitch + 1);
        for (size_t i = 0; i < across * STRIPE_TILES; i++) {
            size_t x = i / STRIPE_TILES, y = i % STRIPE_TILES;
            Point corner = {x * TILE_SIDE, top + y * TILE_SIDE};
            sweep_tile(view, level, &sweep, corner,
                       tile_neighbourhood(tiles + (y + 1) * pitch + x + 1, pitch));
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

/* The sweep's lengths are modulo 2^32, so one that wrapped leaves that many steps out. */
static bool lengths_may_have_wrapped(const Graph *graph, int threads) {
    return grid_area(&graph->grid) > UINT32_MAX && steps_outside_arcs(graph, threads) > UINT32_MAX;
}

static bool fill_graph(Builder *builder, ViewKind view, int threads) {
    Graph *graph = builder->graph;
    size_t size = view == VIEW_WIDE ? sizeof(uint64_t) : sizeof(uint32_t);
    graph_free(graph);
    if (!usage_require(5.0 * (double)(size * graph->node_count), "the graph"))
        return false;
    graph->view = view;
    graph->arcs = memory_resize(nullptr, 4 * graph->node_count, size);
    graph->positions = memory_resize(nullptr, graph->node_count, size);
    builder->overflowed = false;
    parallel_parts(threads, builder->bands, sweep_band, builder);
    for (size_t band = 1; band < builder->bands; band++)
        join_to_band_above(builder, band);
    if (view == VIEW_WIDE && (graph->weights.most > 1 || lengths_may_have_wrapped(graph, threads)))
        builder->overflowed = !weigh_corridors(graph, threads);
    return true;
}

static unsigned bits_for(uint64_t largest) {
    return 64 - __builtin_clzll(largest | 1);
}

static bool fill_narrowest(Builder *builder, int threads) {
    Graph *graph = builder->graph;
    if (graph->node_count > MOST_PORT_NODES)
        return FAIL("the %s graph would have %" PRIu64
                    " nodes, and the limit is %d; use another level of graph",
                    graph_level_names[graph->level], graph->node_count, MOST_PORT_NODES);
    graph->x_bits = bits_for(graph->grid.width - 1);
    bool may_pack =
        graph->weights.most <= 1 && graph->x_bits + bits_for(graph->grid.height - 1) <= 32;
    if (may_pack && !fill_graph(builder, VIEW_PACKED, threads))
        return false;
    if ((!may_pack || builder->overflowed) && !fill_graph(builder, VIEW_WIDE, threads))
        return false;
    return !builder->overflowed ||
           FAIL("a corridor costs more than the %u that an arc holds; use the grid graph",
                UINT32_MAX);
}

bool build_corridor_graph(Graph *graph, GraphRequest request) {
    Builder builder = {.graph = graph, .stripes = divide_up(graph->grid.height, STRIPE_ROWS)};
    /* The padding keeps two bands' rows off one cache line. */
    builder.loose_per_band = 2 * (size_t)graph->grid.width + STRIPE_ROWS + 32;
    builder.bands = lesser_of(lesser_of(request.threads, builder.stripes),
                              (UINT32_MAX - FIRST_LOOSE) / builder.loose_per_band);
    assert(builder.bands > 0);
    builder.first_id = ALLOCATE_ZEROED(uint64_t, builder.bands + 1);
    builder.loose = ALLOCATE_ZEROED(End, builder.bands * builder.loose_per_band);
    parallel_parts(request.threads, builder.bands, count_band, &builder);
    for (size_t band = 0; band < builder.bands; band++)
        builder.first_id[band + 1] += builder.first_id[band];
    graph->node_count = graph->id_count = builder.first_id[builder.bands];
    bool built = fill_narrowest(&builder, request.threads);
    free(builder.first_id);
    free(builder.loose);
    return built;
}
