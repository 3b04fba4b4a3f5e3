/* Each step is taken only if the one before finds no outer wall, and so the usual picture, a bare
 * rectangle, costs a walk round its rim:
 *   the bounds of all the ink;
 *   the same without a caption above or below;
 *   the bounds of the large walls alone;
 *   their silhouette, for any other shape.
 * Whatever is found, it is only a frame if there is a maze with openings well inside it.
 */
#include "maze/reading/outline.h"

#include "core/usage.h"
#include "maze/reading/silhouette.h"

enum { MOST_FRAMES = 2 };

void outline_free(Outline *outline) {
    grid_free(&outline->inside);
    openings_free(&outline->openings);
    *outline = (Outline){};
}

static bool has_several_corridors(const Outline *outline) {
    return grid_count_open(&outline->inside) >= 6 * (uint64_t)outline->corridor * outline->corridor;
}

/* An outer wall has few gaps, and short ones, and holds several corridors and not one room. */
static OuterWall judge(const Outline *outline, uint64_t enclosed_area) {
    const Openings *openings = &outline->openings;
    const uint64_t open = grid_count_open(&outline->inside);
    if (openings->middles.count <= 4 && 4 * openings->total_width <= openings->perimeter &&
        has_several_corridors(outline) && 5 * open >= enclosed_area)
        return OUTER_WALL_CLEAR;
    return openings->middles.count <= MOST_OPENINGS &&
                   3 * openings->total_width <= openings->perimeter && open > 0
               ? OUTER_WALL_DOUBTFUL
               : OUTER_WALL_NONE;
}

static bool take_rectangle(const Grid *grid, Box box, Outline *outline) {
    outline_free(outline);
    bool is_walled;
    outline->openings = rim_read(grid, box, &is_walled);
    if (is_walled && box_area(box) == grid_area(grid)) {
        outline->wall = OUTER_WALL_CLEAR;
        return true;
    }
    if (!grid_copy(&outline->inside, grid))
        return false;
    grid_fill_outside(&outline->inside, box, false);
    outline->corridor = corridor_width(grid, box);
    outline->wall = lesser_of(judge(outline, box_area(box)),
                              is_walled ? OUTER_WALL_CLEAR : OUTER_WALL_DOUBTFUL);
    return true;
}

static bool is_walled_box(const Grid *grid, Box box, size_t least_openings, size_t most_openings) {
    bool is_walled;
    Openings openings = rim_read(grid, box, &is_walled);
    is_walled &=
        openings.middles.count >= least_openings && openings.middles.count <= most_openings;
    openings_free(&openings);
    return is_walled;
}

/* A wide gap beside two others may be a notch in the outline. */
static bool is_plain_rectangle(const Grid *grid, Box box) {
    bool is_walled;
    Openings openings = rim_read(grid, box, &is_walled);
    is_walled &= openings.middles.count <= 2 || openings.widest < 3 ||
                 openings.widest < 3 * (uint64_t)corridor_width(grid, box);
    openings_free(&openings);
    return is_walled;
}

/* The rows round the middle, as far as a blank one each way, if what is left out is small. */
static Box without_captions(const Grid *grid, Box all) {
    uint32_t top = all.top + box_height(all) / 2, bottom = top;
    while (top > all.top && grid_find_in_row(grid, top - 1, 0, false) < grid->width)
        top--;
    while (bottom < all.bottom && grid_find_in_row(grid, bottom, 0, false) < grid->width)
        bottom++;
    const Box box = grid_bounds_in_rows(grid, false, top, bottom);
    return top < bottom && 8 * (uint64_t)(box_height(all) - (bottom - top)) * box_width(all) <=
                               box_area(box)
               ? box
               : all;
}

/* The corridors of a maze with light walls can pass for the walls of an irregular one. */
static bool is_maze_when_inverted(const Grid *grid, bool *is_maze) {
    Grid negative;
    if (4 * grid_count_open(grid) > 3 * grid_area(grid))
        return true;
    if (!grid_copy(&negative, grid))
        return false;
    grid_invert(&negative);
    *is_maze = is_walled_box(&negative, grid_bounds(&negative, false), 1, 3);
    grid_free(&negative);
    return true;
}

