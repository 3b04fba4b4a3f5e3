/* Searches that grow one frontier from the start until it settles the goal. */
#pragma once

#include "kernels/search/batched/frontier.h"

/* `queue` replaces the setup's when it is not NULL. */
void *one_sided_create(const SearchSetup *setup, const QueueType *queue, KeyOrder order);
void one_sided_run(void *search, const Terminal *start, const Terminal *goal, Answer *answer);
void one_sided_destroy(void *search);
