/* What `solve` can be asked for. */
#include "bench/catalogue.h"
#include "bench/cli/solve.h"
#include "bench/cli/streams.h"
#include "bench/search_flags.h"
#include "core/error.h"

static const Flag flags[] = {
    OUTPUT_FLAG(SolveOptions, picture, false),
    {"kernel", "NAME|FILE", "a search from `list`, or your own .c or .cpp file", take_text_once,
     FIELD(SolveOptions, kernel)},
    {"queue", "NAME|FILE", "a queue from `list`, or your own .c or .cpp file", take_text_once,
     FIELD(SolveOptions, queue)},
    {"explored", nullptr, "shade what the search settled, in order", take_switch,
     FIELD(SolveOptions, shows_explored)},
    {"fit", "PIXELS", "scale the picture so that its longer side is this", take_whole,
     FIELD(SolveOptions, fit), .least = 8, .most = 30000},
    {"path", "FILE.csv", "write the path's points in order", take_text, FIELD(SolveOptions, path)},
    {"steps", "FILE.html", "a page that replays the search on a small maze", take_text,
     FIELD(SolveOptions, steps)},
    {"queries", "N", "print CSV of the lengths of seeded pairs; with --scen, of an even sample",
     take_whole, FIELD(SolveOptions, queries), .least = 1, .most = 1e7},
    {"scen", "FILE", "the same for the pairs in a .scen, .p2p or CSV file", take_text,
     FIELD(SolveOptions, scenario)},
    {"verify", nullptr, "also compare the length with the slow reference search", take_switch,
     FIELD(SolveOptions, verifies)},
    {"sanitize", nullptr, "first check your own search or queue under ASan and UBSan", take_switch,
     FIELD(SolveOptions, sanitizes)},
    {"json", nullptr, "print JSON", take_switch, FIELD(SolveOptions, json)},
    {},
};

void declare_solve_flags(Bindings *bindings, void *context) {
    SolveOptions *options = context;
    options->search = DEFAULT_SEARCH_OPTIONS;
    bind_flags(bindings, flags, options);
    bind_maze_request(bindings, &options->maze);
    bind_search_flags(bindings, &options->search);
}

bool solve_writes_to_standard_output(const SolveOptions *options) {
    return options->picture == standard_output || options->steps == standard_output ||
           options->path == standard_output;
}

static bool check_picture(const char *picture) {
    if (picture == standard_output)
        return check_takes_binary(picture);
    return path_has_ending(picture, ".png") || strncmp(picture, "/dev/", 5) == 0 ||
           FAIL("%s: the picture is a PNG, so its name must end in .png", picture);
}

static bool check_outputs(const SolveOptions *options, const char *source) {
    const char *const outputs[] = {options->steps, options->path, options->picture};
    const char *const names[] = {"--steps", "--path", "-o"};
    const ReadOptions *read = &options->maze.options.read;
    if (solve_has_many_queries(options) &&
        (options->steps || options->path || options->picture || options->json ||
         read->start.is_given || read->goal.is_given))
        return FAIL("--queries and --scen print CSV; --start, --goal, -o, --path, --steps and "
                    "--json are for one query");
    if ((options->shows_explored || options->fit) && !options->picture)
        return FAIL("--explored and --fit need -o FILE.png");
    if (options->json && solve_writes_to_standard_output(options))
        return FAIL("--json takes standard output, so the other outputs need files");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] && !check_output(outputs[i], source))
            return false;
        for (size_t earlier = 0; outputs[i] && earlier < i; earlier++)
            if (outputs[earlier] && paths_are_same(outputs[earlier], outputs[i]))
                return FAIL("%s and %s need a file each", names[earlier], names[i]);
    }
    return !options->picture || check_picture(options->picture);
}

static bool choose_kernel(SolveJob *job) {
    const char *name = job->options.kernel;
    if (name && !is_plugin(name))
        return (job->request.kernel = kernel_named(name));
    if (name && !plugin_build(&job->users_kernel, PLUGIN_SEARCH, name, job->options.sanitizes))
        return false;
    job->request.kernel = name ? &job->users_kernel.outline : nullptr;
    return true;
}

static bool choose_queue(SolveJob *job) {
    const char *name = job->options.queue;
    const Kernel *kernel = job->request.kernel;
    if (name && kernel && !kernel->default_queue)
        return FAIL("%s takes no --queue", kernel->name);
    if (name && is_plugin(name))
        return plugin_build(&job->users_queue, PLUGIN_QUEUE, name, job->options.sanitizes);
    return !name || (job->request.queue = queue_type_named(name));
}

bool solve_check_request(SolveJob *job) {
    SolveOptions *options = &job->options;
    const LevelChoice level = options->maze.level;
    job->request = (SolverRequest){.level = level,
                                   .options = options->search,
                                   .threads = options->maze.threads,
                                   .is_watched = options->shows_explored || options->steps};
    if (!check_outputs(options, job->source) || !choose_kernel(job) || !choose_queue(job))
        return false;
    if (options->sanitizes && !solve_has_users_code(job))
        return FAIL("--sanitize checks a file of your own; give it to --kernel or --queue");
    const Kernel *kernel = job->request.kernel;
    if (kernel && !options->maze.options.moves)
        options->maze.options.moves = kernel->needs_moves;
    /* With no kernel named, a heuristic chooses A*. */
    return check_search_flags(kernel ? kernel : &astar_kernel, &options->search) &&
           check_spec_fits(job->source, level.is_given && level.level == LEVEL_CORNER);
}
