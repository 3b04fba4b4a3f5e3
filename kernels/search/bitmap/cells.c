#include "kernels/search/bitmap/cells.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/search/bitmap/transpose.h"

enum { CELLS_IN_A_WORD = 32 };
static const uint64_t EVEN_BITS = 0x5555555555555555;

/* Bit x is set if every second row, from `first_row`, is wall in every second column from x. */
static unsigned columns_of_posts(const Grid *grid, uint32_t first_row) {
    unsigned found = 3;
    for (uint32_t y = first_row; found && y < grid->height; y += 2) {
        uint64_t open = 0;
        for (const uint64_t *word = grid_row(grid, y); word < grid_row(grid, y + 1); word++)
            open |= *word;
        found &= (open & EVEN_BITS ? 0 : 1) | (open & ~EVEN_BITS ? 0 : 2);
    }
    return found;
}

bool cell_layout_find(const Grid *grid, CellLayout *layout) {
    *layout = (CellLayout){.pitch = 1};
    for (uint32_t y = 0; y < 2 && layout->pitch == 1; y++) {
        const unsigned columns = columns_of_posts(grid, y);
        if (columns)
            *layout = (CellLayout){{columns & 1, !y}, .pitch = 2};
    }
    layout->across = 64 * grid->stride / layout->pitch;
    layout->strips = divide_up(grid->height, (uint64_t)layout->pitch * STRIP_HEIGHT);
    return cell_count(*layout) < 1 << 30 || FAIL("it takes fewer than 2^30 cells");
}

bool cells_fit(const Grid *grid, size_t bytes_each) {
    CellLayout layout;
    return cell_layout_find(grid, &layout) &&
           usage_require((double)(cell_count(layout) * bytes_each), "the search");
}

/* Two bits for each of a word's cells: up and down, and then left and right. */
typedef struct {
    uint64_t upright, sideways;
} Doors;

static inline Doors doors_of(const uint64_t *word, ptrdiff_t stride, unsigned first_x) {
    const uint64_t cells = *word & EVEN_BITS << first_x,
                   up = cells & word[-stride] & word[-2 * stride],
                   down = cells & word[stride] & word[2 * stride],
                   left = cells & (*word << 1 | word[-1] >> 63) & (*word << 2 | word[-1] >> 62),
                   right = cells & (*word >> 1 | word[1] << 63) & (*word >> 2 | word[1] << 62);
    return (Doors){up >> first_x | down >> first_x << 1, left >> first_x | right >> first_x << 1};
}

typedef struct {
    const Grid *grid;
    CellLayout layout;
    uint64_t *columns; /* each is the eight cells of one x in a strip */
} Filling;

static void fill_strip(void *context, size_t strip) {
    const Filling *filling = context;
    const Grid grid = *filling->grid;
    const Point origin = filling->layout.origin;
    const uint64_t top = 2 * strip * STRIP_HEIGHT + origin.y, two_bits = 0x0303030303030303;
    uint64_t *column = filling->columns + strip * filling->layout.across;
    for (size_t word = 0; word < grid.stride; word++, column += CELLS_IN_A_WORD) {
        uint64_t upright[STRIP_HEIGHT], sideways[STRIP_HEIGHT];
        for (unsigned row = 0; row < STRIP_HEIGHT; row++) {
            const uint64_t y = top + 2 * row;
            const Doors doors = y < grid.height ? doors_of(grid_row(&grid, (int64_t)y) + word,
                                                           (ptrdiff_t)grid.stride, origin.x)
                                                : (Doors){};
            upright[row] = doors.upright;
            sideways[row] = doors.sideways;
        }
        transpose_bytes(upright);
        transpose_bytes(sideways);
        for (unsigned byte = 0; byte < 8; byte++)
            for (unsigned x = 0; x < 4; x++)
                column[4 * byte + x] =
                    (upright[byte] >> 2 * x & two_bits) | (sideways[byte] >> 2 * x & two_bits) << 2;
    }
}

static void fill_strip_of_pixels(void *context, size_t strip) {
    const Filling *filling = context;
    const Grid *grid = filling->grid;
    uint8_t *cell = (uint8_t *)(filling->columns + strip * filling->layout.across);
    for (uint32_t x = 0; x < filling->layout.across; x++)
        for (uint32_t row = 0; row < STRIP_HEIGHT; row++) {
            const Point at = {x, strip * STRIP_HEIGHT + row};
            *cell++ = grid_is_open(grid, at) ? grid_exits(grid, grid_index(grid, at)) : 0;
        }
}

/* What a step adds to the number of a cell in this row of its strip, modulo 2^32. */
static uint32_t cell_step(CellLayout layout, unsigned row, unsigned heading) {
    const int y = (int)row + HEADING_DY[heading];
    return ((y >> 3) * (int)layout.across + HEADING_DX[heading]) * STRIP_HEIGHT + (y & 7) - row;
}

void cells_create(Cells *cells, const Grid *grid, int threads) {
    CellLayout layout;
    cell_layout_find(grid, &layout);
    Filling filling = {grid, layout, ALLOCATE(uint64_t, cell_count(layout) / STRIP_HEIGHT)};
    parallel_parts(threads_worth_using(threads, grid_area(grid)), layout.strips,
                   layout.pitch == 2 ? fill_strip : fill_strip_of_pixels, &filling);
    *cells = (Cells){grid, layout, .doors = (uint8_t *)filling.columns};
    for (unsigned row = 0; row < STRIP_HEIGHT; row++)
        for (unsigned doors = 0; doors <= DOORS; doors++)
            for (unsigned heading = 0, count = 0; heading < 4; heading++)
                if (doors >> heading & 1)
                    cells->steps[row][doors][count++] =
                        4 * cell_step(layout, row, heading) + heading;
}
