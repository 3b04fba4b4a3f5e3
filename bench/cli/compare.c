#include "bench/cli/commands.h"
#include "bench/results/comparison.h"
#include "bench/results/identity.h"
#include "bench/results/results_json.h"

typedef struct {
    double threshold;
    bool json;
} CompareOptions;

static const Flag flags[] = {
    {"json", nullptr, "print JSON", take_switch, FIELD(CompareOptions, json)},
    THRESHOLD_FLAG(CompareOptions, threshold),
    {},
};

static void declare(Bindings *bindings, void *options) {
    ((CompareOptions *)options)->threshold = DEFAULT_THRESHOLD;
    bind_flags(bindings, flags, options);
}

static Status compare(const Invocation *call, const CompareOptions *options, const Results *old,
                      const Results *new) {
    note_missing_checksums(old, call->arguments.at[0]);
    note_missing_checksums(new, call->arguments.at[1]);
    Comparison comparison = compare_results(old, new, options->threshold, false);
    comparison_print(stdout, &comparison, options->json);
    const Status status = comparison.has_passed ? STATUS_DONE : STATUS_FAILED;
    comparison_free(&comparison);
    return status;
}

static Status run(const Invocation *call, const void *options) {
    Results old = {}, new = {};
    const bool are_loaded =
        results_load(call->arguments.at[0], &old) && results_load(call->arguments.at[1], &new);
    const Status status = are_loaded ? compare(call, options, &old, &new) : refuse();
    results_free(&old);
    results_free(&new);
    return status;
}

const Command compare_command = {.name = "compare",
                                 .usage = "OLD NEW",
                                 .summary = "show what changed between two results files",
                                 .fewest_arguments = 2,
                                 .most_arguments = 2,
                                 .options_size = sizeof(CompareOptions),
                                 .declare = declare,
                                 .run = run};
