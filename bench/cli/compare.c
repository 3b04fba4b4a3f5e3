#include "bench/cli/commands.h"
#include "bench/results/comparison.h"
#include "bench/results/results.h"

Status command_compare(const Settings *settings) {
    json_t *old = results_load(settings->arguments.at[0]),
           *new = old ? results_load(settings->arguments.at[1]) : NULL;
    json_t *comparison = new ? compare_results(old, new, settings->threshold, false) : NULL;
    if (comparison)
        (settings->json ? results_print : comparison_print)(stdout, comparison);
    Status status = !comparison                                           ? refuse()
                    : json_is_true(json_object_get(comparison, "passed")) ? STATUS_DONE
                                                                          : STATUS_FAILED;
    json_decref(comparison);
    json_decref(old);
    json_decref(new);
    return status;
}
