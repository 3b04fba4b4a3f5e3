/* Where a queue meets the loops that use it. Valid C17 and C++17.
 *
 * They are two translation units, queue_unit.c and kernels/search/loops_unit.c, so that no name of
 * a user's can collide with one of ours. Link-time optimisation joins them, and inlines the queue.
 *
 * Parameters:
 *   QUEUE_IS_LARGE  if defined for the loops, the compiler chooses what they inline
 *   QUEUE_SYMBOL  the name of the descriptor to export, with which each name below starts
 */
#pragma once

#include "kernels/queues/descriptor.h"

#ifdef QUEUE_IS_LARGE
#define MAZEBENCH_LOOP
#else
#define MAZEBENCH_LOOP __attribute__((flatten))
#endif

#define MAZEBENCH_PASTED(first, second) first##second
#define MAZEBENCH_JOINED(first, second) MAZEBENCH_PASTED(first, second)
#define MAZEBENCH_OWN(name) MAZEBENCH_JOINED(QUEUE_SYMBOL, name)

#define adapted_has_decrease_key MAZEBENCH_OWN(_has_decrease_key)
#define adapted_form MAZEBENCH_OWN(_form)
#define adapted_removes MAZEBENCH_OWN(_removes)
#define adapted_remove MAZEBENCH_OWN(_remove)
#define adapted_is_empty MAZEBENCH_OWN(_is_empty)
#define adapted_offer MAZEBENCH_OWN(_offer)
#define adapted_pop MAZEBENCH_OWN(_pop)
#define adapted_pop_ties MAZEBENCH_OWN(_pop_ties)
#define replay_on_queue MAZEBENCH_OWN(_replay)
#define loops_of_queue MAZEBENCH_OWN(_loops)

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern const struct MazebenchQueueType QUEUE_SYMBOL;

/* From the queue. */
bool adapted_has_decrease_key(void);
bool adapted_removes(void);
struct MazebenchQueueForm adapted_form(void);
bool adapted_is_empty(const void *queue);
QueueOffer adapted_offer(void *queue, size_t id, struct MazebenchWideEntry entry);
struct MazebenchWideEntry adapted_pop(void *queue);
void adapted_remove(void *queue, size_t id);
size_t adapted_pop_ties(void *queue, uint64_t *key, uint64_t *items, size_t most);

/* From the loops. */
struct MazebenchReplayDigest replay_on_queue(void *queue, struct MazebenchReplay *replay,
                                             size_t end);
extern const struct MazebenchSearchLoops loops_of_queue;
#ifdef __cplusplus
}
#endif
