/* One answer of the editor: the real kernel runs once, watched, and its path is verified. */
#include "api/load.h"
#include "api/solver.h"
#include "bench/catalogue.h"
#include "bench/editor/editor.h"
#include "bench/pictures/page.h"
#include "bench/pictures/recording.h"
#include "bench/plugins/loader.h"
#include "bench/results/json.h"
#include "bench/search_flags.h"
#include "bench/system.h"
#include "bench/worker/crash.h"
#include "core/error.h"
#include "kernels/search/heuristic.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"

/* So that a search which repeats its work gives up in a moment, unless --budget says otherwise. */
enum { BUDGET = 2000000 };

typedef struct {
    const Editor *editor;
    json_t *request;
    FILE *stream;
    Kernel users_kernel;
    bool has_users_code;
} Job;

static Place place_of(int pixel, int width) {
    return (Place){.is_given = true, .has_y = true, .x = pixel % width, .y = pixel / width};
}

static bool read_drawing(json_t *request, LoadedMaze *loaded) {
    const char *pixels;
    size_t count;
    int width, start, goal, moves, weights;
    if (json_unpack(request, "{s:s%, s:i, s:i, s:i, s:i, s:i}", "pixels", &pixels, &count, "width",
                    &width, "start", &start, "goal", &goal, "moves", &moves, "weights",
                    &weights) != 0 ||
        width < 1 || count % width != 0 || start < 0 || goal < 0 || (moves != 4 && moves != 8))
        return FAIL("the request is not a drawing");
    if (weights < 1 || weights > MOST_WEIGHT)
        return FAIL("weights must be from 1 to %d", MOST_WEIGHT);
    if (!page_check_size(width, count / width))
        return false;
    uint8_t *walls = ALLOCATE(uint8_t, count + 1);
    for (size_t i = 0; i < count; i++)
        walls[i] = pixels[i] == '#';
    const MazeOptions options = {.read.start = place_of(start, width),
                                 .read.goal = place_of(goal, width),
                                 .weights = weights,
                                 .moves = moves};
    const bool is_loaded = load_cells(walls, width, count / width, &options, loaded);
    free(walls);
    return is_loaded;
}

static const Plugin *plugin_named(Job *job, PluginKind kind, const char *name) {
    const Editor *editor = job->editor;
    for (size_t i = 0; i < editor->plugins.count; i++)
        if (editor->plugins.at[i].kind == kind && strcmp(editor->plugins.at[i].name, name) == 0) {
            job->has_users_code = true;
            return &editor->plugins.at[i];
        }
    return nullptr;
}

static const Kernel *choose_kernel(Job *job) {
    const char *name = text_in(job->request, "kernel");
    const Plugin *plugin = plugin_named(job, PLUGIN_SEARCH, name);
    if (!plugin)
        return kernel_named(name);
    if (!load_kernel(plugin->library, &job->users_kernel))
        return nullptr;
    job->users_kernel.name = plugin->name;
    return &job->users_kernel;
}

static bool choose_queue(Job *job, SolverRequest *chosen) {
    const char *name = text_in(job->request, "queue");
    if (!chosen->kernel->default_queue || strcmp(name, "default") == 0)
        return true;
    const Plugin *plugin = plugin_named(job, PLUGIN_QUEUE, name);
    return (chosen->queue = plugin ? load_queue(plugin->library) : queue_type_named(name));
}

static bool choose_search(Job *job, SolverRequest *chosen) {
    *chosen = (SolverRequest){.options = job->editor->options, .threads = 1, .is_watched = true};
    int level, heuristic;
    if (!(chosen->kernel = choose_kernel(job)) || !choose_queue(job, chosen) ||
        !parse_choice(span_of(text_in(job->request, "graph")), "graph", graph_level_names,
                      &level) ||
        !parse_choice(span_of(text_in(job->request, "heuristic")), "heuristic", heuristic_names,
                      &heuristic))
        return false;
    chosen->level = (LevelChoice){true, level};
    chosen->options.heuristic = heuristic;
    if (!chosen->options.budget)
        chosen->options.budget = BUDGET;
    free(keep_search_flags(chosen->kernel, &chosen->options));
    return true;
}

/* The process ends with it, so it frees nothing. A wrong answer is still shown, with its fault. */
static bool search_and_record(void *context) {
    Job *job = context;
    LoadedMaze loaded;
    SolverRequest chosen;
    Solver solver;
    if (!read_drawing(job->request, &loaded) || !choose_search(job, &chosen) ||
        !solver_build(&solver, &loaded.maze, chosen) || !solver_open(&solver))
        return false;
    Recording recording = recording_create(&solver.graph);
    Observer observer = {.on_event = recording_note, .context = &recording};
    Searcher searcher = searcher_beside(&solver.searcher, &observer);
    const Query query = loaded.maze.ends;
    searcher_query(&searcher, query);
    Solution solution = {&searcher, query, .answer = searcher_answer(&searcher)};
    const bool is_right =
        verify_path(&solver.graph, query, solution.answer, 1, &solution.route) &&
        (!job->has_users_code || kernel_check_promise(&searcher.setup, solution.answer,
                                                      reference_length(&loaded.maze, query)));
    recording_write(&recording, &solution, is_right ? nullptr : error_message(), job->stream);
    return fflush(job->stream) == 0 || FAIL("there is no memory for the answer");
}

/* What the user's code prints is theirs to see, on standard error. */
static int search_aside(void *job) {
    divert_standard_output();
    crash_after_a_while();
    const bool is_done = search_and_record(job);
    fflush(stdout);
    return is_done;
}

bool editor_search(const Editor *editor, json_t *request, FILE *stream) {
    int is_done = false;
    if (!crash_isolate(search_aside, &(Job){editor, request, .stream = stream}, &is_done))
        return FAIL_IN("%s", text_in(request, "kernel"));
    return is_done;
}
