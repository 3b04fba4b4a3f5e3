/* The loops that each queue is inlined into; see kernels/queues/adapted.h. It is compiled by the
 * same command as the queue, and so is valid C23 and C++23.
 *
 * Parameters, for queues of our own that are not priority queues:
 *   QUEUE_IS_BLIND  it ignores keys, so it serves ORDER_ARCS and nothing else
 *   QUEUE_IS_SPY    it counts what another queue does, and the loops report every step
 */
#include "kernels/queues/full_width.h"

#ifndef QUEUE_IS_BLIND
#define QUEUE_IS_BLIND 0
#endif
#ifndef QUEUE_IS_SPY
#define QUEUE_IS_SPY 0
#endif

#ifdef __cplusplus
extern "C" {
#endif
#include "kernels/queues/traces/replay_loop.h"
#include "kernels/search/batched/best_first_loop.h"
#include "kernels/search/loops.h"
#include "kernels/search/textbook/astar_loop.h"
#include "kernels/search/textbook/dijkstra_loop.h"
#ifdef __cplusplus
}
#endif

const SearchLoops loops_of_queue = {best_first_advance, textbook_dijkstra, textbook_astar};