/* Many walls end at the edge of the page. */
static bool runs_off_the_page(const Grid *grid) {
    Openings openings = rim_read(grid, (Box){0, 0, grid->width, grid->height}, &(bool){false});
    const bool does = openings.middles.count > 3 * (size_t)MOST_OPENINGS;
    openings_free(&openings);
    return does;
}

/* Its one opening in each is narrow, as when a maze is cropped at a side. */
static bool has_top_and_bottom_walls(const Grid *grid, const Openings *openings) {
    bool has = openings->has_ends;
    for (int end = 0; has && end < 2; end++) {
        const Point middle = end ? openings->ends.goal : openings->ends.start;
        has = 8 * (uint64_t)(grid_find_in_row(grid, middle.y, middle.x, false) - middle.x) <
              grid->width;
    }
    return has;
}

/* If the square slid in at a door, what it left of the maze is in pieces. */
static bool is_whole(const Outline *outline) {
    const Openings *openings = &outline->openings;
    return outline->wall == OUTER_WALL_CLEAR && openings->middles.count <= 2 &&
           (!openings->has_ends ||
            grid_joins(&outline->inside, openings->ends.start, openings->ends.goal));
}

/* Otherwise it may be a tangle of obstacles, or one clump among others. A square's perimeter is 4
 * times the root of its area, and a diamond's, in pixels, under 6. */
static bool is_compact_and_alone(const Grid *grid, const Outline *shape, uint64_t area) {
    const uint64_t ink_within = area - grid_count_open(&shape->inside),
                   perimeter = shape->openings.perimeter;
    return perimeter * perimeter <= 40 * area &&
           3 * ink_within >= 2 * (grid_area(grid) - grid_count_open(grid));
}

/* A wider square is stopped by a wider door, but follows the outline less closely. */
static bool take_silhouette(const Grid *grid, const Grid *large_walls, Box box, Outline *outline) {
    static const uint32_t corridors_wide[] = {3, 6, 10};
    const uint32_t corridor = corridor_width(grid, box);
    /* A clump of solid obstacles is only a few times as wide as one of them. */
    const uint64_t pitch = corridor + wall_thickness(large_walls, box),
                   least_area = greater_of(box_area(box) / 4, 12 * pitch * pitch);
    bool is_lone_shape = true;
    for (size_t i = 0; i < COUNT_OF(corridors_wide) && !is_whole(outline); i++) {
        Outline found = {.corridor = corridor, .is_irregular = true};
        uint64_t area;
        if (!silhouette_find(grid, large_walls, box,
                             divide_up((uint64_t)corridors_wide[i] * corridor, 2), &found.inside,
                             &found.openings, &area))
            return false;
        if (found.inside.words && area > least_area && has_several_corridors(&found))
            found.wall = judge(&found, area);
        const bool is_better =
            i == 0 ? found.wall > OUTER_WALL_NONE : found.openings.has_ends && is_whole(&found);
        outline_free(is_better ? outline : &found);
        if (is_better) {
            *outline = found;
            is_lone_shape = area >= 30 * pitch * pitch && is_compact_and_alone(grid, &found, area);
        }
    }
    if (!is_lone_shape)
        outline->wall = lesser_of(outline->wall, OUTER_WALL_DOUBTFUL);
    return true;
}

static bool take_large_walls(const Grid *grid, Outline *outline) {
    Grid large, tidy = {};
    if (!usage_require(8.0 * (double)grid_area(grid), "finding the outline") ||
        !grid_copy(&large, grid))
        return false;
    keep_large_walls(&large);
    const Box box = grid_bounds(&large, false);
    bool done = grid_copy(&tidy, grid);
    if (done && is_plain_rectangle(&large, box)) {
        erase_walls_that_leave(&tidy, &large, box);
        done = take_rectangle(&tidy, box, outline);
    } else if (done) {
        done = take_silhouette(grid, &large, box, outline);
        /* A maze too small for a silhouette may still have an opening at a corner. */
        if (done && outline->wall == OUTER_WALL_NONE)
            done = take_rectangle(grid, box, outline);
        if (done && outline->openings.middles.count > 2 &&
            outline->openings.widest >= 3 * (uint64_t)outline->corridor)
            outline->openings.has_ends = false;
    }
    grid_free(&large);
    grid_free(&tidy);
    return done;
}

