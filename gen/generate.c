#include "gen/generate.h"

#include <string.h>

#include "core/parallel.h"
#include "core/random.h"
#include "core/usage.h"
#include "gen/braid.h"

/* Cell (x, y) is pixel (2x + 1, 2y + 1). A block of cell rows is drawn as the pixel rows of the
 * cells and the wall rows below them. */
typedef struct {
    MazeSpec spec;
    int threads;
    Passages passages;
    void *row_state; /* of a generator that carves row by row */
    uint32_t rows_carved;
    uint32_t block_first, block_rows;
    Grid block;           /* owned only when streaming */
    int64_t block_origin; /* the maze's pixel row that is the block's row 0 */
} Drawing;

Point spec_entrance(const MazeSpec *spec) {
    (void)spec;
    return (Point){1, 0};
}

Point spec_exit(const MazeSpec *spec) {
    return (Point){(spec->width - 1) / 2 * 2 - 1, spec->height - 1};
}

/* Moves bit i to bit 2i. */
static uint64_t spread_bits(uint32_t half) {
    uint64_t bits = half;
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

static void draw_cell_row(Drawing *drawing, uint32_t y, const uint64_t *right,
                          const uint64_t *down) {
    const uint64_t odd_pixels = 0xaaaaaaaaaaaaaaaa;
    uint64_t *cells = grid_row(&drawing->block, 2 * (int64_t)y + 1 - drawing->block_origin);
    uint64_t *walls = cells + drawing->block.stride;
    size_t words = divide_up(drawing->passages.columns, 32);
    typedef uint32_t __attribute__((may_alias)) Half;
    const Half *right_halves = (const Half *)right, *down_halves = (const Half *)down;
    cells[0] = odd_pixels | spread_bits(right_halves[0] << 1);
    for (size_t i = 1; i < words; i++)
        cells[i] = odd_pixels | spread_bits(right_halves[i] << 1 | right_halves[i - 1] >> 31);
    cells[words - 1] &= bitmap_word_below(2 * (size_t)drawing->passages.columns - 64 * (words - 1));
    for (size_t i = 0; i < words; i++)
        walls[i] = spread_bits(down_halves[i]) << 1;
}

static void draw_band(void *context, size_t band) {
    Drawing *drawing = context;
    uint32_t first = drawing->block_first + part_start(drawing->block_rows, drawing->threads, band);
    uint32_t end =
        drawing->block_first + part_start(drawing->block_rows, drawing->threads, band + 1);
    Braider *braider = nullptr;
    if (drawing->spec.braid > 0 && first < end)
        braider = braider_create(&drawing->passages, drawing->spec.braid,
                                 random_stream(drawing->spec.seed, STREAM_BRAIDING), first);
    for (uint32_t y = first; y < end; y++) {
        const uint64_t *right = passages_right(&drawing->passages, y),
                       *down = passages_down(&drawing->passages, y);
        if (braider)
            braider_next_row(braider, &right, &down);
        draw_cell_row(drawing, y, right, down);
    }
    free(braider);
}

static uint32_t rows_per_block(const MazeSpec *spec) {
    const uint64_t pixels = 1 << 23; /* a block stays in the cache until it is written */
    return lesser_of((spec->height - 1) / 2, greater_of(16, pixels / 2 / spec->width));
}

static void draw_next_block(Drawing *drawing) {
    Passages *passages = &drawing->passages;
    drawing->block_first += drawing->block_rows;
    drawing->block_rows =
        lesser_of(rows_per_block(&drawing->spec), passages->rows - drawing->block_first);
    uint32_t needed =
        lesser_of(passages->rows, drawing->block_first + drawing->block_rows + BRAID_REACH);
    for (; drawing->rows_carved < needed; drawing->rows_carved++)
        drawing->spec.generator->carve_row(drawing->row_state, passages, drawing->rows_carved);
    parallel_parts(drawing->threads, drawing->threads, draw_band, drawing);
}

static Passages passages_for(const MazeSpec *spec) {
    Passages passages = {.columns = (spec->width - 1) / 2, .rows = (spec->height - 1) / 2};
    passages.stride = divide_up(passages.columns, 64);
    passages.rows_held =
        spec->generator->carve ? passages.rows : rows_per_block(spec) + 2 * BRAID_REACH;
    return passages;
}

bool generate_check_memory(const MazeSpec *spec, uint32_t pixel_rows) {
    Passages passages = passages_for(spec);
    double working =
        (passages.columns + 1.0) * ((passages.rows + 2.0) * spec->generator->bytes_per_cell + 8);
    return usage_require(working + 16.0 * (double)passages.stride * passages.rows_held +
                             (spec->width / 8.0 + 8) * pixel_rows,
                         "generating this maze");
}

static bool start_drawing(Drawing *drawing, const MazeSpec *spec, int threads, uint32_t pixel_rows,
                          Grid *pixels) {
    const Generator *generator = spec->generator;
    Passages passages = passages_for(spec);
    if (!generate_check_memory(spec, pixel_rows) || !grid_create(pixels, spec->width, pixel_rows))
        return false;
    passages.words = ALLOCATE_ZEROED(uint64_t, 2 * passages.stride * passages.rows_held);
    *drawing = (Drawing){.spec = *spec, .threads = threads, .passages = passages, .block = *pixels};
    uint64_t seed = random_stream(spec->seed, STREAM_CARVING);
    if (generator->carve) {
        generator->carve(&drawing->passages, seed, threads);
        drawing->rows_carved = passages.rows;
    } else {
        drawing->row_state = generator->start(passages.columns, seed);
    }
    return true;
}

static void finish_drawing(Drawing *drawing) {
    free(drawing->row_state);
    free(drawing->passages.words);
}

/* The x of the one open pixel in a row of the outer wall, or 0 for any other row. */
static uint32_t opening_in_row(const Drawing *drawing, uint32_t y) {
    if (y == 0)
        return spec_entrance(&drawing->spec).x;
    return y >= 2 * drawing->passages.rows ? spec_exit(&drawing->spec).x : 0;
}

bool generate_grid(const MazeSpec *spec, int threads, Grid *grid) {
    Drawing drawing;
    if (!start_drawing(&drawing, spec, threads, spec->height, grid))
        return false;
    while (drawing.block_first + drawing.block_rows < drawing.passages.rows)
        draw_next_block(&drawing);
    for (uint32_t y = 0; y < spec->height; y++)
        if (opening_in_row(&drawing, y))
            bitmap_set(grid_row(grid, y), opening_in_row(&drawing, y));
    finish_drawing(&drawing);
    return true;
}

static const uint64_t *next_row(void *source, uint32_t y) {
    Drawing *drawing = source;
    if (opening_in_row(drawing, y)) {
        uint64_t *row = grid_row(&drawing->block, 0);
        memset(row, 0, drawing->block.stride * sizeof *row);
        bitmap_set(row, opening_in_row(drawing, y));
        return row;
    }
    if (y > 2 * (drawing->block_first + drawing->block_rows)) {
        drawing->block_origin = y - 1;
        draw_next_block(drawing);
    }
    return grid_row(&drawing->block, y - drawing->block_origin);
}

bool generate_rows_open(const MazeSpec *spec, int threads, GridRows *rows) {
    Drawing *drawing = ALLOCATE(Drawing, 1);
    Grid block;
    if (!start_drawing(drawing, spec, threads, 2 * rows_per_block(spec) + 1, &block)) {
        free(drawing);
        return false;
    }
    *rows = (GridRows){spec->width, spec->height, next_row, drawing, threads};
    return true;
}

void generate_rows_close(GridRows *rows) {
    Drawing *drawing = rows->source;
    finish_drawing(drawing);
    grid_free(&drawing->block);
    free(drawing);
}
