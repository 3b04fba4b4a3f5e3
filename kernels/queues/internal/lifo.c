/* Last in, first out, which makes the search loop depth-first. */
#include "plain_array.h"

static QueueEntry queue_pop(Queue *queue) {
    return queue->entries.at[--queue->entries.count];
}
