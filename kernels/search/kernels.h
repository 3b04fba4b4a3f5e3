/* The rules for what each search can run on, and what it promises there. */
#pragma once

#include "kernels/search/search.h"

extern const char *const outcome_names[];

/* Fails if the search ran out of memory, or of bits for its keys. */
bool outcome_check_answered(Outcome outcome);

/* These look only at the graph's maze, level and view, so an unbuilt graph_outline() will do. */
bool kernel_lets_keys_fall(const SearchSetup *setup);
bool kernel_is_optimal(const SearchSetup *setup);
/* Whether it asks its queue for all the entries that tie, and not for one at a time. */
bool kernel_takes_batches(const SearchSetup *setup);

/* Fills in the default queue and budget. Fails, with the reason, if the kernel cannot run so. */
bool kernel_complete_setup(SearchSetup *setup);

/* Holds an answer to what its kernel promises, given the true shortest length or NO_PATH. */
bool kernel_check_promise(const SearchSetup *setup, const Answer *answer, uint64_t shortest);

/* About what the kernel's state will take. The check fails unless there is that much. */
double kernel_state_bytes(const SearchSetup *setup);
bool kernel_check_memory(const SearchSetup *setup);
