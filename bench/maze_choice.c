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
    return *(const uint64_t *)field == 8 ? show_whole(flag, field) : nullptr;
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
    return !place->is_given ? nullptr
           : place->has_y   ? format_text("%" PRIu64 ",%" PRIu64, place->x, place->y)
                            : format_text("%" PRIu64, place->x);
}

static bool take_walls(const Flag *flag, void *field, char *value) {
    if (!*value || (size_t)snprintf(field, flag->size, "%s", value) >= flag->size)
        return FAIL("--walls needs from 1 to %zu bytes of characters", flag->size - 1);
    return true;
}

static char *show_walls(const Flag *flag, const void *field) {
    (void)flag;
    return *(const char *)field ? copy_text(field) : nullptr;
}

static bool take_outside(const Flag *flag, void *field, char *value) {
    int index = 0;
    const bool valid = parse_choice(span_of(value), flag->name, flag->choices, &index);
    *(OutsideChoice *)field = OUTSIDE_WALL + index;
    return valid;
}

static char *show_outside(const Flag *flag, const void *field) {
    const OutsideChoice choice = *(const OutsideChoice *)field;
    return choice ? copy_text(flag->choices[choice - OUTSIDE_WALL]) : nullptr;
}

/* Benchmarks' names give these in this order. */
const Flag maze_flags[] = {
    {"weights", "W", "steps cost from 1 to W", take_whole, FIELD(MazeOptions, weights), .least = 1,
     .most = MOST_WEIGHT, .show = show_whole},
    {"moves", "4|8", "8 allows diagonals (default 4; 8 where a scenario or a search needs them)",
     take_moves, FIELD(MazeOptions, moves), .choices = (const char *const[]){"4", "8", nullptr},
     .show = show_moves},
    {"invert", nullptr, "the walls are lighter than the paths", take_switch,
     FIELD(MazeOptions, read.invert), .show = show_switch},
    {"wall-below", "LUMINANCE", "darker pixels are wall, out of 255 and no others", take_luminance,
     FIELD(MazeOptions, read.wall_below), .least = 0.001, .most = 255, .show = show_real},
    {"walls", "CHARS", "the characters that are wall in a text; all others are open", take_walls,
     FIELD(MazeOptions, read.walls), .show = show_walls},
    {"outside", "wall|open", "whether a path may go round the maze (default as it looks)",
     take_outside, FIELD(MazeOptions, read.outside),
     .choices = (const char *const[]){"wall", "open", nullptr}, .show = show_outside},
    {"start", "X,Y", "a pixel of the picture as saved, from 0; or a node's id", take_place,
     FIELD(MazeOptions, read.start), .show = show_place},
    {"goal", "X,Y", "the same, for the goal", take_place, FIELD(MazeOptions, read.goal),
     .show = show_place},
    {},
};

bool load_as_told(const char *source, const MazeOptions *options, int threads, LoadedMaze *loaded) {
    static const char *const remedies[] = {
        [REMEDY_NONE] = "",
        [REMEDY_WALLS] = "; name the characters that are wall with --walls CHARS",
        [REMEDY_OUTSIDE] = "; give --outside wall or --outside open",
        [REMEDY_INVERT] = "; give --invert if the walls are lighter than the paths"};
    return load_maze(source, options, threads, loaded) ||
           FAIL("%s%s", error_message(), remedies[loaded->reading.remedy]);
}

bool check_has_ends(const char *source, const LoadedMaze *loaded) {
    if (loaded->maze.has_ends)
        return true;
    if (maze_is_network(&loaded->maze))
        return FAIL("%s: a graph needs --start and --goal, as node ids", source);
    const Reading *reading = &loaded->reading;
    const Points *openings = &reading->openings.middles;
    const size_t shown = lesser_of(openings->count, 8);
    if (openings->count == 0)
        error_set("there is no opening in the outer wall");
    else if (strcmp(reading->outside, "open") == 0 && !reading->looks_inverted)
        error_set("there is no pair of marks, and no outer wall with two openings");
    else
        error_set("cannot tell the start and the goal from %zu opening%s, at", openings->count,
                  openings->count > 1 ? "s" : "");
    for (size_t i = 0;
         i < shown && (strcmp(reading->outside, "open") != 0 || reading->looks_inverted); i++)
        error_set("%s %u,%u%s", error_message(), openings->at[i].x, openings->at[i].y,
                  i + 1 == shown && shown < openings->count ? " ..." : "");
    const bool rim_is_light = 2 * reading->openings.total_width > reading->openings.perimeter;
    return FAIL("%s: %s; give --start X,Y and --goal X,Y%s", source, error_message(),
                reading->looks_inverted || rim_is_light
                    ? ", or --invert if the walls are lighter than the paths"
                    : "");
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
