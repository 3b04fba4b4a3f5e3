/* The one descriptor that a search on mazebench/search.h exports. It shares a file with a user's
 * code, so every name here starts with ours. Valid C17 and C++17. */
#pragma once

#include <mazebench/search.h>

/* It holds no pointers, as a worker sends it. */
struct MazebenchSearchTraits {
    bool is_exact, is_bitmap_only, is_backward, has_positions;
    bool is_parallel, prepares, prepares_in_parallel;
    unsigned moves, bytes_per_node;
};

struct MazebenchSearchType {
    const char *name, *summary, *paper, *peer_of, *form_name;
    struct MazebenchSearchTraits traits;

    Search *(*create)(const SearchGraph *graph);
    void (*run)(Search *search, const SearchEnd *start, const SearchEnd *goal,
                SearchAnswer *answer);
    void (*destroy)(Search *search);

    /* Each is NULL unless it is claimed. */
    SearchForm *(*convert)(const SearchGraph *graph);
    void (*release_form)(SearchForm *form);
    SearchIndex *(*prepare)(const SearchGraph *graph);
    void (*release_index)(SearchIndex *index);
    const char *(*objection)(const SearchGraph *graph);
};
