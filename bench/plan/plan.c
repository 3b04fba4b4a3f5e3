/* Which blocks a run has, and which of their benchmarks it keeps. */
#include "bench/plan/plan.h"

#include "bench/plan/suite.h"
#include "bench/plugins/user_queue.h"
#include "bench/system.h"
#include "core/checksum.h"
#include "core/error.h"

const char *const stage_names[] = {"gen", "decode", "build", "search", "queue", NULL};

#define OVERRIDE_LIST(field) (block.field = given->field.count ? given->field : block.field)

/* The command line's flags take the place of a suite's. */
static Settings overridden(Settings block, const Settings *given) {
    if (given->mazes.count || given->traces.count || given->scenario) {
        bool is_on_mazes = block.mazes.count > 0;
        block.mazes = is_on_mazes ? given->mazes : (TextList){0};
        block.traces = given->traces;
        block.scenario = is_on_mazes ? given->scenario : NULL;
    }
    OVERRIDE_LIST(kernels), OVERRIDE_LIST(graphs), OVERRIDE_LIST(threads), OVERRIDE_LIST(stages);
    block.placement = given->placement;
    block.pages = given->pages;
    block.sanitize = given->sanitize;
    for (const GivenFlag *each = given->given.at; each < given->given.at + given->given.count;
         each++)
        if (each->flag->scopes & FOR_SUITE && !flag_repeats(each->flag) &&
            each->flag->offset != offsetof(Settings, scenario))
            each->flag->set(each->flag, &block, each->value);
    return block;
}

static bool names_only_files(const TextList *queues) {
    for (size_t i = 0; i < queues->count; i++)
        if (!is_user_queue(queues->at[i]))
            return false;
    return queues->count > 0;
}

/* Built-in queues on the command line replace a block's. Users' files alone join them. */
static bool add_with_queues(Plan *plan, Settings block, const TextList *given) {
    TextList queues = {0};
    if (given->count == 0 || names_only_files(given)) {
        for (size_t i = 0; i < block.queues.count; i++)
            LIST_APPEND(queues, block.queues.at[i]);
        if (queues.count == 0)
            LIST_APPEND(queues, "default");
    }
    for (size_t i = 0; i < given->count; i++)
        LIST_APPEND(queues, given->at[i]);
    block.queues = queues;
    bool added = plan_add_block(plan, &block);
    free(queues.at);
    return added;
}

static bool add_blocks(Plan *plan, const Settings *settings) {
    if (!settings->suite &&
        (settings->mazes.count || settings->traces.count || settings->scenario)) {
        Settings block = *settings;
        block.queues = (TextList){0};
        return add_with_queues(plan, block, &settings->queues);
    }
    const char *name = settings->suite                       ? settings->suite
                       : names_only_files(&settings->queues) ? "first-look"
                                                             : "default";
    LIST_APPEND(plan->inputs, (char *)name);
    Suite suite = {0};
    bool valid = suite_load(name, &suite);
    for (size_t i = 0; valid && i < suite.count; i++)
        valid = add_with_queues(plan, overridden(suite.at[i], settings), &settings->queues);
    suite_free(&suite);
    return valid;
}

static void free_group(Group *group) {
    for (size_t i = 0; i < group->benchmarks.count; i++)
        record_free(&group->benchmarks.at[i].record);
    free(group->benchmarks.at);
}

static void filter_group(Group *group, bool (*keeps)(const void *context, const char *name),
                         const void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < group->benchmarks.count; i++)
        if (keeps(context, group->benchmarks.at[i].record.label.name))
            group->benchmarks.at[kept++] = group->benchmarks.at[i];
        else
            record_free(&group->benchmarks.at[i].record);
    group->benchmarks.count = kept;
}

static bool passes_filter(const void *filter, const char *name) {
    return name_filter_accepts(filter, name);
}

static bool is_not_among(const void *names, const char *name) {
    return names_find(names, name) == NAME_ABSENT;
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
    return cause < end ? cause->record.label.queue : NULL;
}

static void mark_rival_queues(Group *group) {
    Benchmark *const first = group->benchmarks.at, *const end = first + group->benchmarks.count;
    for (Benchmark *a = first; a < end; a++)
        for (const Benchmark *b = first; b < end; b++)
            a->task.counts_operations |= a->task.level == b->task.level &&
                                         strcmp(a->task.kernel, b->task.kernel) == 0 &&
                                         strcmp(a->task.queue, b->task.queue) != 0;
}

static bool has_users_queue(const Plan *plan) {
    for (const Group *group = plan->groups.at; group < plan->groups.at + plan->groups.count;
         group++)
        for (size_t i = 0; i < group->benchmarks.count; i++)
            if (group->benchmarks.at[i].record.facts.checksums.queue_file)
                return true;
    return false;
}

bool plan_create(const Settings *settings, Plan *plan) {
    *plan = (Plan){0};
    NameFilter filter;
    if (!name_filter_create(&filter, settings->filter))
        return false;
    bool valid = add_blocks(plan, settings), has_told = false;
    if (valid && settings->sanitize && !has_users_queue(plan))
        valid = FAIL("--sanitize checks a queue of your own; give its file to --queue");
    size_t kept = 0, groups = 0, numbered = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        Group *group = &plan->groups.at[i];
        const char *cause = give_all_the_same_loop(group);
        if (cause && !has_told)
            tell("%s cannot show its least key, so it and its rivals are popped one entry at a "
                 "time; see QUEUE_PEEKS in mazebench/queue.h",
                 cause);
        has_told |= cause != NULL;
        filter_group(group, passes_filter, &filter);
        mark_rival_queues(group);
        for (size_t j = 0; j < group->benchmarks.count; j++) {
            Record *record = &group->benchmarks.at[j].record;
            plan->checksum =
                checksum_bytes(plan->checksum, record->label.name, strlen(record->label.name));
            record->family_index = (double)numbered++;
        }
        if (group->benchmarks.count > 0 &&
            groups++ % greater_of(settings->shard_count, 1) == settings->shard) {
            plan->benchmark_count += group->benchmarks.count;
            plan->groups.at[kept++] = *group;
        } else {
            free_group(group);
        }
    }
    plan->groups.count = kept;
    name_filter_free(&filter);
    return valid && (groups > 0 || FAIL("no benchmark %s",
                                        settings->filter ? "matches the filter"
                                                         : "is named: give a maze or a trace"));
}

void plan_free(Plan *plan) {
    for (size_t i = 0; i < plan->groups.count; i++)
        free_group(&plan->groups.at[i]);
    free(plan->groups.at);
    free(plan->inputs.at);
}
