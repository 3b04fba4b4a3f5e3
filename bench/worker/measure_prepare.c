/* A sample builds one index. An index is checked by the answers that it gives. */
#include "bench/worker/measure.h"
#include "core/error.h"

enum { QUERIES_CHECKED = 4 };

static bool answers_right(const Trial *trial, const Searcher *prepared) {
    const Queries *queries = &trial->bench->open.scenario.queries;
    Searcher searcher = {.setup = prepared->setup};
    searcher.setup.threads = 1;
    searcher_create(&searcher);
    bool valid = true;
    for (size_t i = 0; valid && i < lesser_of(queries->count, QUERIES_CHECKED); i++) {
        searcher_query(&searcher, queries->at[i]);
        valid = verify_query(trial, i, searcher_answer(&searcher), &(Tally){});
    }
    searcher_close(&searcher);
    return valid;
}

static bool check(Trial *trial, Facts *facts) {
    Searcher searcher = {.setup = trial->searcher.setup};
    Audit audit;
    audit_start(&audit, trial);
    Account *state = &audit.observer.state;
    const int64_t held_before = state->held;
    bool valid = searcher_prepare(&searcher);
    audit_read_resident(&audit);
    const Account prepared = *state;
    trial->index_bytes = prepared.held - held_before;
    meter_charge(nullptr);
    valid = valid && answers_right(trial, &searcher);
    meter_charge(state);
    searcher_close(&searcher);
    state->peak = prepared.peak - trial->index_bytes;
    audit_finish(&audit, trial, trial->input_bytes + trial->index_bytes, facts);
    facts->nodes = (double)trial->searcher.setup.graph->node_count;
    return valid;
}

static bool time_prepare(Trial *trial, Timing *timing) {
    Searcher searcher = {.setup = trial->searcher.setup};
    stopwatch_start(&timing->watch);
    bool valid = searcher_prepare(&searcher);
    stopwatch_stop(&timing->watch);
    valid = valid && (!timing->is_last || answers_right(trial, &searcher));
    searcher_close(&searcher);
    return valid || FAIL_IN("in a timed run");
}

const Measurer prepare_measurer = {set_up_search, check, time_prepare};
