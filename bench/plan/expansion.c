/* One block, multiplied out into named benchmarks. */
#include <inttypes.h>

#include "bench/catalogue.h"
#include "bench/plan/choices.h"
#include "bench/plan/plan.h"
#include "bench/plan/subject.h"
#include "bench/plan/sweep.h"
#include "bench/results/json.h"
#include "bench/search_flags.h"
#include "bench/workload.h"
#include "core/error.h"
#include "kernels/search/kernels.h"

typedef struct {
    Plan *plan;
    const PlanRequest *request;
    const Block *block;
    Choices choices;
    Group *group;
    const char *maze, *instance_of, *family; /* `instance_of` is the maze's name without its seed */
    const char *maze_suffix, *sweep;
    TextList scratch; /* texts that go when the block is done */
} Expansion;

static const char *for_now(Expansion *expansion, char *text) {
    return text_list_keep(&expansion->scratch, text);
}

static char *subject_suffix(const Subject *subject) {
    char *text = copy_text("");
    for (const Flag *flag = maze_flags; flag->name; flag++)
        append_flag(&text, flag, &subject->options);
    if (*subject->scenario)
        append_text(&text, "/scen:%s", path_base_name(subject->scenario));
    if (subject->queries)
        append_text(&text, "/queries:%" PRIu64, subject->queries);
    if (subject->queries && subject->query_seed != 1)
        append_text(&text, "/query-seed:%" PRIu64, subject->query_seed);
    return text;
}

static const char *maze_options_of(Expansion *expansion, Stage stage) {
    const PlanRequest *request = expansion->request;
    char *text = valid_text(stage == STAGE_GEN ? "" : expansion->maze_suffix);
    if (request->placement)
        append_text(&text, "/placement:%s", placement_names[request->placement]);
    if (request->pages)
        append_text(&text, "/memory:%s", page_policy_names[request->pages]);
    return for_now(expansion, text);
}

static const char *name_of(Expansion *expansion, const Task *task, const Label *label,
                           const char *maze) {
    char *name = format_text("%s/%s", label->stage, maze);
    const char *const parts[] = {label->graph, label->kernel, label->queue};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            append_text(&name, "/%s", parts[i]);
    if (task->stage != STAGE_QUEUE && task->stage != STAGE_DECODE)
        append_text(&name, "/threads:%d", task->threads);
    append_text(&name, "%s%s", label->kernel_options ? label->kernel_options : "",
                label->maze_options);
    return for_now(expansion, name);
}

