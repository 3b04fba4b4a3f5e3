/* One block of settings, multiplied out into named benchmarks. */
#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/plan/choices.h"
#include "bench/plan/plan.h"
#include "bench/plan/subject.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "bench/workload.h"
#include "core/error.h"

#include "kernels/search/heuristic.h"
#include "kernels/search/kernels.h"

typedef struct {
    Plan *plan;
    const Settings *block;
    Choices choices;
    Group *group;
    const char *maze, *instance_of, *family; /* `instance_of` is the maze's name without its seed */
    const char *maze_suffix;
} Expansion;

#define SUFFIX(text, condition, ...)                                                               \
    ((text) = (condition) ? lasting(format_text("%s/%s", text, lasting(format_text(__VA_ARGS__)))) \
                          : (text))

static const char *machine_suffix(const Settings *block) {
    const char *text = "";
    SUFFIX(text, block->placement, "placement:%s", placement_names[block->placement]);
    SUFFIX(text, block->pages, "memory:%s", page_policy_names[block->pages]);
    return text;
}

static const char *subject_suffix(const Subject *subject) {
    const MazeOptions *options = &subject->options;
    const char *text = "";
    SUFFIX(text, options->weights, "weights:%" PRIu64, options->weights);
    SUFFIX(text, options->moves == 8, "moves:8");
    SUFFIX(text, options->read.invert, "invert:true");
    SUFFIX(text, options->read.wall_below > 0, "wall-below:%g", options->read.wall_below);
    for (int end = 0; end < 2; end++) {
        Place place = end ? options->goal : options->start;
        SUFFIX(text, place.is_given, place.has_y ? "%s:%" PRIu64 ",%" PRIu64 : "%s:%" PRIu64,
               end ? "goal" : "start", place.x, place.y);
    }
    SUFFIX(text, *subject->scenario, "scen:%s", path_base_name(subject->scenario));
    SUFFIX(text, subject->queries, "queries:%" PRIu64, subject->queries);
    SUFFIX(text, subject->queries && subject->query_seed != 1, "query-seed:%" PRIu64,
           subject->query_seed);
    return text;
}

/* Clears the options that this kernel ignores, and names the rest. */
static const char *kernel_suffix(const Kernel *kernel, SearchOptions *options) {
    if (!kernel->is_informed)
        *options = (SearchOptions){
            .depth = options->depth, .budget = options->budget, .seed = options->seed};
    options->depth *= kernel->takes_depth;
    options->budget *= kernel->default_budget > 0;
    const char *text = "";
    SUFFIX(text, options->heuristic, "heuristic:%s", heuristic_names[options->heuristic]);
    SUFFIX(text, options->heuristic_weight > 0 && options->heuristic_weight != 1,
           "heuristic-weight:%g", options->heuristic_weight);
    SUFFIX(text, options->depth, "depth:%" PRIu64, options->depth - 1);
    SUFFIX(text, options->budget, "budget:%" PRIu64, options->budget);
    SUFFIX(text,
           options->seed != 1 && (kernel->is_seeded || options->heuristic == HEURISTIC_LINE_PROBE),
           "seed:%" PRIu64, options->seed);
    return text;
}

/* Two files of the same base name are told apart by their paths. */
static void enter_group(Expansion *expansion, const Subject *subject) {
    Plan *plan = expansion->plan;
    const char *key = lasting(format_text("%s%s%s", subject->is_workload ? "trace " : "",
                                          expansion->maze, expansion->maze_suffix));
    for (size_t i = 0; i < plan->groups.count; i++) {
        Group *group = expansion->group = &plan->groups.at[i];
        if (strcmp(group->key, key) != 0)
            continue;
        if (!file_exists(subject->source) || files_are_same(subject->source, group->subject.source))
            return;
        expansion->maze =
            lasting(format_text("%s%s", strchr(subject->source, '/') ? "" : "./", subject->source));
        expansion->instance_of = expansion->maze;
        enter_group(expansion, subject);
        return;
    }
    LIST_APPEND(plan->groups, (Group){.key = key, .subject = *subject});
    expansion->group = &plan->groups.at[plan->groups.count - 1];
}

static bool is_planned(const Expansion *expansion, Stage stage, const char *name) {
    for (size_t i = 0; i < expansion->plan->groups.count; i++) {
        const Group *group = &expansion->plan->groups.at[i];
        for (size_t j = 0;
             (group == expansion->group || stage == STAGE_GEN) && j < group->benchmarks.count; j++)
            if (strcmp(group->benchmarks.at[j].record.label.name, name) == 0)
                return true;
    }
    return false;
}

