#include "kernels/search/searcher.h"

bool searcher_convert(Searcher *searcher) {
    SearchSetup *setup = &searcher->setup;
    const Kernel *kernel = setup->kernel;
    if (kernel->convert && !setup->form) {
        setup->form = kernel->convert(setup);
        searcher->owns_form = setup->form != nullptr;
        if (!setup->form)
            return false;
    }
    return !kernel->accepts || kernel->accepts(setup);
}

bool searcher_prepare(Searcher *searcher) {
    SearchSetup *setup = &searcher->setup;
    if (!setup->kernel->prepare || setup->index)
        return true;
    setup->index = setup->kernel->prepare(setup);
    searcher->owns_index = setup->index != nullptr;
    return searcher->owns_index;
}

bool searcher_open(Searcher *searcher, SearchSetup setup) {
    *searcher = (Searcher){.setup = setup};
    return kernel_complete_setup(&searcher->setup) && searcher_convert(searcher) &&
           searcher_prepare(searcher);
}

void searcher_create(Searcher *searcher) {
    assert(!searcher->state);
    searcher->state = searcher->setup.kernel->create(&searcher->setup);
}

Searcher searcher_beside(const Searcher *open, Observer *observer) {
    Searcher searcher = {.setup = open->setup};
    searcher.setup.observer = observer;
    searcher_create(&searcher);
    return searcher;
}

void searcher_query(Searcher *searcher, Query query) {
    const Kernel *kernel = searcher->setup.kernel;
    Answer *answer = &searcher->answer;
    AttachedQuery attached;
    graph_attach(searcher->setup.graph, query, &attached);
    *answer = (Answer){OUTCOME_NO_PATH, .path = {answer->path.at, 0, answer->path.capacity}};
    if (attached.start.anchor_count > 0 && attached.goal.anchor_count > 0)
        kernel->run(searcher->state, &attached.start, &attached.goal, answer);
    searcher->is_uncollected = kernel->collect != nullptr;
    if (attached.direct_cost != NO_PATH &&
        (answer->outcome != OUTCOME_FOUND || attached.direct_cost <= answer->length)) {
        answer->outcome = OUTCOME_FOUND;
        answer->length = attached.direct_cost;
        answer->path.count = 0;
    }
}

const Answer *searcher_answer(Searcher *searcher) {
    if (searcher->is_uncollected)
        searcher->setup.kernel->collect(searcher->state, &searcher->answer);
    searcher->is_uncollected = false;
    return &searcher->answer;
}

void searcher_destroy(Searcher *searcher) {
    if (searcher->state)
        searcher->setup.kernel->destroy(searcher->state);
    searcher->state = nullptr;
    searcher->is_uncollected = false;
}

void searcher_close(Searcher *searcher) {
    const SearchSetup *setup = &searcher->setup;
    searcher_destroy(searcher);
    if (searcher->owns_index)
        setup->kernel->release_index(setup->index);
    if (searcher->owns_form)
        setup->kernel->release_form(setup->form);
    free(searcher->answer.path.at);
    *searcher = (Searcher){};
}
