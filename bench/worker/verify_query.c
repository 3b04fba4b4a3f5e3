#include <math.h>

#include "bench/worker/measure.h"
#include "core/error.h"
#include "kernels/verify/path.h"
#include "kernels/verify/reference.h"

static bool bears_out(Published published, const Trial *trial, const Answer *answer,
                      double length) {
    if (answer->outcome != OUTCOME_FOUND)
        return answer->outcome != OUTCOME_NO_PATH;
    const double excess = length - published.length;
    return excess >= -published.tolerance && (excess <= published.tolerance || !trial->is_optimal);
}

/* Where an answer and the file disagree, the reference search says which is at fault. */
static void arbitrate(Workbench *bench, size_t index) {
    const Scenario *scenario = &bench->open.scenario;
    const Published published = scenario->published.at[index];
    const uint64_t cost = bench->shortest[index] =
        reference_length(&bench->open.loaded.maze, scenario->queries.at[index]);
    if (cost != NO_PATH &&
        fabs((double)cost / OCTILE_STRAIGHT_COST - published.length) <= published.tolerance)
        return;
    if (bench->wrong_lengths++ == 0)
        bench->first_wrong_line = published.line;
}

bool verify_query(const Trial *trial, size_t index, const Answer *answer, Tally *tally) {
    Workbench *bench = trial->bench;
    const Scenario *scenario = &bench->open.scenario;
    const SearchSetup *setup = &trial->searcher.setup;
    Route route;
    const bool is_legal = verify_path(setup->graph, scenario->queries.at[index], answer, 1, &route);
    const double length = is_legal ? shown_length(setup->graph->maze, answer, &route) : 0;
    free(route.headings);
    if (is_legal && bench->shortest[index] == NOT_SEARCHED &&
        !bears_out(scenario->published.at[index], trial, answer, length))
        arbitrate(bench, index);
    const uint64_t shortest = bench->shortest[index];
    if (!is_legal || (shortest != NOT_SEARCHED && !kernel_check_promise(setup, answer, shortest)))
        return FAIL_IN("wrong answer to query %zu", index + 1);

    tally->settled += answer->settled;
    tally->solvable += shortest != NO_PATH;
    if (answer->outcome != OUTCOME_FOUND) {
        tally->outcome = answer->outcome;
        return true;
    }
    tally->found++;
    tally->cost += answer->length;
    tally->length += length;
    if (shortest == NOT_SEARCHED)
        tally->shortest += scenario->published.at[index].length;
    else if (answer->length > 0)
        tally->shortest += length * ((double)shortest / (double)answer->length);
    return true;
}
