/* Kruskal's maze: the minimum spanning tree of the cells under hashed weights (Kruskal, 1956).
 *
 * That tree is unique, so it can be found in pieces. Each tile runs Kruskal's algorithm within
 * the cache. An edge is certain when one of its two sets has no cell on the tile's rim, as it is
 * then the lightest edge out of that set. The few edges between rim sets are put off, and one
 * last pass runs the same algorithm on them and on the edges between tiles.
 */
#include "gen/kruskal.h"

#include <string.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "gen/generator.h"

enum { TILE = 256, TILE_CELLS = TILE * TILE };

typedef struct {
    uint32_t weight;
    uint32_t y, edge;
    uint32_t ends[2]; /* rim cells, numbered across the maze */
} LateEdge;

typedef LIST(LateEdge) LateEdges;

typedef struct {
    Passages *passages;
    uint64_t seed;
    size_t tiles_across, tiles_down;
    uint32_t rim_stride; /* rim numbers set aside for each tile */
    LateEdges *late;     /* one list for each worker */
    size_t workers;
} Job;

typedef struct {
    uint32_t left, top, width, height;
    uint32_t weights[2][TILE_CELLS]; /* to the right, and down */
    uint8_t undecided[2][TILE_CELLS];
    uint8_t lightest[TILE_CELLS + TILE]; /* the heading of a cell's lightest edge */
    uint8_t on_rim[TILE_CELLS];
    uint16_t parent[TILE_CELLS];
    uint64_t edges[2][2 * TILE_CELLS + 1]; /* weight << 32 | cell << 1 | down, and room to sort */
} Tile;

enum { NO_HEADING = 4 };

/* Numbers the cells on the rims of all tiles. */
static uint32_t rim_number(const Job *job, uint32_t x, uint32_t y) {
    uint32_t width = lesser_of(TILE, job->passages->columns - x / TILE * TILE);
    uint32_t height = lesser_of(TILE, job->passages->rows - y / TILE * TILE);
    uint32_t first = (y / TILE * job->tiles_across + x / TILE) * job->rim_stride;
    x %= TILE;
    y %= TILE;
    if (y == 0 || y == height - 1)
        return first + 2 * x + (y != 0);
    return first + 2 * width + 2 * y + (x != 0);
}

static void open_edge(Passages *passages, uint32_t y, uint32_t edge) {
    bitmap_set(passages_right(passages, y) + edge % 2 * passages->stride, edge / 2);
}

static void hash_weights(const Job *job, Tile *tile) {
    for (uint32_t y = 0; y < tile->height; y++) {
        uint64_t row_seed = random_at(job->seed, tile->top + y);
        for (uint32_t down = 0; down < 2; down++) {
            uint32_t *weights = &tile->weights[down][(size_t)y * TILE];
            for (uint32_t x = 0, first = 2 * tile->left + down; x < TILE; x++)
                weights[x] = kruskal_weight(row_seed, first + 2 * x);
        }
    }
}

/* The lightest edge of a cell is in the tree. Taking these in vectors settles a third of all. */
static void take_lightest_edges(Tile *tile) {
    const uint32_t *right = tile->weights[0], *down = tile->weights[1];
    memset(tile->lightest, NO_HEADING, sizeof tile->lightest);
    memset(tile->on_rim, true, sizeof tile->on_rim);
    for (size_t y = 1; y + 1 < tile->height; y++)
        for (size_t cell = y * TILE + 1, end = y * TILE + tile->width - 1; cell < end; cell++) {
            uint32_t least = down[cell - TILE];
            uint8_t heading = HEADING_UP;
            heading = right[cell - 1] < least ? HEADING_LEFT : heading;
            least = right[cell - 1] < least ? right[cell - 1] : least;
            heading = right[cell] < least ? HEADING_RIGHT : heading;
            least = right[cell] < least ? right[cell] : least;
            tile->lightest[cell] = down[cell] < least ? HEADING_DOWN : heading;
            tile->on_rim[cell] = false;
        }
    for (int cell = 0, end = (int)tile->height * TILE; cell < end; cell++) {
        /* Of two cells that chose each other, the first is the root. */
        uint8_t heading = tile->lightest[cell];
        int leads_right = (heading == HEADING_RIGHT) & (tile->lightest[cell + 1] != HEADING_LEFT);
        int leads_down = (heading == HEADING_DOWN) & (tile->lightest[cell + TILE] != HEADING_UP);
        tile->parent[cell] = (uint16_t)(cell + leads_right - (heading == HEADING_LEFT) +
                                        TILE * (leads_down - (heading == HEADING_UP)));
    }
}

static void open_lightest_edges(const Job *job, Tile *tile) {
    for (size_t y = 0; y < tile->height; y++) {
        const uint8_t *row = &tile->lightest[y * TILE];
        passages_pack(passages_right(job->passages, tile->top + y) + tile->left / 64, tile->width,
                      row, HEADING_RIGHT, row + 1, HEADING_LEFT);
        passages_pack(passages_down(job->passages, tile->top + y) + tile->left / 64, tile->width,
                      row, HEADING_DOWN, row + TILE, HEADING_UP);
    }
}

