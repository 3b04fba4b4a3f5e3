#include "api/many.h"

#include "core/parallel.h"
#include "core/usage.h"

typedef struct {
    Searcher open;
    const Queries *queries;
    Length *lengths;
} Batch;

static void answer_share(void *context) {
    const Batch *batch = context;
    Searcher searcher = searcher_beside(&batch->open, nullptr);
#pragma omp for schedule(guided) nowait
    for (size_t i = 0; i < batch->queries->count; i++) {
        searcher_query(&searcher, batch->queries->at[i]);
        batch->lengths[i] = (Length){searcher.answer.outcome, searcher.answer.length};
    }
    searcher_close(&searcher);
}

void solver_find_lengths(const Solver *solver, const Queries *queries, bool one_at_a_time,
                         Length *lengths) {
    Batch batch = {solver->searcher, queries, lengths};
    SearchSetup *setup = &batch.open.setup;
    int searches = one_at_a_time ? 1 : (int)lesser_of(setup->threads, queries->count);
    while (searches > 1 && !usage_has_room(searches * kernel_state_bytes(setup)))
        searches--;
    setup->threads = searches > 1 ? 1 : setup->threads;
    setup->wants_only_lengths = true;
    parallel_team(searches, answer_share, &batch);
}
