#pragma once

#include "kernels/search/batched/frontier.h"

/* A node of both trees that is on the shortest path to cross between them by an arc, or NO_NODE.
 * Call it after the first round in which some node was settled by both sides. It empties both
 * frontiers. */
NodeId best_meeting(Frontier *forward, Frontier *backward);
