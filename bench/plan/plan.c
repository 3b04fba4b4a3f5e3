/* Which blocks a run has, and which of their benchmarks it keeps. */
#include "bench/plan/plan.h"

#include "bench/plan/suite.h"
#include "bench/plan/versions.h"
#include "bench/system.h"
#include "core/checksum.h"
#include "core/error.h"

const char *const stage_names[] = {"gen", "decode", "build", "prepare", "search", "queue", nullptr};

/* The command line's flags take the place of a suite's. The kernels and queues are seen to later.
 */
static Block overridden(Block block, const Block *typed, const GivenFlags *given) {
    const bool is_on_mazes = block.mazes.count > 0;
    Bindings bindings = {};
    bind_block(&bindings, &block);
    for (const GivenFlag *each = given->at; each < given->at + given->count; each++) {
        const Binding *binding = binding_named(&bindings, span_of(each->flag->name));
        if (binding && !flag_repeats(each->flag))
            each->flag->set(each->flag, binding->field, each->value);
    }
    free(bindings.at);
    if (typed->mazes.count || typed->traces.count || typed->scenario) {
        block.mazes = is_on_mazes ? typed->mazes : (TextList){};
        block.traces = typed->traces;
        block.scenario = is_on_mazes ? typed->scenario : nullptr;
    }
    block.graphs = typed->graphs.count ? typed->graphs : block.graphs;
    block.threads = typed->threads.count ? typed->threads : block.threads;
    block.stages = typed->stages.count ? typed->stages : block.stages;
    return block;
}

static bool names_only_files(const TextList *names) {
    for (size_t i = 0; i < names->count; i++)
        if (!is_plugin(names->at[i]))
            return false;
    return names->count > 0;
}

/* Built-in names on the command line replace a block's. Users' files alone join them. */
static TextList rivals(const TextList *own, const TextList *typed) {
    TextList names = {};
    if (typed->count == 0 || names_only_files(typed)) {
        for (size_t i = 0; i < own->count; i++)
            LIST_APPEND(names, own->at[i]);
        if (names.count == 0)
            LIST_APPEND(names, "default");
    }
    for (size_t i = 0; i < typed->count; i++)
        LIST_APPEND(names, typed->at[i]);
    return names;
}

static bool add_with_rivals(Plan *plan, const PlanRequest *request, Block block) {
    block.kernels = rivals(&block.kernels, &request->block.kernels);
    block.queues = rivals(&block.queues, &request->block.queues);
    const bool added = plan_add_block(plan, request, &block);
    free(block.kernels.at);
    free(block.queues.at);
    return added;
}

static bool add_blocks(Plan *plan, const PlanRequest *request, const GivenFlags *given) {
    const Block *typed = &request->block;
    if (!request->suite && (typed->mazes.count || typed->traces.count || typed->scenario)) {
        Block block = *typed;
        block.kernels = block.queues = (TextList){};
        return add_with_rivals(plan, request, block);
    }
    bool has_users_search = false;
    for (size_t i = 0; i < typed->kernels.count; i++)
        has_users_search |= is_plugin(typed->kernels.at[i]);
    const char *name = request->suite                     ? request->suite
                       : names_only_files(&typed->queues) ? "first-look"
                       : has_users_search                 ? "first-search"
                                                          : "default";
    LIST_APPEND(plan->inputs, copy_text(name));
    Suite suite = {};
    bool valid = suite_load(name, &suite);
    for (size_t i = 0; valid && i < suite.blocks.count; i++)
        valid = add_with_rivals(plan, request, overridden(suite.blocks.at[i], typed, given));
    suite_free(&suite);
    return valid;
}

static bool add_blocks_and_old_version(Plan *plan, PlanRequest request, const GivenFlags *given) {
    request.block = block_copy(&request.block);
    const bool valid =
        (!request.old_version || versions_enter(plan, request.old_version, &request.block)) &&
        add_blocks(plan, &request, given);
    block_free(&request.block);
    return valid;
}

static void free_group(Group *group) {
    for (size_t i = 0; i < group->benchmarks.count; i++)
        record_free(&group->benchmarks.at[i].record);
    free(group->benchmarks.at);
}

static void filter_group(Group *group, bool (*keeps)(const void *context, Record *record),
                         const void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < group->benchmarks.count; i++)
        if (keeps(context, &group->benchmarks.at[i].record))
            group->benchmarks.at[kept++] = group->benchmarks.at[i];
        else
            record_free(&group->benchmarks.at[i].record);
    group->benchmarks.count = kept;
}

static bool passes_filter(const void *filter, Record *record) {
    return name_filter_accepts(filter, record->label.name);
}

static bool is_not_among(const void *names, Record *record) {
    return names_find(names, record->label.name) == NAME_ABSENT;
}

