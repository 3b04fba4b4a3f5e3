/* The outside is wherever a square, a few corridors wide, can slide in from beyond the picture. It
 * cannot pass an opening, so what it leaves is the maze, whatever its shape.
 */
#include "maze/reading/silhouette.h"

static Region *largest_region(const Regions *found) {
    Region *largest = found->regions.at;
    for (size_t i = 1; i < found->regions.count; i++)
        if (found->regions.at[i].area > largest->area)
            largest = &found->regions.at[i];
    return largest;
}

void keep_large_walls(Grid *grid) {
    Regions walls = regions_find(grid, false, true);
    Region *const first = walls.regions.at, *const end = first + walls.regions.count;
    Box widest = {};
    for (const Region *wall = first; wall < end; wall++)
        widest = box_area(wall->box) > box_area(widest) ? wall->box : widest;
    /* A thin wall that is as long as a side may be all of that side. */
    for (Region *wall = first; wall < end; wall++)
        wall->is_kept = 8 * box_area(wall->box) > box_area(widest) ||
                        (2 * box_width(wall->box) > box_width(widest) &&
                         wall->box.top < widest.bottom && wall->box.bottom > widest.top) ||
                        (2 * box_height(wall->box) > box_height(widest) &&
                         wall->box.left < widest.right && wall->box.right > widest.left);
    regions_fill_dropped(&walls, grid, true);
    regions_free(&walls);
}

static void erase_small_walls_beyond(Grid *grid, const Grid *large_walls, const Grid *allowed,
                                     Box box) {
    Regions walls = regions_find(grid, false, true);
    for (size_t i = 0; i < walls.regions.count; i++)
        walls.regions.at[i].is_kept = true;
    for (const Run *run = walls.runs.at; run < walls.runs.at + walls.runs.count; run++) {
        const bool leaves =
            run->y < box.top || run->y >= box.bottom || run->begin < box.left ||
            run->end > box.right ||
            (allowed && grid_find_in_row(allowed, run->y, run->begin, false) < run->end);
        if (leaves && grid_is_open(large_walls, (Point){run->begin, run->y}))
            walls.regions.at[run->region].is_kept = false;
    }
    regions_fill_dropped(&walls, grid, true);
    regions_free(&walls);
}

void erase_walls_that_leave(Grid *grid, const Grid *large_walls, Box box) {
    erase_small_walls_beyond(grid, large_walls, nullptr, box);
}

static uint32_t typical_run(const Grid *grid, Box box, bool open) {
    uint64_t *counts = ALLOCATE_ZEROED(uint64_t, (size_t)grid->width + 1), total = 0;
    uint32_t *walls = ALLOCATE(uint32_t, (size_t)grid->width + 1);
    for (uint32_t y = box.top; y < box.bottom; y += box_height(box) / 512 | 1)
        for (size_t i = 1 + open, count = grid_list_runs(grid, y, false, walls); i < count;
             i += 2, total++)
            counts[walls[i] - walls[i - 1]]++;
    free(walls);
    uint32_t width = 1;
    for (uint64_t seen = counts[1]; seen * 5 < total * 2; seen += counts[width])
        width++;
    free(counts);
    return width;
}

uint32_t corridor_width(const Grid *grid, Box box) {
    return typical_run(grid, box, true);
}

uint32_t wall_thickness(const Grid *grid, Box box) {
    return typical_run(grid, box, false);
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

/* Walls off notches in the outline, which touch its edge and are too small to be corridors. */
static void drop_pockets(Grid *corridors, const Grid *edge, uint64_t reach) {
    Regions found = regions_find(corridors, true, false);
    const uint64_t largest = found.regions.count ? largest_region(&found)->area : 0;
    for (size_t i = 0; i < found.regions.count; i++)
        found.regions.at[i].is_kept = true;
    for (const Run *run = found.runs.at; run < found.runs.at + found.runs.count; run++) {
        Region *region = &found.regions.at[run->region];
        if (8 * region->area < largest && region->area <= 40 * reach * reach &&
            grid_find_in_row(edge, run->y, run->begin, true) < run->end)
            region->is_kept = false;
    }
    regions_fill_dropped(&found, corridors, false);
    regions_free(&found);
}

/* `edge` is left open only in the gaps. */
static void find_gaps(Grid *edge, const Grid *corridors, uint32_t margin, Openings *openings) {
    openings->perimeter = grid_count_open(edge);
    copy_walls(edge, 0, corridors);
    Regions gaps = regions_find(edge, true, true);
    for (size_t gap = 0; gap < lesser_of(gaps.regions.count, MOST_OPENINGS + 1); gap++) {
        const uint64_t width = gaps.regions.at[gap].area;
        uint64_t to_middle = (width - 1) / 2;
        const Run *run = gaps.runs.at;
        for (; run->region != gap || to_middle >= run->end - run->begin; run++)
            to_middle -= run->region == gap ? run->end - run->begin : 0;
        LIST_APPEND(openings->middles, (Point){run->begin + to_middle - margin, run->y - margin});
        openings->widest = greater_of(openings->widest, width);
        openings->total_width += width;
    }
    openings_settle_if_two(openings);
    regions_free(&gaps);
}

static bool copy_with_margin(Grid *copy, const Grid *grid, uint32_t margin) {
    if (!grid_create(copy, grid->width + 2 * (uint64_t)margin, grid->height + 2 * (uint64_t)margin))
        return false;
    grid_invert(copy);
    copy_walls(copy, margin, grid);
    return true;
}

/* Each has the margin. */
typedef struct {
    Grid large, shape, edge, corridors;
} Layers;

static bool find_layers(Layers *layers, const Grid *grid, const Grid *large_walls, uint32_t reach) {
    const uint32_t margin = reach + 1;
    if (!copy_with_margin(&layers->large, large_walls, margin) ||
        !grid_copy(&layers->shape, &layers->large) ||
        !copy_with_margin(&layers->corridors, grid, margin))
        return false;
    find_inside(&layers->shape, reach);
    if (!grid_copy(&layers->edge, &layers->shape))
        return false;
    grid_invert(&layers->edge);
    grid_spread_open(&layers->edge, 1);
    copy_walls(&layers->edge, 0, &layers->shape);
    erase_small_walls_beyond(&layers->corridors, &layers->large, &layers->shape,
                             (Box){0, 0, layers->shape.width, layers->shape.height});
    copy_walls(&layers->corridors, 0, &layers->shape);
    drop_pockets(&layers->corridors, &layers->edge, reach);
    return true;
}

bool silhouette_find(const Grid *grid, const Grid *large_walls, Box box, uint32_t reach,
                     Grid *inside, Openings *openings, uint64_t *area) {
    *area = 0;
    if (4 * (uint64_t)reach >= (uint64_t)box_width(box) + box_height(box))
        return true;
    Layers layers = {};
    const bool done = find_layers(&layers, grid, large_walls, reach) &&
                      grid_create(inside, grid->width, grid->height);
    if (done) {
        *area = grid_count_open(&layers.shape);
        find_gaps(&layers.edge, &layers.corridors, reach + 1, openings);
        grid_invert(inside);
        copy_walls(inside, -(int64_t)(reach + 1), &layers.corridors);
    }
    grid_free(&layers.large);
    grid_free(&layers.shape);
    grid_free(&layers.edge);
    grid_free(&layers.corridors);
    return done;
}
