#include "bench/results/contest.h"

#include <inttypes.h>
#include <string.h>

#include "bench/results/typical_time.h"

typedef struct {
    Contests contests;
    Names keys;
    bool pools;
} Draw;

static Contest *contest_for(Draw *draw, ContestKind kind, const char *title) {
    const size_t index = names_add_formatted(&draw->keys, "%d %s", kind, title);
    if (index == draw->contests.count)
        LIST_APPEND(draw->contests, (Contest){.kind = kind, .title = copy_text(title)});
    return &draw->contests.at[index];
}

/* Two mazes of one name are two instances. */
static Instance *instance_for(Contest *contest, const Record *record, const char *name,
                              const char *variant) {
    const size_t index = names_add_formatted(&contest->instance_keys, "%" PRIx64 " %s",
                                             record->facts.checksums.maze, name);
    if (index == contest->instances.count)
        LIST_APPEND(contest->instances,
                    (Instance){.workload = names_add_formatted(&contest->workloads, "%s%s%s",
                                                               record->label.instance_of,
                                                               record->label.maze_options, variant),
                               .name = copy_text(name)});
    return &contest->instances.at[index];
}

static void make_room(Instance *instance, size_t rivals) {
    while (instance->cells.count < rivals)
        LIST_APPEND(instance->cells, (Cell){});
}

/* `variant` is what else, beside the maze, must be the same for all rivals on an instance. */
static void enter(Contest *contest, const Record *record, const char *rival, const char *variant) {
    char *name = format_text("%s%s%s", record_subject(record), record->label.maze_options, variant);
    if (record_is_floor(record)) {
        if (record->status == BENCHMARK_MEASURED)
            instance_for(contest, record, name, variant)->floor = record;
        free(name);
        return;
    }
    const size_t column = names_add(&contest->rivals, rival);
    if (record->status == BENCHMARK_MEASURED) {
        Instance *instance = instance_for(contest, record, name, variant);
        make_room(instance, column + 1);
        instance->cells.at[column].record = record;
    }
    if (record->status != BENCHMARK_MEASURED)
        LIST_APPEND(contest->gaps, (Gap){column, name, benchmark_status_names[record->status],
                                         record_is_fault(record)});
    else if (record->facts.found < record->facts.solvable) /* giving up early is no way to win */
        LIST_APPEND(contest->gaps, (Gap){column, name, "missed a path", true});
    else
        free(name);
}

static void enter_everywhere(Draw *draw, const Record *record) {
    const Label *label = &record->label;
    const bool has_queue = *label->queue && strcmp(label->queue, "none") != 0;
    char *options = record->threads > 1 ? format_text("/threads:%g", record->threads) : nullptr;
    append_text(&options, "%s", label->kernel_options);
    if (has_queue) {
        char *variant = *label->kernel
                            ? format_text("/%s/%s%s", label->graph, label->kernel, options)
                            : copy_text("");
        char *workload = format_text("%s%s%s", label->instance_of, label->maze_options, variant);
        enter(contest_for(draw, CONTEST_OF_QUEUES, draw->pools ? label->family : workload), record,
              label->queue, variant);
        if (draw->pools)
            enter(contest_for(draw, CONTEST_OVERALL, "all workloads"), record, label->queue,
                  variant);
        free(workload);
        free(variant);
    }
    if (*label->kernel && !record_is_preparing(record)) {
        char *title = format_text("%s%s, %s graph",
                                  draw->pools && *label->sweep ? label->sweep : label->instance_of,
                                  label->maze_options, label->graph),
             *rival = format_text("%s%s%s%s", label->kernel, has_queue ? "/" : "",
                                  has_queue ? label->queue : "", options);
        Contest *contest = contest_for(draw, CONTEST_OF_KERNELS, title);
        enter(contest, record, rival, "");
        names_add_formatted(&contest->searches, "%s%s", label->kernel, options);
        free(title);
        free(rival);
    }
    free(options);
}

static void find_times(Instance *instance) {
    const Record **rivals = ALLOCATE(const Record *, instance->cells.count);
    double *times = ALLOCATE(double, instance->cells.count);
    size_t count = 0;
    bool share_rounds = true;
    for (size_t i = 0; i < instance->cells.count; i++)
        if (instance->cells.at[i].record) {
            rivals[count++] = instance->cells.at[i].record;
            share_rounds &= records_share_rounds(rivals[0], rivals[count - 1]);
        }
    if (share_rounds)
        typical_times(rivals, count, times);
    for (size_t i = 0, next = 0; i < instance->cells.count; i++) {
        Cell *cell = &instance->cells.at[i];
        if (cell->record)
            cell->time = share_rounds ? times[next++] : typical_time(cell->record).value;
    }
    free(rivals);
    free(times);
}

Contests contests_of(const Results *results, bool pools) {
    Draw draw = {.pools = pools};
    for (size_t i = 0; i < results->records.count; i++)
        enter_everywhere(&draw, &results->records.at[i]);
    names_free(&draw.keys);
    for (size_t i = 0; i < draw.contests.count; i++) {
        Contest *contest = &draw.contests.at[i];
        for (size_t j = 0; j < contest->instances.count; j++) {
            make_room(&contest->instances.at[j], contest->rivals.count);
            find_times(&contest->instances.at[j]);
        }
    }
    return draw.contests;
}

static void contest_free(Contest *contest) {
    for (size_t i = 0; i < contest->instances.count; i++) {
        free(contest->instances.at[i].name);
        free(contest->instances.at[i].cells.at);
    }
    for (size_t i = 0; i < contest->gaps.count; i++)
        free(contest->gaps.at[i].instance);
    free(contest->instances.at);
    free(contest->gaps.at);
    free(contest->title);
    names_free(&contest->rivals);
    names_free(&contest->workloads);
    names_free(&contest->searches);
    names_free(&contest->instance_keys);
}

void contests_free(Contests *contests) {
    for (size_t i = 0; i < contests->count; i++)
        contest_free(&contests->at[i]);
    free(contests->at);
}
