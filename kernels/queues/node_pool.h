/* What the pointer-based heaps share: nodes in one array, linked by 32-bit indices, and the index
 * from ids to nodes. Node 0 stands for none, and may be written to in place of a test.
 *
 * The including file first defines PoolNode, with the fields `entry`, `id` and `next`.
 */
#pragma once

#define QUEUE_DECREASE_KEY 1
#define QUEUE_PEEKS 1
#define QUEUE_ENTRY_BYTES sizeof(PoolNode)

struct Queue {
    PoolNode *nodes;
    uint32_t *node_of; /* by id */
    uint32_t root, free_node;
    size_t used, capacity;
};

static Queue *queue_create(size_t id_count) {
    Queue *queue = queue_allocate_zeroed(1, sizeof *queue);
    *queue = (Queue){.nodes = queue_allocate_zeroed(64, sizeof(PoolNode)),
                     .node_of = queue_allocate_zeroed(id_count, sizeof(uint32_t)),
                     .used = 1,
                     .capacity = 64};
    return queue;
}

static void queue_destroy(Queue *queue) {
    free(queue->nodes);
    free(queue->node_of);
    free(queue);
}

static void queue_reset(Queue *queue) {
    while (queue->used > 1)
        queue->node_of[queue->nodes[--queue->used].id] = 0;
    queue->root = queue->free_node = 0;
}

static bool queue_is_empty(const Queue *queue) {
    return queue->root == 0;
}

static uint64_t queue_least_key(const Queue *queue) {
    return queue->nodes[queue->root].entry.key;
}

static uint32_t pool_take(Queue *queue, size_t id, QueueEntry entry) {
    uint32_t node = queue->free_node;
    if (node) {
        queue->free_node = queue->nodes[node].next;
    } else {
        if (queue->used == queue->capacity)
            queue->nodes = queue_reallocate(queue->nodes, queue->capacity *= 2, sizeof(PoolNode));
        node = (uint32_t)queue->used++;
    }
    queue->nodes[node] = (PoolNode){.entry = entry, .id = id};
    return queue->node_of[id] = node;
}

static QueueEntry pool_give_back(Queue *queue, uint32_t node) {
    queue->node_of[queue->nodes[node].id] = 0;
    queue->nodes[node].next = queue->free_node;
    queue->free_node = node;
    return queue->nodes[node].entry;
}

static void insert_node(Queue *queue, uint32_t node);
static void restore_order(Queue *queue, uint32_t decreased);

static QueueOffer queue_offer(Queue *queue, size_t id, QueueEntry entry) {
    uint32_t node = queue->node_of[id];
    if (!node) {
        insert_node(queue, pool_take(queue, id, entry));
        return QUEUE_INSERTED;
    }
    if (entry.key >= queue->nodes[node].entry.key)
        return QUEUE_KEPT;
    queue->nodes[node].entry = entry;
    restore_order(queue, node);
    return QUEUE_DECREASED;
}

/* Puts the node of the lesser key in `a`, without a branch. */
static inline void order_pair(const PoolNode *nodes, uint32_t *a, uint32_t *b) {
    uint32_t change = (*a ^ *b) & -(uint32_t)(nodes[*b].entry.key < nodes[*a].entry.key);
    *a ^= change;
    *b ^= change;
}
