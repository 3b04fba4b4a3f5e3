/* A binary heap of 32-bit keys and 32-bit items. Rank it beside ours of the same form:
 *
 *     mazebench run --queue ./example_heap_32.c
 *
 * The two macros come before the #include, and make a QueueEntry of 8 bytes.
 */
#define QUEUE_KEY_BITS 32
#define QUEUE_ITEM_BITS 32
#include <mazebench/queue.h>

/* With the key above the item, one comparison and one move serve for both. The root is word 1. */
struct Queue {
    uint64_t *words;
    size_t count, capacity;
};

static Queue *queue_create(size_t id_count) {
    (void)id_count;
    return queue_allocate_zeroed(1, sizeof(Queue));
}

static void queue_destroy(Queue *queue) {
    free(queue->words);
    free(queue);
}

static void queue_reset(Queue *queue) {
    queue->count = 0;
}

static bool queue_is_empty(const Queue *queue) {
    return queue->count == 0;
}

static void queue_push(Queue *queue, QueueEntry entry) {
    if (queue->count + 1 >= queue->capacity) {
        queue->capacity = 2 * queue->capacity + 64;
        queue->words = queue_reallocate(queue->words, queue->capacity, sizeof(uint64_t));
    }
    const uint64_t word = (uint64_t)entry.key << 32 | entry.item;
    size_t hole = ++queue->count;
    for (; hole > 1 && word < queue->words[hole / 2]; hole /= 2)
        queue->words[hole] = queue->words[hole / 2];
    queue->words[hole] = word;
}

static QueueEntry queue_pop(Queue *queue) {
    uint64_t *words = queue->words, least = words[1], last = words[queue->count--];
    size_t hole = 1;
    for (size_t child = 2; child <= queue->count; hole = child, child *= 2) {
        child += words[child + 1] < words[child]; /* the word past the end is still `last` */
        if (last <= words[child])
            break;
        words[hole] = words[child];
    }
    words[hole] = last;
    return (QueueEntry){(uint32_t)(least >> 32), (uint32_t)least};
}
