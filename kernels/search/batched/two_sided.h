/* Searches that grow a frontier from each end until they meet. */
#pragma once

#include "kernels/search/batched/frontier.h"

/* `queue` replaces the setup's when it is not NULL. */
void *two_sided_create(const SearchSetup *setup, const QueueType *queue, KeyOrder order);
void two_sided_run(void *search, const Terminal *start, const Terminal *goal, Answer *answer);
void two_sided_destroy(void *search);
