#include "bench/settings.h"

#include "core/error.h"
#include "core/parallel.h"
#include "kernels/search/heuristic.h"

#define FIELD(type) ((type *)((char *)settings + flag->offset))

/* Each setter takes the flag, so that one serves many flags. */
#define SETTER(name)                                                                               \
    static bool name(const Flag *flag __attribute__((unused)), Settings *settings, char *value)

SETTER(set_text) {
    *FIELD(char *) = value;
    return *value || FAIL("--%s needs a value", flag->name);
}

SETTER(add_text) {
    LIST_APPEND(*FIELD(TextList), value);
    return *value || FAIL("--%s needs a value", flag->name);
}

SETTER(set_switch) {
    static const char *const words[] = {"false", "true", "no", "yes", "0", "1", "off", "on", NULL};
    int index = 1;
    if (value && !parse_choice(span_of(value), flag->name, words, &index))
        return false;
    *FIELD(bool) = index % 2;
    return true;
}

SETTER(set_interleaving) {
    bool valid = set_switch(flag, settings, value);
    settings->in_sequence = !settings->in_sequence;
    return valid;
}

SETTER(set_whole) {
    return parse_whole(span_of(value), flag->name, (uint64_t)flag->least, (uint64_t)flag->most,
                       FIELD(uint64_t));
}

static Span without_suffix(const char *value, char suffix) {
    Span span = span_of(value);
    span.end -= span.end > span.at && span.end[-1] == suffix;
    return span;
}

SETTER(set_real) {
    return parse_real(span_of(value), flag->name, flag->least, flag->most, FIELD(double));
}

SETTER(set_seconds) {
    return parse_real(without_suffix(value, 's'), flag->name, flag->least, flag->most,
                      FIELD(double));
}

SETTER(set_min_time) {
    if (*without_suffix(value, 'x').end)
        return parse_whole(without_suffix(value, 'x'), flag->name, 1, 1000000000,
                           &settings->effort.iterations);
    bool valid = set_seconds(flag, settings, value);
    settings->effort.iterations = settings->effort.min_time == 0;
    return valid;
}

/* "5%", "5" and "0.05" are the same. */
SETTER(set_threshold) {
    Span number = without_suffix(value, '%');
    if (!parse_real(number, flag->name, 0, 10000, &settings->threshold))
        return false;
    settings->threshold /= *number.end || settings->threshold >= 1 ? 100 : 1;
    return true;
}

SETTER(set_luminance) {
    bool valid = set_real(flag, settings, value);
    *FIELD(double) *= *FIELD(double) < 1 ? 255 : 1;
    return valid;
}

SETTER(set_depth) {
    bool valid = set_whole(flag, settings, value);
    settings->search.depth++;
    return valid;
}

SETTER(set_moves) {
    int index;
    bool valid =
        parse_choice(span_of(value), "number of moves", (const char *[]){"4", "8", NULL}, &index);
    settings->maze.moves = 4 + 4 * (uint64_t)index;
    return valid;
}

SETTER(set_place) {
    Span rest = span_of(value);
    Place *place = FIELD(Place);
    *place = (Place){.is_given = true, .has_y = strchr(value, ',')};
    if (parse_whole(span_take_until(&rest, ','), "", 0, INT32_MAX, &place->x) &&
        (!place->has_y || parse_whole(rest, "", 0, INT32_MAX, &place->y)))
        return true;
    return FAIL("--%s %s is outside any maze, or is not X,Y or a node id", flag->name, value);
}

SETTER(set_shard) {
    Span rest = span_of(value), index = span_take_until(&rest, '/');
    return parse_whole(rest, "N in --shard I/N", 1, 100000, &settings->shard_count) &&
           parse_whole(index, "I in --shard I/N", 0, settings->shard_count - 1, &settings->shard);
}

SETTER(set_heuristic) {
    int index;
    bool valid = parse_choice(span_of(value), "heuristic", heuristic_names, &index);
    settings->search.heuristic = index;
    return valid;
}

SETTER(set_format) {
    bool valid = parse_choice(span_of(value), "format",
                              (const char *[]){"console", "json", "csv", NULL}, FIELD(int));
    *FIELD(int) += FORMAT_CONSOLE;
    return valid;
}

SETTER(set_ending) {
    static const char *const names[] = {"png", "pbm", "txt", "map", "gr", NULL};
    static const char *const endings[] = {".png", ".pbm", ".txt", ".map", ".gr"};
    int index;
    if (!parse_choice(span_of(value), "format", names, &index))
        return false;
    settings->ending = endings[index];
    return true;
}

SETTER(set_placement) {
    return parse_choice(span_of(value), "placement", placement_names, &settings->placement);
}

SETTER(set_pages) {
    return parse_choice(span_of(value), "memory policy", page_policy_names, &settings->pages);
}

SETTER(set_generator) {
    return spec_set_generator(&settings->spec, span_of(value));
}

