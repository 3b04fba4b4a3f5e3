/* One queue, compiled together with the loops that use it. Valid C17 and C++17.
 *
 * Parameters, the same for a built-in queue and a user's:
 *   QUEUE_FILE    the queue's source, as a string
 *   QUEUE_SYMBOL  the name of the descriptor to export
 *   QUEUE_NAME    the queue's name, as a string
 *   QUEUE_ALONE   if defined, the searches are left out
 */
#ifdef __cplusplus
extern "C" {
#endif
#include "kernels/queues/traces/replay.h"
#include "kernels/search/loops.h"
__attribute__((visibility("default"))) extern const QueueType QUEUE_SYMBOL;
#ifdef __cplusplus
}
#endif

#include QUEUE_FILE // NOLINT(bugprone-suspicious-include)

#include "kernels/queues/adapter.h"
#include "kernels/queues/traces/replay_loop.h"

#ifdef QUEUE_ALONE
#define UNIT_SEARCH_LOOPS NULL
#else
#include "kernels/search/batched/best_first_loop.h"
#include "kernels/search/textbook/astar_loop.h"
#include "kernels/search/textbook/dijkstra_loop.h"

static const struct SearchLoops unit_search_loops = {best_first_advance, textbook_dijkstra,
                                                     textbook_astar};
#define UNIT_SEARCH_LOOPS (&unit_search_loops)
#endif

const QueueType QUEUE_SYMBOL = {
    QUEUE_NAME,        QUEUE_SUMMARY,       QUEUE_PAPER,
    QUEUE_MONOTONE,    QUEUE_DECREASE_KEY,  QUEUE_POPS_TIES || QUEUE_PEEKS,
    QUEUE_ENTRY_BYTES, described_create,    described_destroy,
    described_reset,   described_is_empty,  described_offer,
    described_pop,     described_least_key, described_pop_ties,
    replay_on_queue,   UNIT_SEARCH_LOOPS,
};
