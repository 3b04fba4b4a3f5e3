#include "api/load.h"
#include "bench/cli/commands.h"
#include "bench/results/join.h"
#include "bench/results/json.h"
#include "bench/results/results_file.h"
#include "core/error.h"

typedef struct {
    const char *output;
} MergeOptions;

static const Flag flags[] = {OUTPUT_FLAG(MergeOptions, output, true), {}};

static void declare(Bindings *bindings, void *options) {
    bind_flags(bindings, flags, options);
}

/* Names each shard that is missing, repeated or unfinished. Returns whether there is none. */
static bool check_shards(const json_t *context) {
    const json_t *machines = json_object_get(context, "machines"), *machine;
    const json_int_t count = json_integer_value(json_object_get(context, "shard_count"));
    bool is_whole = true;
    for (json_int_t shard = 0; shard < count && shard < 100000; shard++) {
        size_t index, copies = 0, finished = 0;
        json_array_foreach (machines, index, machine) {
            bool is_this = number_in(machine, "shard") == (double)shard;
            copies += is_this;
            finished += is_this && json_is_true(json_object_get(machine, "complete"));
        }
        if (copies != 1 || finished != 1)
            tell("shard %lld/%lld is %s", shard, count,
                 copies == 0  ? "missing"
                 : copies > 1 ? "repeated; the first is kept"
                              : "unfinished");
        is_whole &= copies == 1 && finished == 1;
    }
    return is_whole;
}

static bool check_same_run(const json_t *context) {
    size_t index;
    json_t *machine;
    json_array_foreach (json_object_get(context, "machines"), index, machine)
        if (json_integer_value(json_object_get(machine, "shard_count")) !=
                json_integer_value(json_object_get(context, "shard_count")) ||
            (json_object_get(context, "shard_count") &&
             strcmp(text_in(machine, "plan"), text_in(context, "plan")) != 0))
            return FAIL("these are shards of different runs: '%s' and '%s'",
                        text_in(context, "command"), text_in(machine, "command"));
    return true;
}

static void note_other_builds(const json_t *context) {
    size_t index;
    json_t *machine;
    json_array_foreach (json_object_get(context, "machines"), index, machine)
        if (strcmp(text_in(machine, "build_checksum"), text_in(context, "build_checksum")) != 0) {
            tell("note: these results come from more than one build of mazebench");
            return;
        }
}

static Status save(const Results *joined, const Names *repeated, const char *path) {
    const bool is_whole = check_shards(joined->context);
    for (size_t i = 0; is_whole && i < repeated->count; i++)
        tell("%s is repeated; the first is kept", repeated->at[i]);
    note_other_builds(joined->context);
    set_flag(joined->context, "complete", is_whole);
    ResultsFile file;
    const bool is_saved =
        results_file_claim(&file, path, false) && results_file_save(&file, joined, json_print);
    results_file_release(&file);
    return !is_saved ? refuse() : is_whole && repeated->count == 0 ? STATUS_DONE : STATUS_FAILED;
}

static Status run(const Invocation *call, const void *options) {
    const char *output = ((const MergeOptions *)options)->output;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (!check_output(output, call->arguments.at[i]))
            return refuse();
    StoredRuns runs = {};
    Results joined = {};
    Names repeated = {};
    const bool can_join = runs_load(&call->arguments, &runs) &&
                          results_join(&runs, false, &joined, &repeated) &&
                          check_same_run(joined.context);
    const Status status = can_join ? save(&joined, &repeated, output) : refuse();
    results_free(&joined);
    runs_free(&runs);
    names_free(&repeated);
    return status;
}

const Command merge_command = {.name = "merge",
                               .usage = "RESULTS... -o FILE",
                               .summary = "join the shards of a run",
                               .fewest_arguments = 1,
                               .most_arguments = SIZE_MAX,
                               .options_size = sizeof(MergeOptions),
                               .declare = declare,
                               .run = run};
