#include "bench/results/payback.h"

#include <math.h>
#include <string.h>

double time_per_query(const Record *search) {
    return record_time_quantile(search, 0.5) / search->facts.queries;
}

static bool shares_inputs(const Record *a, const Record *b) {
    return a->status == BENCHMARK_MEASURED && strcmp(a->label.maze, b->label.maze) == 0 &&
           strcmp(a->label.maze_options, b->label.maze_options) == 0 &&
           strcmp(a->label.graph, b->label.graph) == 0 &&
           a->facts.checksums.maze == b->facts.checksums.maze &&
           !islessgreater(a->machine, b->machine);
}

static const Record *quicker_of(const Record *best, const Record *record) {
    return best && record_time_quantile(best, 0.5) <= record_time_quantile(record, 0.5) ? best
                                                                                        : record;
}

Payback payback_of(const Results *results, const Record *search) {
    Payback payback = {.queries = NAN};
    if (!record_has_index(search))
        return payback;
    for (size_t i = 0; i < results->records.count; i++) {
        const Record *other = &results->records.at[i];
        if (!shares_inputs(other, search))
            continue;
        if (record_is_preparing(other) && strcmp(other->label.kernel, search->label.kernel) == 0)
            payback.preparing = quicker_of(payback.preparing, other);
        else if (other->facts.optimal > 0 && !record_has_index(other) &&
                 other->facts.found == other->facts.solvable)
            payback.plain = quicker_of(payback.plain, other);
    }
    if (payback.preparing && payback.plain)
        payback.queries = ceil(record_time_quantile(payback.preparing, 0.5) /
                               fmax(0, time_per_query(payback.plain) - time_per_query(search)));
    return payback;
}