static bool means_all_threads(const char *text) {
    return strcmp(text, "all") == 0 || strcmp(text, "sweep") == 0;
}

static bool parse_threads(const char *text, int *threads) {
    uint64_t count = 0;
    const bool valid = parse_whole(span_of(text), "threads", 1, MOST_THREADS, &count);
    *threads = (int)count;
    return valid;
}

SETTER(add_threads) {
    if (!means_all_threads(value) && !parse_threads(value, &(int){0}))
        return false;
    return add_text(flag, settings, value);
}

#define AT(field) offsetof(Settings, field)
enum {
    IN_RUN = FOR_RUN | FOR_SUITE,
    SEARCHING = FOR_SOLVE | FOR_TRACE | IN_RUN,
    READING = SEARCHING | FOR_CONVERT,
};

const Flag flags[] = {
    {"output", "FILE", FOR_GEN | FOR_SOLVE | FOR_REPORT | FOR_CONVERT | FOR_TRACE | FOR_MERGE,
     set_text, AT(output), 0, 0, "where to write; also -o"},
    {"format", "NAME", FOR_GEN | FOR_CONVERT, set_ending, 0, 0, 0,
     "as an ending, such as txt; for -o -, which is standard output (default png)"},
    {"algo", "NAME", FOR_GEN, set_generator, 0, 0, 0, "the generator (default backtracker)"},
    {"suite", "NAME|FILE", FOR_RUN, set_text, AT(suite), 0, 0,
     "a suite from `list`, or your own file"},
    {"maze", "MAZE", IN_RUN, add_text, AT(mazes), 0, 0,
     "a file or a spec, where seed=1..10 is ten mazes; may repeat"},
    {"trace", "WORKLOAD", IN_RUN, add_text, AT(traces), 0, 0,
     "a trace file, a maze spec, or such as hold:size=1000; may repeat"},
    {"scen", "FILE", IN_RUN, set_text, AT(scenario), 0, 0,
     "queries from a .scen, .p2p or .ss file"},
    {"queries", "N", IN_RUN, set_whole, AT(queries), 1, 1e7,
     "seeded pairs of start and goal; with --scen, an even sample"},
    {"stage", "NAME", IN_RUN, add_text, AT(stages), 0, 0,
     "gen, decode, build or search (default all but decode); may repeat"},
    {"kernel", "NAME", SEARCHING, add_text, AT(kernels), 0, 0, "the search; see `list`"},
    {"queue", "NAME|FILE", FOR_SOLVE | IN_RUN, add_text, AT(queues), 0, 0,
     "a queue from `list`, or in run your own .c or .cpp file"},
    {"graph", "LEVEL", READING, add_text, AT(graphs), 0, 0, "grid, corner or junction"},
    {"threads", "N", FOR_GEN | READING, add_threads, AT(threads), 0, 0,
     "how many threads (default all)"},
    {"start", "X,Y", READING, set_place, AT(maze.start), 0, 0,
     "a pixel of the picture as saved, from 0; or a DIMACS node id"},
    {"goal", "X,Y", READING, set_place, AT(maze.goal), 0, 0, "the same, for the goal"},
    {"invert", NULL, READING, set_switch, AT(maze.read.invert), 0, 0,
     "the walls are lighter than the paths"},
    {"wall-below", "LUMINANCE", READING, set_luminance, AT(maze.read.wall_below), 0.001, 255,
     "darker pixels are wall, out of 255 (default the picture's midpoint)"},
    {"weights", "W", READING, set_whole, AT(maze.weights), 1, MOST_WEIGHT,
     "steps cost from 1 to W"},
    {"moves", "4|8", READING, set_moves, 0, 0, 0,
     "8 allows diagonals (default 4; 8 with a Moving AI scenario)"},
    {"heuristic", "NAME", SEARCHING, set_heuristic, 0, 0, 0,
     "manhattan, euclidean, octile, zero or line-probe"},
    {"heuristic-weight", "W", SEARCHING, set_real, AT(search.heuristic_weight), 0.001, 1000,
     "above 1, a path may not be the shortest"},
    {"depth", "N", FOR_SOLVE | IN_RUN, set_depth, AT(search.depth), 0, 1e18,
     "the most arcs, for depth-limited and iterative-deepening"},
    {"budget", "STEPS", FOR_SOLVE | IN_RUN, set_whole, AT(search.budget), 1, 1e18,
     "when a slow search gives up"},
    {"seed", "N", SEARCHING, set_whole, AT(search.seed), 0, 1e18,
     "for genetic, line-probe and --queries (default 1)"},
    {"explored", NULL, FOR_SOLVE, set_switch, AT(explored), 0, 0,
     "shade what the search settled, in order"},
    {"fit", "PIXELS", FOR_SOLVE, set_whole, AT(fit), 8, 30000,
     "scale the picture so that its longer side is this"},
    {"path", "FILE.csv", FOR_SOLVE, set_text, AT(path), 0, 0, "write the path's points in order"},
    {"steps", "FILE.html", FOR_SOLVE, set_text, AT(steps), 0, 0,
     "a page that replays the search on a small maze"},
    {"verify", NULL, FOR_SOLVE, set_switch, AT(verify), 0, 0,
     "also compare the length with the slow reference search"},
    {"json", NULL, FOR_SOLVE | FOR_COMPARE | FOR_LIST, set_switch, AT(json), 0, 0, "print JSON"},
    {"sanitize", NULL, FOR_RUN, set_switch, AT(sanitize), 0, 0,
     "first check your own queues under ASan and UBSan"},
    {"against", "BINARY", FOR_RUN, set_text, AT(against), 0, 0,
     "alternate with an older build, and compare"},
    {"threshold", "PERCENT", FOR_RUN | FOR_COMPARE | FOR_REPORT, set_threshold, 0, 0, 0,
     "the change that counts as a regression (default 5%)"},
    {"placement", "WHERE", FOR_RUN, set_placement, 0, 0, 0,
     "compact fills one socket first; spread takes turns"},
    {"memory", "POLICY", FOR_RUN, set_pages, 0, 0, 0, "first-touch, local or interleave"},
    {"timeout", "SECONDS", IN_RUN, set_seconds, AT(effort.timeout), 0.001, 1e6,
     "for one pass of a benchmark (default 600)"},
    {"time-each", "SECONDS", IN_RUN, set_seconds, AT(effort.time_each), 0.001, 1e6,
     "about how long to sample each benchmark (default 1)"},
    {"resume", NULL, FOR_RUN, set_switch, AT(resume), 0, 0,
     "finish the interrupted run that had the same flags"},
    {"shard", "I/N", FOR_RUN, set_shard, 0, 0, 0, "run share I of N, from 0"},
    {"benchmark_filter", "REGEX", FOR_RUN, set_text, AT(filter), 0, 0,
     "only names that match; after a leading -, only those that do not"},
    {"benchmark_list_tests", NULL, FOR_RUN, set_switch, AT(list_only), 0, 0,
     "print the names and stop"},
    {"benchmark_repetitions", "N", IN_RUN, set_whole, AT(effort.repetitions), 1, 100000,
     "samples of each (default 3 to 30, by their length)"},
    {"benchmark_min_time", "Ns|Nx", IN_RUN, set_min_time, AT(effort.min_time), 0, 1e6,
     "seconds or iterations in one sample (default 0.005s)"},
    {"benchmark_min_warmup_time", "SECONDS", IN_RUN, set_seconds, AT(effort.warmup_time), 0, 1e6,
     "run each for this long before its samples"},
    {"benchmark_enable_random_interleaving", NULL, FOR_RUN, set_interleaving, AT(in_sequence), 0, 0,
     "on by default; =false takes one benchmark at a time"},
    {"benchmark_perf_counters", "LIST", FOR_RUN, set_text, AT(counters), 0, 0,
     "such as cycles,instructions,cache-misses,branch-misses"},
    {"benchmark_format", "FORMAT", FOR_RUN, set_format, AT(format), 0, 0,
     "console, json or csv, for standard output"},
    {"benchmark_out", "FILE", FOR_RUN, set_text, AT(output), 0, 0,
     "the results file (default a new one under results/)"},
    {"benchmark_out_format", "FORMAT", FOR_RUN, set_format, AT(out_format), 0, 0,
     "json, csv or console, for that file"},
    {"baseline", "FILE|NAME", FOR_REPORT, set_text, AT(baseline), 0, 0,
     "older results to compare with, or the rival that ratios are to"},
    {"filter", "REGEX", FOR_REPORT, set_text, AT(filter), 0, 0,
     "only benchmarks whose names match"},
    {"rename", "OLD=NEW", FOR_REPORT, add_text, AT(renames), 0, 0,
     "another label for a queue, kernel or maze; may repeat"},
    {"width", "LENGTH", FOR_REPORT, set_text, AT(width), 0, 0,
     "of the figures, such as 3.3in or 84mm"},
    {0},
};

bool flag_repeats(const Flag *flag) {
    return flag->set == add_text || flag->set == add_threads;
}

Settings settings_default(void) {
    return (Settings){.spec = spec_default(), .threshold = 0.05, .search.seed = 1};
}

const char *last_of(const TextList *list) {
    return list->count ? list->at[list->count - 1] : NULL;
}

int threads_named(const char *text) {
    int threads = 0;
    return text && !means_all_threads(text) && parse_threads(text, &threads)
               ? threads
               : parallel_default_threads();
}

int settings_threads(const Settings *settings) {
    return threads_named(last_of(&settings->threads));
}

bool chosen_level(const Settings *settings, const Maze *maze, GraphLevel *level) {
    int index = graph_smallest_level(maze);
    bool valid = !settings->graphs.count || parse_choice(span_of(last_of(&settings->graphs)),
                                                         "graph", graph_level_names, &index);
    *level = index;
    return valid;
}
