#include "maze/reading/reading.h"

#include "core/error.h"
#include "maze/reading/outline.h"
#include "maze/reading/silhouette.h"

static const char *const end_names[2] = {"the start", "the goal"};

/* The start, then the goal. */
typedef struct {
    bool is_known[2];
    Point at[2];
} Ends;

static bool take_given(const Maze *maze, const ReadOptions *options, Ends *ends) {
    for (int end = 0; end < 2; end++) {
        const Place place = end ? options->goal : options->start;
        if (!place.is_given)
            continue;
        if (place.has_y == maze_is_network(maze))
            return FAIL("%s must be %s", end_names[end],
                        place.has_y ? "a node's id in a graph" : "X,Y in a maze");
        ends->is_known[end] = true;
        ends->at[end] = (Point){place.x - (place.has_y ? 0 : maze->network.first_id), place.y};
        if (!maze_check_point(maze, ends->at[end], end_names[end]))
            return false;
    }
    return true;
}

static void give_ends(Maze *maze, Ends ends) {
    maze->has_ends = ends.is_known[0] && ends.is_known[1];
    maze->ends = (Query){ends.at[0], ends.at[1]};
}

bool maze_take_given_ends(Maze *maze, const ReadOptions *options) {
    Ends ends = {{maze->has_ends, maze->has_ends}, {maze->ends.start, maze->ends.goal}};
    const bool valid = take_given(maze, options, &ends);
    give_ends(maze, ends);
    return valid;
}

/* A lone mark's partner is the opening that it does not stand in. */
static void fill_from_openings(Ends *ends, const Openings *openings, bool is_marked) {
    for (int end = 0; end < 2; end++) {
        const bool has_other = ends->is_known[!end];
        if (ends->is_known[end] || (is_marked && !has_other))
            continue;
        const Point other = ends->at[!end], own = end ? openings->ends.goal : openings->ends.start,
                    opposite = end ? openings->ends.start : openings->ends.goal;
        if (openings->has_ends &&
            (!is_marked || point_equals(other, own) || point_equals(other, opposite)))
            ends->at[end] = is_marked && point_equals(other, own) ? opposite : own;
        else if (has_other && openings->middles.count == 1 &&
                 !(is_marked && point_equals(other, openings->middles.at[0])))
            ends->at[end] = openings->middles.at[0];
        else
            continue;
        ends->is_known[end] = true;
    }
}

static Point nearest_opening(const Openings *openings, Point from) {
    Point nearest = openings->middles.at[0];
    for (size_t i = 1; i < openings->middles.count; i++)
        if (point_distance_squared(openings->middles.at[i], from) <
            point_distance_squared(nearest, from))
            nearest = openings->middles.at[i];
    return nearest;
}

static bool is_within(Point a, Point b, uint64_t reach) {
    return point_distance_squared(a, b) <= reach * reach;
}

/* Moves each end that is outside to its nearest opening. Returns false if that makes no sense:
 * there is no opening, or both have the same one, or the wall is in doubt and an end is far from
 * it. */
static bool lead_in(Ends *ends, const Outline *outline) {
    int moved = 0;
    for (int end = 0; end < 2; end++) {
        if (!ends->is_known[end] || grid_is_open(&outline->inside, ends->at[end]))
            continue;
        if (outline->openings.middles.count == 0)
            return false;
        const Point opening = nearest_opening(&outline->openings, ends->at[end]);
        if (outline->wall != OUTER_WALL_CLEAR &&
            !is_within(opening, ends->at[end], outline->corridor))
            return false;
        ends->at[end] = opening;
        moved++;
    }
    return moved < 2 || !point_equals(ends->at[0], ends->at[1]);
}