static bool is_either_version(const void *plan, Record *record) {
    return versions_admit(plan, record);
}

void plan_set_repetitions(Plan *plan, uint64_t repetitions, bool is_dry) {
    for (Group *group = plan->groups.at; group < plan->groups.at + plan->groups.count; group++)
        for (size_t i = 0; i < group->benchmarks.count; i++) {
            Effort *effort = &group->benchmarks.at[i].effort;
            if (is_dry)
                *effort = (Effort){.sample.iterations = 1, .timeout = effort->timeout};
            effort->repetitions = repetitions;
        }
}

void plan_drop_finished(Plan *plan, const Results *results) {
    Names finished;
    free(results_index(results, &finished));
    plan->benchmark_count = 0;
    for (Group *group = plan->groups.at; group < plan->groups.at + plan->groups.count; group++) {
        filter_group(group, is_not_among, &finished);
        plan->benchmark_count += group->benchmarks.count;
    }
    names_free(&finished);
}

/* Batches are worth more than the difference between many heaps. So if one queue on a maze cannot
 * give them, none is asked to, and the names say so. Returns that queue's name, or NULL. */
static const char *give_all_the_same_loop(Group *group) {
    Benchmark *const first = group->benchmarks.at, *const end = first + group->benchmarks.count;
    const Benchmark *cause = first;
    while (cause < end && !(cause->takes_batches && cause->queue_pops_singly))
        cause++;
    for (Benchmark *benchmark = first; cause < end && benchmark < end; benchmark++) {
        if (!benchmark->takes_batches)
            continue;
        benchmark->task.options.pops_singly = true;
        append_text((char **)&benchmark->record.label.name, POPS_SINGLY_OPTION);
        append_text((char **)&benchmark->record.label.kernel_options, POPS_SINGLY_OPTION);
    }
    return cause < end ? cause->record.label.queue : nullptr;
}

static void mark_rival_queues(Group *group) {
    Benchmark *const first = group->benchmarks.at, *const end = first + group->benchmarks.count;
    for (Benchmark *a = first; a < end; a++)
        for (const Benchmark *b = first; b < end; b++)
            a->task.counts_operations |= a->task.stage == b->task.stage &&
                                         a->task.level == b->task.level &&
                                         strcmp(a->task.kernel, b->task.kernel) == 0 &&
                                         strcmp(a->task.queue, b->task.queue) != 0;
}

bool plan_create(const PlanRequest *request, const GivenFlags *given, Plan *plan) {
    *plan = (Plan){};
    NameFilter filter;
    if (!name_filter_create(&filter, request->filter))
        return false;
    bool valid = add_blocks_and_old_version(plan, *request, given), has_told = false;
    if (valid && request->sanitizes && plan->plugins.count == 0)
        valid = FAIL("--sanitize checks a file of your own; give it to --queue or --kernel");
    size_t kept = 0, groups = 0, numbered = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        Group *group = &plan->groups.at[i];
        if (valid && plan->new_version)
            filter_group(group, is_either_version, plan);
        const char *cause = give_all_the_same_loop(group);
        if (cause && !has_told)
            tell("%s cannot show its least key, so it and its rivals are popped one entry at a "
                 "time; see QUEUE_PEEKS in mazebench/queue.h",
                 cause);
        has_told |= cause != nullptr;
        filter_group(group, passes_filter, &filter);
        mark_rival_queues(group);
        for (size_t j = 0; j < group->benchmarks.count; j++) {
            Record *record = &group->benchmarks.at[j].record;
            plan->checksum =
                checksum_bytes(plan->checksum, record->label.name, strlen(record->label.name));
            record->family_index = (double)numbered++;
        }
        if (group->benchmarks.count > 0 &&
            groups++ % greater_of(request->shard.count, 1) == request->shard.index) {
            plan->benchmark_count += group->benchmarks.count;
            plan->groups.at[kept++] = *group;
        } else {
            free_group(group);
        }
    }
    plan->groups.count = kept;
    name_filter_free(&filter);
    if (valid && groups == 0)
        return FAIL("no benchmark %s", request->filter     ? "matches the filter"
                                       : plan->new_version ? "uses your file"
                                                           : "is named: give a maze or a trace");
    return valid;
}

void plan_free(Plan *plan) {
    for (size_t i = 0; i < plan->groups.count; i++)
        free_group(&plan->groups.at[i]);
    free(plan->groups.at);
    text_list_free(&plan->inputs);
    text_list_free(&plan->texts);
    for (size_t i = 0; i < plan->plugins.count; i++) {
        plugin_free(plan->plugins.at[i]);
        free(plan->plugins.at[i]);
    }
    free(plan->plugins.at);
}
