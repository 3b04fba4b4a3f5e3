/* The two-pass pairing heap. Insert is O(1); pop and decrease-key are O(log n), amortised. */
#include <mazebench/queue.h>

#define QUEUE_REMOVES 1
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

static void cut(PoolNode *nodes, uint32_t node) {
    uint32_t previous = nodes[node].previous, next = nodes[node].next;
    *(nodes[previous].child == node ? &nodes[previous].child : &nodes[previous].next) = next;
    nodes[next].previous = previous;
}

static void restore_order(Queue *queue, uint32_t decreased) {
    if (decreased == queue->root)
        return;
    cut(queue->nodes, decreased);
    queue->root = meld(queue->nodes, queue->root, decreased);
}

/* Returns their root, or 0 if there are none. */
static uint32_t meld_children(PoolNode *nodes, uint32_t parent) {
    uint32_t pairs = 0;
    for (uint32_t first = nodes[parent].child; first;) {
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
    return root;
}

static QueueEntry queue_pop(Queue *queue) {
    const uint32_t least = queue->root;
    queue->root = meld_children(queue->nodes, least);
    return pool_give_back(queue, least);
}

static void queue_remove(Queue *queue, size_t id) {
    const uint32_t node = queue->node_of[id], children = meld_children(queue->nodes, node);
    if (node == queue->root)
        queue->root = 0;
    else
        cut(queue->nodes, node);
    if (children)
        insert_node(queue, children);
    pool_give_back(queue, node);
}