/* Walls off the outside, unless the ends or the user say that there is none. */
static bool settle_outside(Outline *outline, OutsideChoice choice, bool are_placed, Ends *ends,
                           Maze *maze, Reading *reading) {
    const bool has_both = ends->is_known[0] && ends->is_known[1];
    reading->outside = choice == OUTSIDE_OPEN || outline->wall == OUTER_WALL_NONE ? "open" : "none";
    if (choice == OUTSIDE_WALL)
        outline->wall = OUTER_WALL_CLEAR;
    if (!outline->inside.words || outline->wall == OUTER_WALL_NONE || choice == OUTSIDE_OPEN)
        return true;
    Ends inside = *ends;
    if (!lead_in(&inside, outline) || (outline->wall == OUTER_WALL_DOUBTFUL && !has_both)) {
        reading->outside = "open";
        return choice != OUTSIDE_WALL ||
               FAIL("an end is outside the outer wall, and has no opening of its own to lead to");
    }
    reading->outside = "walled off";
    const uint64_t nearby = 4 * (uint64_t)outline->corridor;
    const bool went_far = !is_within(inside.at[0], ends->at[0], nearby) ||
                          !is_within(inside.at[1], ends->at[1], nearby);
    if (are_placed && has_both && choice != OUTSIDE_WALL &&
        (outline->wall == OUTER_WALL_DOUBTFUL || (outline->is_irregular && went_far))) {
        reading->rival_ends = (Query){ends->at[0], ends->at[1]};
        reading->doubt =
            "this may be a maze, which a path may not go round, or obstacles in a field";
        reading->remedy = REMEDY_OUTSIDE;
        if (!grid_copy(&reading->rival, &maze->grid))
            return false;
    }
    *ends = inside;
    reading->as_drawn = maze->grid;
    maze->grid = outline->inside;
    outline->inside = (Grid){};
    return true;
}

/* Text is the grid. Only a shape drawn on blanks, with no ends to go by, is read as a picture is.
 */
static bool outline_text(const Drawing *drawing, const ReadOptions *options, Ends ends, Maze *maze,
                         Outline *outline) {
    bool is_walled;
    Openings rim = rim_read(&maze->grid, drawing->bounds, &is_walled);
    const bool may_be_shape = drawing->has_blank_floor && !(ends.is_known[0] && ends.is_known[1]) &&
                              (!is_walled || (rim.middles.count > 2 && rim.widest > 1));
    const bool is_mostly_wall = 3 * rim.total_width <= rim.perimeter;
    openings_free(&rim);
    if (options->outside == OUTSIDE_WALL || (may_be_shape && options->outside != OUTSIDE_OPEN)) {
        if (!outline_find(&maze->grid, outline))
            return false;
        if (options->outside == OUTSIDE_WALL ||
            (outline->wall > OUTER_WALL_NONE && outline->openings.has_ends))
            return true;
        outline_free(outline);
    }
    *outline =
        (Outline){OUTER_WALL_CLEAR, .openings = rim_read_exact(&maze->grid, drawing->bounds)};
    outline->openings.has_ends &= is_walled || (is_mostly_wall && !may_be_shape);
    return true;
}

static bool wall_off_margin(Box bounds, Ends ends, Maze *maze, Reading *reading) {
    if (box_area(bounds) == grid_area(&maze->grid) || reading->as_drawn.words)
        return true;
    if (!grid_copy(&reading->as_drawn, &maze->grid))
        return false;
    grid_fill_outside(&maze->grid, bounds, false);
    for (int end = 0; end < 2; end++)
        if (ends.is_known[end] && !grid_is_open(&maze->grid, ends.at[end]))
            return FAIL("%s %u,%u is in the margin. Title lines and indentation count, so the grid "
                        "begins at %u,%u",
                        end_names[end], ends.at[end].x, ends.at[end].y, bounds.left, bounds.top);
    return true;
}

static bool read_once(const Drawing *drawing, PageKind page, const ReadOptions *options, Maze *maze,
                      Reading *reading) {
    Ends ends = {{drawing->has_mark[0], drawing->has_mark[1]},
                 {drawing->marks[0], drawing->marks[1]}};
    const bool is_given = options->start.is_given || options->goal.is_given,
               is_marked = ends.is_known[0] || ends.is_known[1];
    if (!take_given(maze, options, &ends)) {
        const bool is_on_page = greater_of(ends.at[0].x, ends.at[1].x) < maze->grid.width &&
                                greater_of(ends.at[0].y, ends.at[1].y) < maze->grid.height;
        reading->remedy = page == PAGE_PICTURE && is_on_page &&
                                  2 * grid_count_open(&maze->grid) < grid_area(&maze->grid)
                              ? REMEDY_INVERT
                              : REMEDY_NONE;
        return false;
    }
    Outline outline = {.wall = OUTER_WALL_CLEAR};
    bool done = true;
    if (page == PAGE_EXACT && options->outside != OUTSIDE_WALL)
        outline.openings =
            rim_read_exact(&maze->grid, (Box){0, 0, maze->grid.width, maze->grid.height});
    else
        done = page == PAGE_TEXT ? outline_text(drawing, options, ends, maze, &outline)
                                 : outline_find(&maze->grid, &outline);
    const bool are_placed = ends.is_known[0] && ends.is_known[1];
    const char *marks = drawing->has_own_path ? "the tips of the drawn path" : "the marks";
    reading->ends = are_placed              ? (is_given ? "as given" : marks)
                    : is_given || is_marked ? "with an opening"
                                            : "the openings";
    if (outline.wall > OUTER_WALL_NONE || options->outside == OUTSIDE_WALL)
        fill_from_openings(&ends, &outline.openings, is_marked);
    done =
        done &&
        settle_outside(&outline, options->outside, is_given || is_marked, &ends, maze, reading) &&
        (page != PAGE_TEXT || wall_off_margin(drawing->bounds, ends, maze, reading));
    give_ends(maze, ends);
    reading->openings = outline.openings;
    reading->looks_inverted = outline.looks_inverted;
    grid_free(&outline.inside);
    return done;
}

