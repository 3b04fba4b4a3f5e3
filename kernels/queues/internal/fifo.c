/* First in, first out, which makes the search loop breadth-first. */
#include <string.h>

#include "plain_array.h"

#define QUEUE_POPS_TIES 1

static size_t queue_pop_ties(Queue *queue, uint64_t *key, uint64_t *items, size_t most) {
    QueueArray *entries = &queue->entries;
    size_t waiting = entries->count - queue->first;
    /* Sliding the entries down now and then keeps the array within the cache. */
    if (queue->first > 4 * waiting + 1024) {
        memmove(entries->at, entries->at + queue->first, waiting * sizeof(QueueEntry));
        entries->count = waiting;
        queue->first = 0;
    }
    const QueueEntry *front = entries->at + queue->first;
    const uint64_t level = *key = front->key;
    size_t count = 0;
    for (most = most < waiting ? most : waiting; count < most && front[count].key == level; count++)
        items[count] = front[count].item;
    queue->first += count;
    return count;
}

static QueueEntry queue_pop(Queue *queue) {
    return queue->entries.at[queue->first++];
}
