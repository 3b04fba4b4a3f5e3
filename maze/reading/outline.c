#include "maze/reading/outline.h"

#include "core/usage.h"
#include "maze/reading/silhouette.h"

/* The bounds of the open pixels or of the wall in some rows; the whole grid if there is none. */
static Box bounds_in_rows(const Grid *grid, bool open, uint32_t top, uint32_t bottom) {
    Box box = {grid->width, grid->height, 0, 0};
    for (uint32_t y = top; y < bottom; y++) {
        uint32_t first = grid_find_in_row(grid, y, 0, open), end = grid->width;
        if (first == grid->width)
            continue;
        while (end > box.right && grid_is_open(grid, (Point){end - 1, y}) != open)
            end--;
        box = box_union(box, (Box){first, y, end, y + 1});
    }
    return box.right > 0 ? box : (Box){0, 0, grid->width, grid->height};
}

static Box bounds_of(const Grid *grid, bool open) {
    return bounds_in_rows(grid, open, 0, grid->height);
}

/* Lists the middle of each open run along one side. Returns how many pixels are open. */
static uint64_t scan_side(const Grid *grid, Point at, Heading heading, uint32_t length,
                          Points *openings) {
    uint64_t open = 0;
    for (uint32_t i = 0, run = 0; i <= length; i++, at = point_step(at, heading)) {
        if (i < length && grid_is_open(grid, at)) {
            run++;
        } else if (run > 0) {
            uint32_t back = run / 2 + 1;
            LIST_APPEND(*openings, (Point){at.x - back * HEADING_DX[heading],
                                           at.y - back * HEADING_DY[heading]});
            open += run;
            run = 0;
        }
    }
    return open;
}

static void settle_if_two(Outline *outline) {
    if (!outline->has_ends && outline->openings.count == 2) {
        Point a = outline->openings.at[0], b = outline->openings.at[1];
        outline->has_ends = true;
        outline->ends = a.y <= b.y || a.x < b.x ? (Query){a, b} : (Query){b, a};
    }
}

/* `is_walled` tells whether the rim looks like a rectangular maze's outer wall. */
static Outline read_rim(const Grid *grid, Box box, bool *is_walled) {
    Outline outline = {0};
    const uint32_t width = box.right - box.left, height = box.bottom - box.top,
                   between = height - lesser_of(height, 2);
    uint64_t top =
        scan_side(grid, (Point){box.left, box.top}, HEADING_RIGHT, width, &outline.openings);
    size_t in_top = outline.openings.count;
    uint64_t bottom = scan_side(grid, (Point){box.left, box.bottom - 1}, HEADING_RIGHT,
                                height > 1 ? width : 0, &outline.openings);
    if (in_top == 1 && outline.openings.count == 2)
        settle_if_two(&outline);
    uint64_t left =
        scan_side(grid, (Point){box.left, box.top + 1}, HEADING_DOWN, between, &outline.openings);
    uint64_t right = scan_side(grid, (Point){box.right - 1, box.top + 1}, HEADING_DOWN,
                               width > 1 ? between : 0, &outline.openings);
    settle_if_two(&outline);
    outline.rim_is_light = top + bottom + left + right > (uint64_t)width + between;
    *is_walled = 2 * greater_of(top, bottom) <= width && 2 * greater_of(left, right) <= height;
    for (int corner = 0; corner < 4; corner++)
        *is_walled &= !grid_is_open(grid, (Point){corner % 2 ? box.left : box.right - 1,
                                                  corner / 2 ? box.top : box.bottom - 1});
    return outline;
}

static void wall_margin(Grid *grid, Box box) {
    for (uint32_t y = 0; y < grid->height; y++) {
        grid_fill_run(grid, y, 0, y >= box.top && y < box.bottom ? box.left : grid->width, false);
        grid_fill_run(grid, y, box.right, grid->width, false);
    }
}

/* The corridors of a maze with light walls can pass for the walls of an irregular one. */
static bool is_maze_when_inverted(Grid *grid) {
    bool is_walled;
    grid_invert(grid);
    Outline outline = read_rim(grid, bounds_of(grid, false), &is_walled);
    grid_invert(grid);
    free(outline.openings.at);
    return is_walled && outline.openings.count > 0 && outline.openings.count <= 4;
}

/* Finds a rectangular maze whose only company is a small caption above or below it, beyond a blank
 * row. That is the usual kind, and needs no regions. */
static bool seal_between_captions(Grid *grid, Box all, Outline *outline) {
    uint32_t top = all.top + (all.bottom - all.top) / 2, bottom = top;
    while (top > all.top && grid_find_in_row(grid, top - 1, 0, false) < grid->width)
        top--;
    while (bottom < all.bottom && grid_find_in_row(grid, bottom, 0, false) < grid->width)
        bottom++;
    const Box box = bounds_in_rows(grid, false, top, bottom);
    const uint64_t caption_area =
        (uint64_t)(all.bottom - all.top - (bottom - top)) * (all.right - all.left);
    if (8 * caption_area > (uint64_t)(bottom - top) * (box.right - box.left))
        return false;
    bool is_walled;
    *outline = read_rim(grid, box, &is_walled);
    if (is_walled && outline->openings.count > 0) {
        wall_margin(grid, box);
        return true;
    }
    free(outline->openings.at);
    *outline = (Outline){0};
    return false;
}

/* Tries the grid without its captions, as a rectangle and then as any shape. */
static bool seal_irregular(Grid *grid, Outline *outline) {
    Grid bare;
    if (!usage_require(8.0 * (double)grid_area(grid), "finding the outline") ||
        !grid_copy(&bare, grid))
        return false;
    erase_captions(&bare);
    bool sealed;
    Box box = bounds_of(&bare, false);
    *outline = read_rim(&bare, box, &sealed);
    sealed = sealed && outline->openings.count > 0;
    if (sealed) {
        wall_margin(&bare, box);
    } else {
        *outline = (Outline){.openings = {outline->openings.at, 0, outline->openings.capacity}};
        sealed = seal_silhouette(&bare, box, &outline->openings);
        settle_if_two(outline);
    }
    grid_free(sealed ? grid : &bare);
    if (sealed)
        *grid = bare;
    return sealed;
}

Outline outline_seal(Grid *grid, Grid *as_drawn) {
    bool is_walled;
    Box box = bounds_of(grid, false);
    Outline plain = read_rim(grid, box, &is_walled), irregular = {0};
    if (as_drawn &&
        (!is_walled || box.right - box.left < grid->width || box.bottom - box.top < grid->height))
        grid_copy(as_drawn, grid);
    if (!is_walled && is_maze_when_inverted(grid)) {
        plain.has_ends = false;
        plain.rim_is_light = true;
    } else if (!is_walled &&
               (seal_between_captions(grid, box, &irregular) || seal_irregular(grid, &irregular))) {
        irregular.rim_is_light = plain.rim_is_light;
        free(plain.openings.at);
        return irregular;
    }
    free(irregular.openings.at);
    wall_margin(grid, box);
    return plain;
}

Outline outline_of_exact(const Grid *grid) {
    bool is_walled;
    Outline outline = read_rim(grid, (Box){0, 0, grid->width, grid->height}, &is_walled);
    if (outline.openings.count > 0)
        return outline;
    /* A map has no margin, so one that was made from a picture has solid wall there. */
    Box box = bounds_of(grid, true);
    Outline inner = read_rim(grid, box, &is_walled);
    if (inner.has_ends && inner.openings.count > 2 && inner.ends.start.y == box.top &&
        inner.ends.goal.y + 1 == box.bottom)
        return inner;
    free(inner.openings.at);
    return outline;
}
