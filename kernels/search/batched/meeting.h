#pragma once

#include "kernels/search/batched/frontier.h"

/* A node of both trees that is on a shortest path. Call it after the first round in which some
 * node was settled by both sides. It empties both frontiers. */
uint64_t best_meeting(Frontier *forward, Frontier *backward);
