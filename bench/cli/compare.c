#include "bench/cli/commands.h"
#include "bench/results/comparison.h"
#include "bench/results/identity.h"
#include "bench/results/results_json.h"

static Status compare(const Settings *settings, const Results *old, const Results *new) {
    note_missing_checksums(old, settings->arguments.at[0]);
    note_missing_checksums(new, settings->arguments.at[1]);
    Comparison comparison = compare_results(old, new, settings->threshold, false);
    comparison_print(stdout, &comparison, settings->json);
    const Status status = comparison.has_passed ? STATUS_DONE : STATUS_FAILED;
    comparison_free(&comparison);
    return status;
}

Status command_compare(const Settings *settings) {
    Results old = {0}, new = {0};
    const bool are_loaded = results_load(settings->arguments.at[0], &old) &&
                            results_load(settings->arguments.at[1], &new);
    const Status status = are_loaded ? compare(settings, &old, &new) : refuse();
    results_free(&old);
    results_free(&new);
    return status;
}
