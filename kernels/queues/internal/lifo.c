/* Last in, first out, which makes the search loop depth-first. */
#include "plain_array.h"

#define QUEUE_IS_BLIND 1

static QueueEntry queue_pop(Queue *queue) {
    return queue->entries.at[--queue->entries.count];
}