/* The label has what is particular to a search or a queue. Returns NULL for a repeat. */
static Benchmark *add(Expansion *expansion, Task task, Label label) {
    const Subject *subject = &expansion->group->subject;
    const char *maze = lasting(valid_text(expansion->maze));
    *(task.stage == STAGE_QUEUE ? &label.workload : &label.maze) = maze;
    label.stage = stage_names[task.stage];
    label.source = strcmp(subject->source, expansion->maze) != 0 ? subject->source : NULL;
    label.instance_of = lasting(valid_text(expansion->instance_of));
    label.family = label.family ? label.family : expansion->family;
    label.graph = task.stage == STAGE_BUILD || task.stage == STAGE_SEARCH
                      ? graph_level_names[task.level]
                      : NULL;
    label.maze_options = lasting(valid_text(
        lasting(format_text("%s%s", task.stage == STAGE_GEN ? "" : expansion->maze_suffix,
                            machine_suffix(expansion->block)))));
    const char *name = lasting(format_text("%s/%s", label.stage, maze));
    SUFFIX(name, label.graph, "%s", label.graph);
    SUFFIX(name, label.kernel, "%s", label.kernel);
    SUFFIX(name, label.queue, "%s", label.queue);
    SUFFIX(name, task.stage != STAGE_QUEUE && task.stage != STAGE_DECODE, "threads:%d",
           task.threads);
    label.name = lasting(format_text(
        "%s%s%s", name, label.kernel_options ? label.kernel_options : "", label.maze_options));
    if (is_planned(expansion, task.stage, label.name))
        return NULL;
    Record record = record_create(label);
    record.threads = task.threads;
    record.facts.checksums = subject->checksums;
    LIST_APPEND(expansion->group->benchmarks,
                (Benchmark){.record = record, .task = task, .effort = expansion->block->effort});
    return &expansion->group->benchmarks.at[expansion->group->benchmarks.count - 1];
}

static void give_queue(Benchmark *benchmark, QueueChoice queue) {
    snprintf(benchmark->task.queue, sizeof benchmark->task.queue, "%s",
             queue.identity ? queue.identity : "");
    benchmark->task.queue_at_load = queue.traits.at_load;
    benchmark->queue_pops_singly = queue.traits.pops_singly;
    benchmark->record.facts.checksums.queue_file = queue.checksum;
    benchmark->fault = queue.fault;
}

static void add_search(Expansion *expansion, const Graph *graph, const Kernel *kernel,
                       QueueChoice queue, int threads) {
    Task task = {
        STAGE_SEARCH, graph->level,
        kernel->is_parallel ? (int)lesser_of(threads, kernel->searches_backward ? 2 : threads) : 1,
        .options = expansion->block->search};
    snprintf(task.kernel, sizeof task.kernel, "%s", kernel->name);
    const char *options = kernel_suffix(kernel, &task.options);
    queue = kernel->default_queue ? queue : (QueueChoice){0};
    SearchSetup setup = {.graph = graph, .queue = queue.type, .options = task.options};
    const char *objection =
        kernel_complete_setup(kernel, &setup) ? NULL : lasting(format_text("%s", error_message()));
    if (!queue.name && setup.queue)
        queue = built_in_queue(setup.queue);
    Benchmark *benchmark = add(expansion, task,
                               (Label){.family = kernel->is_textbook ? "textbook searches" : NULL,
                                       .kernel = kernel->name,
                                       .kernel_options = options,
                                       .peer_of = kernel->peer_of,
                                       .queue = queue.name ? queue.name : "none"});
    if (!benchmark)
        return;
    benchmark->objection = objection;
    benchmark->takes_batches = kernel_takes_batches(kernel, &setup);
    give_queue(benchmark, queue);
}

static void add_level(Expansion *expansion, const Maze *maze, GraphLevel level) {
    const Choices *choices = &expansion->choices;
    const Graph graph = graph_outline(maze, level);
    for (size_t i = 0; choices->stages >> STAGE_BUILD & 1 && graph_level_applies(maze, level) &&
                       i < choices->threads.count;
         i++)
        add(expansion, (Task){STAGE_BUILD, level, choices->threads.at[i], .kernel = ""},
            (Label){0});
    for (size_t k = 0; choices->stages >> STAGE_SEARCH & 1 && k < choices->kernels.count; k++)
        for (size_t q = 0; q < choices->queues.count; q++)
            for (size_t i = 0; i < choices->threads.count; i++)
                add_search(expansion, &graph, choices->kernels.at[k], choices->queues.at[q],
                           choices->threads.at[i]);
}

