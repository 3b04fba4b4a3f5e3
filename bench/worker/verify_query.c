#include <math.h>

#include "bench/worker/measure.h"
#include "core/error.h"
#include "kernels/verify/path.h"

static bool bears_out(Published published, const Trial *trial, const Answer *answer,
                      double length) {
    if (answer->outcome != OUTCOME_FOUND)
        return answer->outcome != OUTCOME_NO_PATH;
    const double excess = length - published.length;
    return excess >= -published.tolerance && (excess <= published.tolerance || !trial->is_optimal);
}

static void note_if_misprinted(Workbench *bench, size_t index) {
    const Published published = bench->open.scenario.published.at[index];
    const uint64_t cost = bench->shortest[index].length;
    if (cost != NO_PATH &&
        fabs((double)cost / OCTILE_STRAIGHT_COST - published.length) <= published.tolerance)
        return;
    if (bench->wrong_lengths++ == 0)
        bench->first_wrong_line = published.line;
}

/* The first exact answer stands until another disagrees with it. The reference search then says
 * which is at fault, as it does where an answer and the file disagree. */
static bool keeps_its_promise(const Trial *trial, size_t index, const Answer *answer,
                              double length) {
    Workbench *bench = trial->bench;
    const SearchSetup *setup = &trial->searcher.setup;
    Shortest *known = &bench->shortest[index];
    if (known->how == KNOWN_NOT && trial->is_optimal && answer->outcome <= OUTCOME_NO_PATH)
        *known = (Shortest){KNOWN_BY_A_RIVAL,
                            answer->outcome == OUTCOME_FOUND ? answer->length : NO_PATH};
    const bool is_published = known->how == KNOWN_AS_PUBLISHED;
    if (is_published
            ? bears_out(bench->open.scenario.published.at[index], trial, answer, length)
            : known->how != KNOWN_NOT && kernel_check_promise(setup, answer, known->length))
        return true;
    bench->disputes += known->how == KNOWN_BY_A_RIVAL;
    if (known->how != KNOWN_BY_REFERENCE)
        workbench_ask_reference(bench, index);
    if (is_published)
        note_if_misprinted(bench, index);
    return kernel_check_promise(setup, answer, known->length);
}

bool verify_query(const Trial *trial, size_t index, const Answer *answer, Tally *tally) {
    const Scenario *scenario = &trial->bench->open.scenario;
    const Graph *graph = trial->searcher.setup.graph;
    Route route;
    const bool is_legal = verify_path(graph, scenario->queries.at[index], answer, 1, &route);
    const double length = is_legal ? shown_length(graph->maze, answer, &route) : 0;
    free(route.headings);
    if (!is_legal || !keeps_its_promise(trial, index, answer, length))
        return FAIL_IN("wrong answer to query %zu", index + 1);

    const Shortest shortest = trial->bench->shortest[index];
    tally->settled += answer->settled;
    tally->solvable += shortest.length != NO_PATH;
    if (answer->outcome != OUTCOME_FOUND) {
        tally->outcome = answer->outcome;
        return true;
    }
    tally->found++;
    tally->cost += answer->length;
    tally->length += length;
    if (shortest.how == KNOWN_AS_PUBLISHED)
        tally->shortest += scenario->published.at[index].length;
    else if (answer->length > 0)
        tally->shortest += length * ((double)shortest.length / (double)answer->length);
    return true;
}
