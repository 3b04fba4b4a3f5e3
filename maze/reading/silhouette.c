/* The outside is wherever a square, three corridors wide, can slide in from beyond the picture.
 * It cannot pass an opening, so what it leaves is the maze, whatever its shape.
 */
#include "maze/reading/silhouette.h"

enum { MOST_OPENINGS = 8 };

static uint64_t box_extent(Box box) {
    return (uint64_t)box.right - box.left + box.bottom - box.top;
}

static Region *largest_region(const Regions *found) {
    Region *largest = found->regions.at;
    for (size_t i = 1; i < found->regions.count; i++)
        if (found->regions.at[i].area > largest->area)
            largest = &found->regions.at[i];
    return largest;
}

static bool boxes_overlap(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* The maze is the wall that spans the most, and every wall that reaches into its bounds. */
void erase_captions(Grid *grid) {
    Regions walls = regions_find(grid, false, true);
    Region *const first = walls.regions.at, *const end = first + walls.regions.count;
    Box bounds = {0};
    uint64_t widest = 0;
    for (const Region *wall = first; wall < end; wall++) {
        uint64_t span =
            (uint64_t)(wall->box.right - wall->box.left) * (wall->box.bottom - wall->box.top);
        bounds = span > widest ? wall->box : bounds;
        widest = greater_of(widest, span);
    }
    for (uint64_t before = 0; box_extent(bounds) > before;) {
        before = box_extent(bounds);
        for (Region *wall = first; wall < end; wall++) {
            bool is_large = (uint64_t)(wall->box.right - wall->box.left) *
                                (wall->box.bottom - wall->box.top) * 8 >
                            widest;
            wall->is_kept = is_large || boxes_overlap(wall->box, bounds);
            bounds = wall->is_kept ? box_union(bounds, wall->box) : bounds;
        }
    }
    regions_fill_dropped(&walls, grid, true);
    regions_free(&walls);
}

uint32_t corridor_width(const Grid *grid, Box box) {
    uint64_t *counts = ALLOCATE_ZEROED(uint64_t, (size_t)grid->width + 1), total = 0;
    uint32_t *walls = ALLOCATE(uint32_t, (size_t)grid->width + 1);
    for (uint32_t y = box.top; y < box.bottom; y++)
        for (size_t i = 2, count = grid_list_runs(grid, y, false, walls); i < count;
             i += 2, total++)
            counts[walls[i] - walls[i - 1]]++;
    free(walls);
    uint32_t width = 1;
    for (uint64_t seen = counts[1]; seen * 5 < total * 2; seen += counts[width])
        width++;
    free(counts);
    return width;
}

/* Moved by `shift` across and down. Whatever `from` does not cover is left as it is. */
static void copy_walls(Grid *to, int64_t shift, const Grid *from) {
    for (int64_t y = shift > 0 ? shift : 0; y < to->height && y - shift < from->height; y++)
        for (int64_t word = 0, x = -shift; word < (int64_t)to->stride && x < from->width;
             word++, x += 64) {
            const uint64_t covered =
                bitmap_word_below(from->width - x) & ~bitmap_word_below(x < 0 ? -x : 0);
            grid_row(to, y)[word] &= grid_bits_from(from, y - shift, x) | ~covered;
        }
}

static void keep_only(Grid *grid, bool wants_largest) {
    Regions found = regions_find(grid, true, false);
    if (found.regions.count > 0)
        (wants_largest ? largest_region(&found) : found.regions.at)->is_kept = true;
    regions_fill_dropped(&found, grid, false);
    regions_free(&found);
}

/* Turns a copy of the maze, with a margin, into a grid that is open just inside the silhouette. */
static void find_inside(Grid *grid, uint32_t reach) {
    grid_invert(grid);
    grid_spread_open(grid, reach);
    grid_invert(grid);      /* where the square's centre fits */
    keep_only(grid, false); /* and can get to from the corner */
    grid_spread_open(grid, reach);
    grid_invert(grid);
    keep_only(grid, true);
}

/* Walls off notches in the outline, which are too small to be corridors. Returns the area left. */
static uint64_t drop_pockets(Grid *grid, uint64_t reach) {
    Regions found = regions_find(grid, true, false);
    uint64_t area = 0, largest = found.regions.count ? largest_region(&found)->area : 0;
    for (size_t i = 0; i < found.regions.count; i++) {
        Region *region = &found.regions.at[i];
        region->is_kept = region->area * 8 >= largest || region->area > 40 * reach * reach;
        area += region->is_kept ? region->area : 0;
    }
    regions_fill_dropped(&found, grid, false);
    regions_free(&found);
    return area;
}

/* Consumes `inside`. Returns false if the gaps are too many or too wide to be openings. */
static bool find_gaps(Grid *inside, const Grid *corridors, uint32_t margin, uint32_t reach,
                      Points *openings) {
    grid_invert(inside);
    grid_spread_open(inside, 1);
    copy_walls(inside, 0, corridors);
    Regions gaps = regions_find(inside, true, true);
    bool plausible = gaps.regions.count <= MOST_OPENINGS;
    for (size_t gap = 0; plausible && gap < gaps.regions.count; gap++) {
        uint64_t to_middle = (gaps.regions.at[gap].area - 1) / 2;
        plausible = box_extent(gaps.regions.at[gap].box) <= 8 * (uint64_t)reach;
        const Run *run = gaps.runs.at;
        for (; run->region != gap || to_middle >= run->end - run->begin; run++)
            to_middle -= run->region == gap ? run->end - run->begin : 0;
        LIST_APPEND(*openings, (Point){run->begin + to_middle - margin, run->y - margin});
    }
    regions_free(&gaps);
    return plausible;
}

bool seal_silhouette(Grid *grid, Box box, Points *openings) {
    const uint32_t reach = divide_up(3 * (uint64_t)corridor_width(grid, box), 2),
                   margin = reach + 1;
    Grid corridors = {0}, inside = {0};
    bool sealed = 8 * (uint64_t)reach < box_extent(box) &&
                  grid_create(&corridors, grid->width + 2 * margin, grid->height + 2 * margin);
    if (sealed) {
        grid_invert(&corridors);
        copy_walls(&corridors, margin, grid);
        sealed = grid_copy(&inside, &corridors);
    }
    if (sealed) {
        find_inside(&inside, reach);
        copy_walls(&corridors, 0, &inside);
        uint64_t area = drop_pockets(&corridors, reach);
        sealed = area * 10 > (uint64_t)(box.right - box.left) * (box.bottom - box.top) &&
                 find_gaps(&inside, &corridors, margin, reach, openings);
    }
    if (sealed)
        copy_walls(grid, -(int64_t)margin, &corridors);
    else
        openings->count = 0;
    grid_free(&corridors);
    grid_free(&inside);
    return sealed;
}