/* Only the maze's kind matters here, so a spec's need not be generated. */
static void add_maze(Expansion *expansion, const Subject *subject, const Maze *maze,
                     bool is_generated) {
    const Choices *choices = &expansion->choices;
    expansion->maze_suffix = subject_suffix(subject);
    expansion->family = maze_is_network(maze)    ? "graphs"
                        : maze->weights.most > 1 ? "weighted mazes"
                                                 : "mazes";
    enter_group(expansion, subject);
    for (size_t i = 0;
         choices->stages >> STAGE_GEN & 1 && is_generated && i < choices->threads.count; i++)
        add(expansion, (Task){.stage = STAGE_GEN, .threads = choices->threads.at[i]}, (Label){0});
    if (choices->stages >> STAGE_DECODE & 1 && !maze_is_network(maze))
        add(expansion, (Task){.stage = STAGE_DECODE, .threads = 1}, (Label){0});
    for (size_t i = 0; i < choices->levels.count; i++)
        add_level(expansion, maze, choices->levels.at[i]);
    if (choices->levels.count == 0)
        add_level(expansion, maze, graph_smallest_level(maze));
}

static bool add_spec(Expansion *expansion, Subject *subject) {
    MazeSpec spec;
    bool has_corner_graph = false;
    for (size_t i = 0; i < expansion->choices.levels.count; i++)
        has_corner_graph |= expansion->choices.levels.at[i] == LEVEL_CORNER;
    if (!spec_parse(subject->source, &spec) || !check_spec_fits(subject->source, has_corner_graph))
        return false;
    const Maze kind = {.weights.most =
                           subject->options.weights ? subject->options.weights : spec.weights,
                       .diagonals = subject->options.moves == 8};
    for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
        expansion->maze = lasting(spec_name(&spec, true));
        expansion->instance_of = lasting(spec_name(&spec, false));
        snprintf(subject->source, sizeof subject->source, "%s", expansion->maze);
        add_maze(expansion, subject, &kind, true);
    }
    return true;
}

static bool add_source(Expansion *expansion, const char *source) {
    const Settings *block = expansion->block;
    Subject subject = {
        .options = block->maze, .queries = block->queries, .query_seed = block->search.seed};
    if (!subject_locate(&subject, source, block->scenario))
        return false;
    if (names_a_spec(subject.source) && block->scenario) {
        OpenSubject first;
        bool fits = subject_open(&subject, 1, &first);
        if (fits)
            subject.checksums = subject_checksums(&first);
        subject_close(&first);
        if (!fits)
            return false;
    }
    if (names_a_spec(subject.source))
        return add_spec(expansion, &subject);
    expansion->maze = expansion->instance_of =
        lasting(format_text("%s", path_base_name(subject.source)));
    LIST_APPEND(expansion->plan->inputs, lasting(format_text("%s", subject.source)));
    OpenSubject open;
    bool valid = subject_open(&subject, 1, &open);
    if (valid) {
        subject.checksums = subject_checksums(&open);
        add_maze(expansion, &subject, &open.loaded.maze, false);
    }
    subject_close(&open);
    return valid;
}

static void add_replay(Expansion *expansion, QueueChoice queue) {
    Benchmark *benchmark =
        add(expansion, (Task){.stage = STAGE_QUEUE, .threads = 1}, (Label){.queue = queue.name});
    if (benchmark)
        give_queue(benchmark, queue);
}

static void add_workload(Expansion *expansion, WorkloadName workload) {
    Subject subject = {.is_workload = true, .checksums.trace = workload.checksum};
    snprintf(subject.source, sizeof subject.source, "%s", workload.source);
    LIST_APPEND(expansion->plan->inputs, (char *)workload.source);
    expansion->maze = workload.name;
    expansion->family = workload.family;
    expansion->instance_of = workload.instance_of;
    expansion->maze_suffix = "";
    enter_group(expansion, &subject);
    for (size_t i = 0; i < expansion->choices.queues.count; i++) {
        QueueChoice queue = expansion->choices.queues.at[i];
        for (const QueueType *const *type = queue_types; !queue.name && *type; type++)
            add_replay(expansion, built_in_queue(*type));
        if (queue.name)
            add_replay(expansion, queue);
    }
    add_replay(expansion, built_in_queue(&queue_of_floor));
}

bool plan_add_block(Plan *plan, const Settings *block) {
    Expansion expansion = {.plan = plan, .block = block};
    bool valid = choices_resolve(block, &expansion.choices);
    if (block->scenario)
        LIST_APPEND(plan->inputs, (char *)block->scenario);
    if (valid && block->scenario && block->mazes.count == 0)
        valid = add_source(&expansion, NULL);
    for (size_t i = 0; valid && i < block->mazes.count; i++)
        valid = add_source(&expansion, block->mazes.at[i]);
    WorkloadNames workloads = {0};
    for (size_t i = 0; valid && i < block->traces.count; i++)
        valid = workload_describe(block->traces.at[i], &workloads);
    for (size_t i = 0; valid && i < workloads.count; i++)
        add_workload(&expansion, workloads.at[i]);
    free(workloads.at);
    choices_free(&expansion.choices);
    return valid;
}