static bool is_heaviest(uint32_t weight, uint32_t a, uint32_t b, uint32_t c) {
    return (weight > a) & (weight > b) & (weight > c);
}

/* The heaviest edge round a post is not in the tree, which settles another third. */
static void find_undecided_edges(Tile *tile) {
    const uint32_t *right = tile->weights[0], *down = tile->weights[1];
    uint8_t *open_right = tile->undecided[0], *open_down = tile->undecided[1];
    for (size_t cell = 0, end = (size_t)tile->height * TILE; cell < end; cell++) {
        open_right[cell] =
            (tile->lightest[cell] != HEADING_RIGHT) & (tile->lightest[cell + 1] != HEADING_LEFT);
        open_down[cell] =
            (tile->lightest[cell] != HEADING_DOWN) & (tile->lightest[cell + TILE] != HEADING_UP);
    }
    for (size_t y = 0; y + 1 < tile->height; y++) {
        size_t begin = y * TILE, end = begin + tile->width - 1;
        for (size_t cell = begin; cell < end; cell++) {
            open_right[cell] &=
                !is_heaviest(right[cell], down[cell], down[cell + 1], right[cell + TILE]);
            open_down[cell] &=
                !is_heaviest(down[cell], right[cell], down[cell + 1], right[cell + TILE]);
        }
        for (size_t cell = begin; cell < end; cell++) {
            open_right[cell + TILE] &=
                !is_heaviest(right[cell + TILE], down[cell], down[cell + 1], right[cell]);
            open_down[cell + 1] &=
                !is_heaviest(down[cell + 1], right[cell], down[cell], right[cell + TILE]);
        }
    }
}

static size_t list_undecided_edges(Tile *tile) {
    size_t count = 0;
    for (uint64_t y = 0; y < tile->height; y++) {
        bool has_next_row = y + 1 < tile->height;
        tile->undecided[0][y * TILE + tile->width - 1] = false;
        for (uint64_t cell = y * TILE, end = cell + tile->width; cell < end; cell++) {
            tile->edges[0][count] = (uint64_t)tile->weights[0][cell] << 32 | cell << 1;
            count += tile->undecided[0][cell];
            tile->edges[0][count] = (uint64_t)tile->weights[1][cell] << 32 | cell << 1 | 1;
            count += tile->undecided[1][cell] & has_next_row;
        }
    }
    return count;
}