static bool runs_from_end_to_end(const DrawnLine *line, const Maze *maze, const Reading *reading) {
    const Query ends = maze->ends, tips = line->tips;
    const bool is_in_maze =
        reading->openings.middles.count <= MOST_OPENINGS && strcmp(reading->outside, "open") != 0;
    const uint64_t corridor = is_in_maze ? corridor_width(&maze->grid, (Box){0, 0, maze->grid.width,
                                                                             maze->grid.height})
                                         : 0,
                   reach = 2 * (corridor + line->thickness) + 1;
    return maze->has_ends &&
           ((is_within(tips.start, ends.start, reach) && is_within(tips.goal, ends.goal, reach)) ||
            (is_within(tips.start, ends.goal, reach) && is_within(tips.goal, ends.start, reach)));
}

/* Reads the picture with its coloured line as floor. If that proves to be no path, it is ink. */
static bool read_with_line(Drawing *drawing, const ReadOptions *options, Maze *maze,
                           Reading *reading) {
    Grid inked;
    if (!grid_copy(&inked, &maze->grid))
        return false;
    for (uint64_t i = 0; i < grid_index_count(&inked) / 64; i++)
        inked.words[i] &= ~drawing->line.ink.words[i];
    if (read_once(drawing, PAGE_PICTURE, options, maze, reading) &&
        runs_from_end_to_end(&drawing->line, maze, reading)) {
        grid_free(&inked);
        drawing_describe_walls(drawing, "%s, but for a drawn path", reading->walls);
        return true;
    }
    reading_free(reading);
    grid_free(&maze->grid);
    maze->grid = inked;
    return read_once(drawing, PAGE_PICTURE, options, maze, reading);
}

static bool add_inverted_rival(const Drawing *drawing, const Maze *maze, Reading *reading) {
    if (!drawing->may_be_inverted || !maze->has_ends || reading->rival.words)
        return true;
    if (!grid_copy(&reading->rival, &maze->grid))
        return false;
    grid_invert(&reading->rival);
    grid_fill_outside(&reading->rival, drawing->bounds, false);
    for (int end = 0; end < 2; end++)
        if (drawing->has_mark[end])
            bitmap_set(reading->rival.words, grid_index(&reading->rival, drawing->marks[end]));
    reading->rival_ends = maze->ends;
    reading->doubt = "either 0 or 1 may be the wall";
    reading->remedy = REMEDY_WALLS;
    return true;
}

bool reading_make(Drawing *drawing, PageKind page, const ReadOptions *options, Maze *maze,
                  Reading *reading) {
    *maze = drawing->maze;
    drawing->maze = (Maze){};
    *reading = (Reading){};
    memcpy(reading->walls, drawing->walls, sizeof reading->walls);
    const bool done = maze_is_network(maze) ? maze_take_given_ends(maze, options)
                      : drawing->line.ink.words
                          ? read_with_line(drawing, options, maze, reading)
                          : read_once(drawing, page, options, maze, reading) &&
                                add_inverted_rival(drawing, maze, reading);
    memcpy(reading->walls, drawing->walls, sizeof reading->walls);
    return done;
}

void reading_free(Reading *reading) {
    openings_free(&reading->openings);
    grid_free(&reading->as_drawn);
    grid_free(&reading->rival);
    *reading = (Reading){};
}