/* Two files of the same base name are told apart by their paths. */
static void enter_group(Expansion *expansion, const Subject *subject) {
    Plan *plan = expansion->plan;
    const char *key =
        text_list_keep(&plan->texts, format_text("%s%s%s", subject->is_workload ? "trace " : "",
                                                 expansion->maze, expansion->maze_suffix));
    for (size_t i = 0; i < plan->groups.count; i++) {
        Group *group = expansion->group = &plan->groups.at[i];
        if (strcmp(group->key, key) != 0)
            continue;
        if (!file_exists(subject->source) || files_are_same(subject->source, group->subject.source))
            return;
        expansion->maze =
            for_now(expansion,
                    format_text("%s%s", strchr(subject->source, '/') ? "" : "./", subject->source));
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
    const char *maze = for_now(expansion, valid_text(expansion->maze));
    *(task.stage == STAGE_QUEUE ? &label.workload : &label.maze) = maze;
    label.stage = stage_names[task.stage];
    label.source = strcmp(subject->source, expansion->maze) != 0 ? subject->source : nullptr;
    label.instance_of = for_now(expansion, valid_text(expansion->instance_of));
    label.sweep = expansion->sweep;
    label.family = label.family ? label.family : expansion->family;
    label.graph =
        task.stage == STAGE_BUILD || label.kernel ? graph_level_names[task.level] : nullptr;
    label.maze_options = maze_options_of(expansion, task.stage);
    label.name = name_of(expansion, &task, &label, maze);
    if (is_planned(expansion, task.stage, label.name))
        return nullptr;
    Record record = record_create(label);
    record.threads = task.threads;
    record.facts.checksums = subject->checksums;
    LIST_APPEND(expansion->group->benchmarks,
                (Benchmark){.record = record, .task = task, .effort = expansion->block->effort});
    return &expansion->group->benchmarks.at[expansion->group->benchmarks.count - 1];
}

static void give_queue(Benchmark *benchmark, QueueChoice queue) {
    const Plugin *plugin = queue.plugin;
    snprintf(benchmark->task.queue, sizeof benchmark->task.queue, "%s",
             plugin       ? plugin->library
             : queue.type ? queue.type->name
                          : "");
    if (!plugin)
        return;
    benchmark->task.queue_at_load = plugin->traits.at_load;
    benchmark->queue_pops_singly = plugin->traits.pops_singly;
    benchmark->record.facts.checksums.queue_file = plugin->checksum;
    benchmark->fault = plugin->fault;
}

static void give_kernel(Benchmark *benchmark, KernelChoice choice) {
    const Plugin *plugin = choice.plugin;
    snprintf(benchmark->task.kernel, sizeof benchmark->task.kernel, "%s",
             plugin ? plugin->library : choice.kernel->name);
    if (!plugin)
        return;
    benchmark->task.kernel_at_load = plugin->traits.at_load;
    benchmark->record.facts.checksums.kernel_file = plugin->checksum;
    benchmark->fault = plugin->fault;
}

static int threads_used(const Kernel *kernel, Stage stage, int threads) {
    if (stage == STAGE_PREPARE)
        return kernel->prepares_in_parallel ? threads : 1;
    return kernel->is_parallel ? (int)lesser_of(threads, kernel->searches_backward ? 2 : threads)
                               : 1;
}

/* For the stage that prepares, or the one that searches. */
static void add_kernel_stage(Expansion *expansion, Stage stage, const Graph *graph,
                             KernelChoice choice, QueueChoice queue, int threads) {
    const Kernel *kernel = choice.kernel;
    Task task = {stage, graph->level, threads_used(kernel, stage, threads),
                 .options = expansion->block->search};
    const char *options = for_now(expansion, keep_search_flags(kernel, &task.options));
    queue = kernel->default_queue && stage == STAGE_SEARCH ? queue : (QueueChoice){};
    SearchSetup setup = {kernel, graph, queue.type, .options = task.options};
    const char *objection =
        kernel_complete_setup(&setup)
            ? nullptr
            : text_list_keep(&expansion->plan->texts, copy_text(error_message()));
    if (stage == STAGE_SEARCH && !queue.plugin)
        queue.type = setup.queue;
    Label label = {.family = kernel->is_textbook ? "textbook searches" : nullptr,
                   .kernel = kernel->name,
                   .kernel_options = options,
                   .peer_of = kernel->peer_of};
    if (stage == STAGE_SEARCH)
        label.queue = queue_choice_name(queue) ? queue_choice_name(queue) : "none";
    Benchmark *benchmark = add(expansion, task, label);
    if (!benchmark)
        return;
    benchmark->objection = objection;
    benchmark->takes_batches = stage == STAGE_SEARCH && kernel_takes_batches(&setup);
    give_kernel(benchmark, choice);
    give_queue(benchmark, queue);
}

static void add_kernel(Expansion *expansion, const Graph *graph, KernelChoice choice) {
    const Choices *choices = &expansion->choices;
    for (size_t i = 0; choices->stages >> STAGE_PREPARE & 1 && choice.kernel->prepare &&
                       i < choices->threads.count;
         i++)
        add_kernel_stage(expansion, STAGE_PREPARE, graph, choice, (QueueChoice){},
                         choices->threads.at[i]);
    for (size_t q = 0; choices->stages >> STAGE_SEARCH & 1 && q < choices->queues.count; q++)
        for (size_t i = 0; i < choices->threads.count; i++)
            add_kernel_stage(expansion, STAGE_SEARCH, graph, choice, choices->queues.at[q],
                             choices->threads.at[i]);
}

static void add_level(Expansion *expansion, const Maze *maze, GraphLevel level) {
    const Choices *choices = &expansion->choices;
    const Graph graph = graph_outline(maze, level);
    for (size_t i = 0; choices->stages >> STAGE_BUILD & 1 && graph_level_applies(maze, level) &&
                       i < choices->threads.count;
         i++)
        add(expansion, (Task){STAGE_BUILD, level, choices->threads.at[i], .kernel = ""}, (Label){});
    for (size_t k = 0; k < choices->kernels.count; k++)
        add_kernel(expansion, &graph, choices->kernels.at[k]);
}

/* Only the maze's kind matters here, so a spec's need not be generated. */
static void add_maze(Expansion *expansion, const Subject *subject, const Maze *maze,
                     bool is_generated) {
    const Choices *choices = &expansion->choices;
    expansion->maze_suffix = for_now(expansion, subject_suffix(subject));
    expansion->family = maze_is_network(maze)    ? "graphs"
                        : maze->weights.most > 1 ? "weighted mazes"
                                                 : "mazes";
    enter_group(expansion, subject);
    for (size_t i = 0;
         choices->stages >> STAGE_GEN & 1 && is_generated && i < choices->threads.count; i++)
        add(expansion, (Task){.stage = STAGE_GEN, .threads = choices->threads.at[i]}, (Label){});
    if (choices->stages >> STAGE_DECODE & 1 && !maze_is_network(maze))
        add(expansion, (Task){.stage = STAGE_DECODE, .threads = 1}, (Label){});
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
    if (!spec_parse(subject->source, &spec) ||
        (!expansion->request->lists_only && !check_spec_fits(subject->source, has_corner_graph)))
        return false;
    const Maze kind = {.weights.most =
                           subject->options.weights ? subject->options.weights : spec.weights,
                       .diagonals = subject->options.moves == 8};
    for (uint64_t left = spec.last_seed - spec.seed + 1; left > 0; left--, spec.seed++) {
        expansion->maze = for_now(expansion, spec_name(&spec, true));
        expansion->instance_of = for_now(expansion, spec_name(&spec, false));
        snprintf(subject->source, sizeof subject->source, "%s", expansion->maze);
        add_maze(expansion, subject, &kind, true);
    }
    return true;
}

static bool add_source(Expansion *expansion, const char *source) {
    const Block *block = expansion->block;
    Subject subject = {
        .options = block->maze, .queries = block->queries, .query_seed = block->search.seed};
    if (!subject.options.moves && expansion->choices.moves == 8)
        subject.options.moves = 8;
    if (!subject_locate(&subject, source, block->scenario))
        return false;
    if (names_a_spec(subject.source) && block->scenario && !expansion->request->lists_only) {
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
        for_now(expansion, copy_text(path_base_name(subject.source)));
    LIST_APPEND(expansion->plan->inputs, copy_text(subject.source));
    OpenSubject open;
    bool valid = subject_open(&subject, 1, &open);
    if (valid) {
        subject.checksums = subject_checksums(&open);
        add_maze(expansion, &subject, &open.loaded.maze, false);
    } else if (expansion->request->lists_only && error_take_memory_blame()) {
        Maze kind;
        valid = load_outline(subject.source, &subject.options, &kind);
        add_maze(expansion, &subject, &kind, false);
    }
    subject_close(&open);
    return valid;
}

static void add_replay(Expansion *expansion, QueueChoice queue) {
    Benchmark *benchmark = add(expansion, (Task){.stage = STAGE_QUEUE, .threads = 1},
                               (Label){.queue = queue_choice_name(queue)});
    if (benchmark)
        give_queue(benchmark, queue);
}

static void add_workload(Expansion *expansion, WorkloadName workload) {
    Subject subject = {.is_workload = true, .checksums.trace = workload.checksum};
    snprintf(subject.source, sizeof subject.source, "%s", workload.source);
    LIST_APPEND(expansion->plan->inputs, copy_text(workload.source));
    expansion->maze = workload.name;
    expansion->family = workload.family;
    expansion->instance_of = workload.instance_of;
    expansion->maze_suffix = "";
    enter_group(expansion, &subject);
    for (size_t i = 0; i < expansion->choices.queues.count; i++) {
        QueueChoice queue = expansion->choices.queues.at[i];
        for (size_t j = 0; !queue_choice_name(queue) && j < expansion->choices.all_queues.count;
             j++)
            add_replay(expansion, expansion->choices.all_queues.at[j]);
        if (queue_choice_name(queue))
            add_replay(expansion, queue);
    }
    add_replay(expansion, (QueueChoice){.type = &queue_of_floor});
}

static bool add_trace(Expansion *expansion, const char *source) {
    WorkloadNames workloads = {};
    const bool valid =
        workload_describe(source, !expansion->request->lists_only, &expansion->scratch, &workloads);
    for (size_t i = 0; valid && i < workloads.count; i++)
        add_workload(expansion, workloads.at[i]);
    free(workloads.at);
    return valid;
}

static bool add_each_point(Expansion *expansion, const TextList *sources,
                           bool (*add_point)(Expansion *expansion, const char *source)) {
    bool valid = true;
    for (size_t i = 0; valid && i < sources->count; i++) {
        TextList points = {};
        bool is_sweep;
        valid = sweep_expand(sources->at[i], &points, &is_sweep);
        expansion->sweep = is_sweep ? sources->at[i] : nullptr;
        for (size_t j = 0; valid && j < points.count; j++)
            valid = add_point(expansion, points.at[j]);
        text_list_free(&points);
    }
    return valid;
}

bool plan_add_block(Plan *plan, const PlanRequest *request, const Block *block) {
    Expansion expansion = {.plan = plan, .request = request, .block = block};
    bool valid = choices_resolve(plan, block, request->sanitizes, &expansion.choices);
    if (block->scenario)
        LIST_APPEND(plan->inputs, copy_text(block->scenario));
    if (valid && block->scenario && block->mazes.count == 0)
        valid = add_source(&expansion, nullptr);
    valid = valid && add_each_point(&expansion, &block->mazes, add_source) &&
            add_each_point(&expansion, &block->traces, add_trace);
    text_list_free(&expansion.scratch);
    choices_free(&expansion.choices);
    return valid;
}
