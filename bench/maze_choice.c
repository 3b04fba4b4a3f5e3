#include "bench/maze_choice.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/usage.h"
#include "gen/generate.h"

static bool take_luminance(const Flag *flag, void *field, char *value) {
    const bool valid = take_real(flag, field, value);
    *(double *)field *= *(double *)field < 1 ? 255 : 1;
    return valid;
}

static bool take_moves(const Flag *flag, void *field, char *value) {
    int index = 0;
    const bool valid = parse_choice(span_of(value), "number of moves", flag->choices, &index);
    *(uint64_t *)field = 4 + 4 * (uint64_t)index;
    return valid;
}

static char *show_moves(const Flag *flag, const void *field) {
    return *(const uint64_t *)field == 8 ? show_whole(flag, field) : NULL;
}

static bool take_place(const Flag *flag, void *field, char *value) {
    Span rest = span_of(value);
    Place *place = field;
    *place = (Place){.is_given = true, .has_y = strchr(value, ',')};
    if (parse_whole(span_take_until(&rest, ','), "", 0, INT32_MAX, &place->x) &&
        (!place->has_y || parse_whole(rest, "", 0, INT32_MAX, &place->y)))
        return true;
    return FAIL("--%s %s is outside any maze, or is not X,Y or a node id", flag->name, value);
}

static char *show_place(const Flag *flag, const void *field) {
    (void)flag;
    const Place *place = field;
    return !place->is_given ? NULL
           : place->has_y   ? format_text("%" PRIu64 ",%" PRIu64, place->x, place->y)
                            : format_text("%" PRIu64, place->x);
}

/* Benchmarks' names give these in this order. */
const Flag maze_flags[] = {
    {"weights", "W", "steps cost from 1 to W", take_whole, FIELD(MazeChoice, options.weights),
     .least = 1, .most = MOST_WEIGHT, .show = show_whole},
    {"moves", "4|8", "8 allows diagonals (default 4; 8 where a scenario or a search needs them)",
     take_moves, FIELD(MazeChoice, options.moves), .choices = (const char *const[]){"4", "8", NULL},
     .show = show_moves},
    {"invert", NULL, "the walls are lighter than the paths", take_switch,
     FIELD(MazeChoice, options.read.invert), .show = show_switch},
    {"wall-below", "LUMINANCE",
     "darker pixels are wall, out of 255 (default the picture's midpoint)", take_luminance,
     FIELD(MazeChoice, options.read.wall_below), .least = 0.001, .most = 255, .show = show_real},
    {"start", "X,Y", "a pixel of the picture as saved, from 0; or a DIMACS node id", take_place,
     FIELD(MazeChoice, start), .show = show_place},
    {"goal", "X,Y", "the same, for the goal", take_place, FIELD(MazeChoice, goal),
     .show = show_place},
    {0},
};

static bool take_end(const Maze *maze, Place place, const char *flag, Point *end) {
    if (place.is_given && place.has_y == maze_is_network(maze))
        return FAIL("%s must be %s", flag,
                    place.has_y ? "a node id in a DIMACS graph" : "X,Y in a maze");
    if (place.is_given)
        *end = (Point){place.x - maze_is_network(maze), place.y};
    return maze_check_point(maze, *end, flag);
}

static void explain_openings(const Outline *outline) {
    const size_t count = outline->openings.count, shown = lesser_of(count, 8);
    if (count == 0)
        error_set("there is no opening in the outer wall");
    else
        error_set("cannot tell the start and the goal from %zu opening%s, at", count,
                  count > 1 ? "s" : "");
    for (size_t i = 0; i < shown; i++)
        error_set("%s %u,%u", error_message(), outline->openings.at[i].x,
                  outline->openings.at[i].y);
    error_set("%s%s; give --start X,Y and --goal X,Y%s", error_message(),
              shown < count ? " ..." : "",
              outline->rim_is_light ? ", or --invert if the walls are lighter than the paths" : "");
}

bool choose_ends(const char *source, const MazeChoice *choice, LoadedMaze *loaded) {
    Maze *maze = &loaded->maze;
    const Points *openings = &loaded->outline.openings;
    int given = choice->start.is_given + choice->goal.is_given;
    if (!maze->has_ends && given == 1 && openings->count == 1) {
        maze->ends = (Query){openings->at[0], openings->at[0]};
    } else if (!maze->has_ends && given < 2) {
        if (maze_is_network(maze))
            return FAIL("%s: a DIMACS graph needs --start and --goal, as node ids", source);
        explain_openings(&loaded->outline);
        return FAIL_IN("%s", source);
    }
    maze->has_ends = take_end(maze, choice->start, "--start", &maze->ends.start) &&
                     take_end(maze, choice->goal, "--goal", &maze->ends.goal);
    return maze->has_ends || FAIL_IN("%s", source);
}

bool check_spec_fits(const char *source, bool has_corner_graph) {
    /* The least that any generator's maze needs, with its bitmap, unless it is a mere corridor. */
    const double bytes_per_pixel = has_corner_graph ? 3 : 1;
    MazeSpec spec;
    if (!names_a_spec(source))
        return true;
    if (!spec_parse(source, &spec))
        return false;
    double least =
        lesser_of(spec.width, spec.height) > 100 ? bytes_per_pixel * spec.width * spec.height : 0;
    return (generate_check_memory(&spec, spec.height) &&
            usage_require(least, "at the least, searching this maze")) ||
           FAIL_IN("%s", source);
}
