/* Wilson's algorithm (STOC 1996): loop-erased random walks, which make every maze equally likely.
 *
 * It grows the walls, not the passages. The walls of a perfect maze are a spanning tree of the
 * posts between cells, rooted at the whole border, and each such tree is exactly one maze. Walks
 * reach a border far sooner than a single root.
 *
 * The walks may start in any order. Once a line of posts is in the tree no walk crosses it, so
 * the two sides are grown apart, in parallel and soon within the cache. The cuts depend on the
 * maze's size alone.
 */
#include <string.h>

#include "core/memory.h"
#include "core/parallel.h"
#include "core/random.h"
#include "gen/generator.h"

/* A post holds the heading by which a walk last left it. */
enum { IN_TREE = 4, BORDER = 0xff, LARGEST_UNCUT = 64 * 64, SMALLEST_TASK = 256 * 256 };

typedef struct {
    Passages *passages;
    uint8_t *posts; /* post (x, y) is at the top left of cell (x, y) */
    ptrdiff_t pitch;
    uint64_t seed;
} Walls;

/* The posts from (left, top) up to, but without, (right, bottom). */
typedef struct {
    uint32_t left, top, right, bottom;
} Region;

static void join_all(const Walls *walls, Region region, uint64_t random) {
    const ptrdiff_t pitch = walls->pitch, steps[4] = {-pitch, pitch, -1, 1};
    for (uint32_t y = region.top; y < region.bottom; y++)
        for (uint32_t x = region.left; x < region.right; x++) {
            uint8_t *start = walls->posts + y * pitch + x;
            /* Overwriting a post's heading erases the loop that came back to it. */
            for (uint8_t *post = start; !(*post & IN_TREE);) {
                uint64_t headings = random_next(&random);
                for (int i = 0; i < 32 && !(*post & IN_TREE); i++, headings >>= 2) {
                    *post = headings & 3;
                    post += steps[headings & 3];
                }
            }
            for (uint8_t *post = start; !(*post & IN_TREE);) {
                uint8_t heading = *post;
                *post = heading | IN_TREE;
                post += steps[heading];
            }
        }
}

static void grow(const Walls *walls, Region region, uint64_t seed) {
    uint64_t width = region.right - region.left, height = region.bottom - region.top;
    if (width * height <= LARGEST_UNCUT) {
        join_all(walls, region, seed);
        return;
    }
    Region line = region, before = region, after = region;
    if (width > height) {
        before.right = line.left = region.left + width / 2;
        after.left = line.right = line.left + 1;
    } else {
        before.bottom = line.top = region.top + height / 2;
        after.top = line.bottom = line.top + 1;
    }
    join_all(walls, line, random_at(seed, 0));
#pragma omp task if (width * height >= SMALLEST_TASK)
    grow(walls, before, random_at(seed, 1));
    grow(walls, after, random_at(seed, 2));
}

static void grow_all(void *context) {
    const Walls *walls = context;
#pragma omp single
    grow(walls, (Region){1, 1, walls->passages->columns, walls->passages->rows}, walls->seed);
}

static void invert_bits(uint64_t *bits, uint32_t count) {
    for (uint32_t first = 0; first < count; first += 64)
        bits[first / 64] ^= bitmap_word_below(count - first);
}

/* There is a passage wherever no wall joins the two posts beside it. */
static void pack_row(void *context, size_t y) {
    const Walls *walls = context;
    const Passages *passages = walls->passages;
    const uint8_t *above = walls->posts + y * walls->pitch, *below = above + walls->pitch;
    uint64_t *right = passages_right(passages, y), *down = passages_down(passages, y);
    passages_pack(right, passages->columns - 1, above + 1, IN_TREE | HEADING_DOWN, below + 1,
                  IN_TREE | HEADING_UP);
    invert_bits(right, passages->columns - 1);
    if (y + 1 < passages->rows) {
        passages_pack(down, passages->columns, below, IN_TREE | HEADING_RIGHT, below + 1,
                      IN_TREE | HEADING_LEFT);
        invert_bits(down, passages->columns);
    }
}

static void carve(Passages *passages, uint64_t seed, int threads) {
    ptrdiff_t pitch = (ptrdiff_t)passages->columns + 1;
    Walls walls = {passages, ALLOCATE_ZEROED(uint8_t, ((size_t)passages->rows + 1) * pitch), pitch,
                   seed};
    memset(walls.posts, BORDER, pitch);
    memset(walls.posts + passages->rows * pitch, BORDER, pitch);
    for (uint32_t y = 1; y < passages->rows; y++)
        walls.posts[y * pitch] = walls.posts[y * pitch + passages->columns] = BORDER;
    parallel_team(threads, grow_all, &walls);
    parallel_parts(threads, passages->rows, pack_row, &walls);
    free(walls.posts);
}

const Generator wilson_generator = {
    .name = "wilson",
    .summary = "loop-erased random walks: every maze is equally likely",
    .bytes_per_cell = 1,
    .carve = carve,
};