/* A stable radix sort on the top 32 bits. The result is in `spare`. */
static void sort_by_weight(uint64_t *keys, uint64_t *spare, size_t count) {
    enum { BITS = 11, DIGITS = 1 << BITS };
    for (unsigned shift = 32; shift < 64; shift += BITS) {
        uint32_t starts[DIGITS + 1] = {};
        for (size_t i = 0; i < count; i++)
            starts[(keys[i] >> shift) % DIGITS + 1]++;
        for (size_t digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            spare[starts[(keys[i] >> shift) % DIGITS]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

/* Most roots are within three steps, which are cheaper to take than to predict. */
static uint32_t root_in_tile(uint16_t *parent, uint32_t cell) {
    uint32_t above = parent[cell], root = parent[parent[parent[above]]];
    while (UNLIKELY(parent[root] != root))
        root = parent[root] = parent[parent[root]];
    parent[cell] = parent[above] = (uint16_t)root;
    return root;
}

static void join_sets(const Job *job, Tile *tile, const uint64_t *edges, size_t count,
                      LateEdges *late) {
    uint64_t *first_row = passages_right(job->passages, tile->top);
    const size_t stride = job->passages->stride;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = (uint32_t)edges[i] >> 1, down = edges[i] & 1;
        uint32_t a = root_in_tile(tile->parent, cell),
                 b = root_in_tile(tile->parent, cell + (down ? TILE : 1));
        uint32_t x = tile->left + cell % TILE;
        if (UNLIKELY(tile->on_rim[a] & tile->on_rim[b] & (a != b))) {
            LIST_APPEND(*late,
                        (LateEdge){edges[i] >> 32,
                                   tile->top + cell / TILE,
                                   2 * x + down,
                                   {rim_number(job, tile->left + a % TILE, tile->top + a / TILE),
                                    rim_number(job, tile->left + b % TILE, tile->top + b / TILE)}});
            continue;
        }
        /* A rim cell stays the root of its set. */
        bool a_wins = tile->on_rim[a] | (!tile->on_rim[b] & (a < b));
        tile->parent[pick_if(a_wins, b, a)] = (uint16_t)pick_if(a_wins, a, b);
        first_row[(cell / TILE * 2 + down) * stride + x / 64] |= (uint64_t)(a != b) << x % 64;
    }
}

static void put_off_edge(const Job *job, uint32_t x, uint32_t y, bool down, LateEdges *late) {
    uint32_t edge = 2 * x + down;
    if (down ? y + 1 < job->passages->rows : x + 1 < job->passages->columns)
        LIST_APPEND(*late,
                    (LateEdge){kruskal_weight(random_at(job->seed, y), edge),
                               y,
                               edge,
                               {rim_number(job, x, y), rim_number(job, x + !down, y + down)}});
}

static void carve_tiles(void *context, size_t worker) {
    const Job *job = context;
    Tile *tile = ALLOCATE(Tile, 1);
    LateEdges late = {};
    size_t tiles = job->tiles_across * job->tiles_down;
    for (size_t i = part_start(tiles, job->workers, worker);
         i < part_start(tiles, job->workers, worker + 1); i++) {
        tile->left = i % job->tiles_across * TILE;
        tile->top = i / job->tiles_across * TILE;
        tile->width = lesser_of(TILE, job->passages->columns - tile->left);
        tile->height = lesser_of(TILE, job->passages->rows - tile->top);
        hash_weights(job, tile);
        take_lightest_edges(tile);
        open_lightest_edges(job, tile);
        find_undecided_edges(tile);
        size_t count = list_undecided_edges(tile);
        sort_by_weight(tile->edges[0], tile->edges[1], count);
        join_sets(job, tile, tile->edges[1], count, &late);
        for (uint32_t y = 0; y < tile->height; y++)
            put_off_edge(job, tile->left + tile->width - 1, tile->top + y, false, &late);
        for (uint32_t x = 0; x < tile->width; x++)
            put_off_edge(job, tile->left + x, tile->top + tile->height - 1, true, &late);
    }
    job->late[worker] = late;
    free(tile);
}

static uint32_t root_of_rim(uint32_t *parent, uint32_t cell) {
    while (parent[cell] != cell)
        cell = parent[cell] = parent[parent[cell]];
    return cell;
}

static uint64_t place_of(const LateEdge *edge) {
    return (uint64_t)edge->y << 32 | edge->edge;
}

/* Equal weights are rare, so an insertion sort puts them in the order of their places. */
static void order_ties(uint64_t *order, size_t count, const LateEdge *edges) {
    for (size_t i = 1; i < count; i++)
        for (size_t j = i;
             j > 0 && order[j] >> 32 == order[j - 1] >> 32 &&
             place_of(&edges[(uint32_t)order[j]]) < place_of(&edges[(uint32_t)order[j - 1]]);
             j--) {
            uint64_t moved = order[j];
            order[j] = order[j - 1];
            order[j - 1] = moved;
        }
}

static void join_tiles(const Job *job, const LateEdges *late) {
    uint64_t *unsorted = ALLOCATE(uint64_t, late->count), *order = ALLOCATE(uint64_t, late->count);
    for (size_t i = 0; i < late->count; i++)
        unsorted[i] = (uint64_t)late->at[i].weight << 32 | i;
    sort_by_weight(unsorted, order, late->count);
    free(unsorted);
    order_ties(order, late->count, late->at);
    size_t rim_count = job->tiles_across * job->tiles_down * job->rim_stride;
    uint32_t *parent = ALLOCATE(uint32_t, rim_count);
    for (size_t i = 0; i < rim_count; i++)
        parent[i] = i;
    for (size_t i = 0; i < late->count; i++) {
        /* Each edge misses the cache twice over, so fetch it and then its ends ahead of time. */
        __builtin_prefetch(&late->at[(uint32_t)order[lesser_of(i + 32, late->count - 1)]]);
        const LateEdge *soon = &late->at[(uint32_t)order[lesser_of(i + 16, late->count - 1)]];
        __builtin_prefetch(&parent[soon->ends[0]]);
        __builtin_prefetch(&parent[soon->ends[1]]);
        const LateEdge *edge = &late->at[(uint32_t)order[i]];
        uint32_t a = root_of_rim(parent, edge->ends[0]), b = root_of_rim(parent, edge->ends[1]);
        if (a != b) {
            parent[greater_of(a, b)] = lesser_of(a, b);
            open_edge(job->passages, edge->y, edge->edge);
        }
    }
    free(parent);
    free(order);
}

static void carve(Passages *passages, uint64_t seed, int threads) {
    Job job = {.passages = passages,
               .seed = seed,
               .tiles_across = divide_up(passages->columns, TILE),
               .tiles_down = divide_up(passages->rows, TILE),
               .rim_stride =
                   2 * (lesser_of(TILE, passages->columns) + lesser_of(TILE, passages->rows))};
    job.workers = lesser_of(threads, job.tiles_across * job.tiles_down);
    job.late = ALLOCATE_ZEROED(LateEdges, job.workers);
    parallel_parts(threads, job.workers, carve_tiles, &job);
    LateEdges *all = &job.late[0];
    for (size_t worker = 1; worker < job.workers; worker++) {
        for (size_t i = 0; i < job.late[worker].count; i++)
            LIST_APPEND(*all, job.late[worker].at[i]);
        free(job.late[worker].at);
    }
    join_tiles(&job, all);
    free(all->at);
    free(job.late);
}

const Generator kruskal_generator = {
    .name = "kruskal",
    .summary = "minimum spanning tree of random weights: many short dead ends",
    .bytes_per_cell = 2,
    .carve = carve,
};
