/* The two-pass pairing heap. Insert is O(1); pop and decrease-key are O(log n), amortised. */
#include <mazebench/queue.h>

#define QUEUE_SUMMARY "two-pass pairing heap with pooled nodes and decrease-key"
#define QUEUE_PAPER                                                                                \
    "Fredman, Sedgewick, Sleator and Tarjan, The pairing heap: a new form of self-adjusting "      \
    "heap, Algorithmica 1 (1986)"

typedef struct {
    QueueEntry entry;
    uint32_t child, next;
    uint32_t previous; /* the parent, for a first child */
    size_t id;
} PoolNode;

#include "node_pool.h"

/* Returns the root of the two trees joined. That root's sibling links are left as they were. */
static inline uint32_t meld(PoolNode *nodes, uint32_t a, uint32_t b) {
    order_pair(nodes, &a, &b);
    uint32_t sibling = nodes[a].child;
    nodes[b].next = sibling;
    nodes[b].previous = a;
    nodes[sibling].previous = b;
    nodes[a].child = b;
    return a;
}

static void insert_node(Queue *queue, uint32_t node) {
    queue->root = queue->root ? meld(queue->nodes, queue->root, node) : node;
}

static void restore_order(Queue *queue, uint32_t decreased) {
    if (decreased == queue->root)
        return;
    PoolNode *nodes = queue->nodes;
    uint32_t previous = nodes[decreased].previous, next = nodes[decreased].next;
    *(nodes[previous].child == decreased ? &nodes[previous].child : &nodes[previous].next) = next;
    nodes[next].previous = previous;
    queue->root = meld(nodes, queue->root, decreased);
}

static QueueEntry queue_pop(Queue *queue) {
    PoolNode *nodes = queue->nodes;
    uint32_t least = queue->root, pairs = 0;
    for (uint32_t first = nodes[least].child; first;) {
        uint32_t second = nodes[first].next, rest = second ? nodes[second].next : 0;
        uint32_t pair = second ? meld(nodes, first, second) : first;
        nodes[pair].next = pairs;
        pairs = pair;
        first = rest;
    }
    uint32_t root = pairs;
    for (uint32_t pair = pairs ? nodes[pairs].next : 0, rest; pair; pair = rest) {
        rest = nodes[pair].next;
        root = meld(nodes, root, pair);
    }
    queue->root = root;
    return pool_give_back(queue, least);
}
