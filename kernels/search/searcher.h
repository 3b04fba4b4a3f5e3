/* The life of a search: convert, prepare, create, query, destroy. Every caller goes through it. */
#pragma once

#include "kernels/search/kernels.h"

/* Start from a setup, with the rest zeroed. A form or an index that the setup brings is borrowed.
 */
typedef struct {
    SearchSetup setup;
    bool owns_form, owns_index;
    void *state;
    bool is_uncollected;
    Answer answer; /* to the last query */
} Searcher;

/* Completes the setup, converts and prepares. Close it even on failure. */
bool searcher_open(Searcher *searcher, SearchSetup setup);

/* The steps of that, for a caller that measures each. Either may have nothing to do. */
bool searcher_convert(Searcher *searcher);
bool searcher_prepare(Searcher *searcher);

/* Another search, with its state created, on the form and index of an open one. `observer` may be
 * NULL. Any number of these may run at once, on a kernel of ours. */
Searcher searcher_beside(const Searcher *open, Observer *observer);

void searcher_create(Searcher *searcher);

/* Both points must be open. Sets the outcome, and a length that is the same in every run. */
void searcher_query(Searcher *searcher, Query query);

/* The last query's answer in full. This is outside the clock. */
const Answer *searcher_answer(Searcher *searcher);

/* Frees the state, and keeps the rest. */
void searcher_destroy(Searcher *searcher);
void searcher_close(Searcher *searcher);
