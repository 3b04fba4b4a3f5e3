/* Holds a search to what the manual promises of it. */
#pragma once

#include "kernels/search/searcher.h"
#include "tests/support.h"

enum { QUERIES = 3 };

/* `names` has a blank before and after each. */
bool is_among(const Kernel *kernel, const char *names);

/* The kernels that search the bitmap, with eight moves and with four. */
extern const char octile[], floods[];

typedef struct {
    uint64_t settled, found;
} Totals;

/* Runs all the queries on one search, to test restarts too. */
Totals check_search(const Kernel *kernel, SearchSetup setup, const Query *queries,
                    const uint64_t *shortest);