static bool find_outermost(const Grid *grid, Box all, Outline *outline) {
    if (is_plain_rectangle(grid, all))
        return take_rectangle(grid, all, outline);
    if (!is_walled_box(grid, all, 0, SIZE_MAX) &&
        !is_maze_when_inverted(grid, &outline->looks_inverted))
        return false;
    if (outline->looks_inverted || runs_off_the_page(grid)) {
        outline->openings = rim_read(grid, all, &(bool){false});
        outline->openings.has_ends =
            !outline->looks_inverted && has_top_and_bottom_walls(grid, &outline->openings);
        outline->wall = outline->openings.has_ends ? OUTER_WALL_CLEAR : OUTER_WALL_NONE;
        return true;
    }
    const Box uncaptioned = without_captions(grid, all);
    if (is_plain_rectangle(grid, uncaptioned) && is_walled_box(grid, uncaptioned, 1, SIZE_MAX))
        return take_rectangle(grid, uncaptioned, outline);
    return take_large_walls(grid, outline);
}

static bool ring_is_clear(const Grid *grid, Box ring) {
    bool is_clear = grid_find_in_row(grid, ring.top, ring.left, false) >= ring.right &&
                    grid_find_in_row(grid, ring.bottom - 1, ring.left, false) >= ring.right;
    for (uint32_t y = ring.top; is_clear && y < ring.bottom; y++)
        is_clear = grid_is_open(grid, (Point){ring.left, y}) &&
                   grid_is_open(grid, (Point){ring.right - 1, y});
    return is_clear;
}

/* Finds a blank ring inside the box, which parts a frame from what it holds. */
static bool find_moat(const Grid *grid, Box box, Box *moat) {
    for (uint32_t depth = 1; 4 * (uint64_t)depth < lesser_of(box_width(box), box_height(box));
         depth++) {
        *moat = (Box){box.left + depth, box.top + depth, box.right - depth, box.bottom - depth};
        if (ring_is_clear(grid, *moat))
            return true;
    }
    return false;
}

/* A moat no wider than a corridor may be a corridor, which the frame's own gaps would lead to. */
static void weigh_frame(Outline *frame, Outline *held, Box moat) {
    if (held->wall != OUTER_WALL_CLEAR || held->openings.middles.count == 0 ||
        (frame->openings.has_ends && !held->openings.has_ends))
        return;
    const Box box = grid_bounds(&held->inside, true);
    const uint64_t room =
        greater_of(box_width(moat) - box_width(box), box_height(moat) - box_height(box)) / 2;
    const bool is_tight = room <= 2 * (uint64_t)held->corridor && frame->wall > OUTER_WALL_NONE;
    if (is_tight && frame->openings.middles.count > 0 &&
        frame->openings.widest <= 2 * (uint64_t)held->corridor)
        return;
    outline_free(frame);
    *frame = *held;
    frame->wall = is_tight ? OUTER_WALL_DOUBTFUL : OUTER_WALL_CLEAR;
    *held = (Outline){};
}

static bool find_within(const Grid *grid, int frames_left, Outline *outline) {
    const Box all = grid_bounds(grid, false);
    if (!find_outermost(grid, all, outline))
        return false;
    Box moat;
    const bool has_moat =
        frames_left > 0 &&
        (find_moat(grid, all, &moat) ||
         (outline->inside.words && find_moat(grid, grid_bounds(&outline->inside, true), &moat)));
    if (!has_moat)
        return true;
    Grid unframed;
    Outline held = {};
    if (!grid_copy(&unframed, grid))
        return false;
    grid_fill_outside(&unframed, moat, true);
    const bool is_blank = grid_count_open(&unframed) == grid_area(grid),
               done = is_blank || find_within(&unframed, frames_left - 1, &held);
    if (done)
        weigh_frame(outline, &held, moat);
    outline_free(&held);
    grid_free(&unframed);
    return done;
}

bool outline_find(const Grid *grid, Outline *outline) {
    *outline = (Outline){};
    return find_within(grid, MOST_FRAMES, outline);
}
