#include "maze/reading/rim.h"

/* Lists the middle of each open run along one side. Returns how many pixels are open. */
static uint64_t scan_side(const Grid *grid, Point at, Heading heading, uint32_t length,
                          Openings *openings) {
    uint64_t open = 0;
    for (uint32_t i = 0, run = 0; i <= length; i++, at = point_step(at, heading)) {
        if (i < length && grid_is_open(grid, at)) {
            run++;
        } else if (run > 0) {
            uint32_t back = run / 2 + 1;
            LIST_APPEND(openings->middles, (Point){at.x - back * HEADING_DX[heading],
                                                   at.y - back * HEADING_DY[heading]});
            openings->widest = greater_of(openings->widest, run);
            open += run;
            run = 0;
        }
    }
    openings->total_width += open;
    openings->perimeter += length;
    return open;
}

void openings_settle_if_two(Openings *openings) {
    if (!openings->has_ends && openings->middles.count == 2) {
        Point a = openings->middles.at[0], b = openings->middles.at[1];
        openings->has_ends = true;
        openings->ends = a.y <= b.y || a.x < b.x ? (Query){a, b} : (Query){b, a};
    }
}

void openings_free(Openings *openings) {
    free(openings->middles.at);
    *openings = (Openings){};
}

Openings rim_read(const Grid *grid, Box box, bool *is_walled) {
    Openings openings = {};
    const uint32_t width = box_width(box), height = box_height(box),
                   between = height - lesser_of(height, 2);
    const uint64_t top =
        scan_side(grid, (Point){box.left, box.top}, HEADING_RIGHT, width, &openings);
    const size_t in_top = openings.middles.count;
    const uint64_t bottom = scan_side(grid, (Point){box.left, box.bottom - 1}, HEADING_RIGHT,
                                      height > 1 ? width : 0, &openings);
    if (in_top == 1)
        openings_settle_if_two(&openings);
    const uint64_t left = scan_side(grid, (Point){box.left, box.top + 1}, HEADING_DOWN, between,
                                    &openings),
                   right = scan_side(grid, (Point){box.right - 1, box.top + 1}, HEADING_DOWN,
                                     width > 1 ? between : 0, &openings);
    openings_settle_if_two(&openings);
    *is_walled = 2 * greater_of(top, bottom) <= width && 2 * greater_of(left, right) <= height;
    for (int corner = 0; corner < 4; corner++)
        *is_walled &= !grid_is_open(grid, (Point){corner % 2 ? box.left : box.right - 1,
                                                  corner / 2 ? box.top : box.bottom - 1});
    return openings;
}

Openings rim_read_exact(const Grid *grid, Box box) {
    Openings outer = rim_read(grid, box, &(bool){false});
    if (outer.middles.count > 0)
        return outer;
    const Box open = grid_bounds(grid, true);
    Openings inner = rim_read(grid, open, &(bool){false});
    if (inner.has_ends && inner.middles.count > 2 && inner.ends.start.y == open.top &&
        inner.ends.goal.y + 1 == open.bottom)
        return inner;
    openings_free(&inner);
    return outer;
}
