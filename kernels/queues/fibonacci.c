/* The Fibonacci heap. Insert and decrease-key are O(1), and pop and removal are O(log n),
 * amortised.
 *
 * The list of roots starts with the least.
 */
#include <mazebench/queue.h>

#define QUEUE_REMOVES 1
#define QUEUE_SUMMARY "Fibonacci heap with pooled nodes and decrease-key"
#define QUEUE_PAPER                                                                                \
    "Fredman and Tarjan, Fibonacci heaps and their uses in improved network optimization "         \
    "algorithms, Journal of the ACM 34(3) (1987)"

typedef struct {
    QueueEntry entry;
    uint32_t parent, child, next, previous;
    uint64_t id : 56, rank : 7, has_lost_child : 1;
} PoolNode;

#include "node_pool.h"

static void insert_node(Queue *queue, uint32_t node) {
    PoolNode *nodes = queue->nodes;
    bool is_least = !queue->root || nodes[node].entry.key < nodes[queue->root].entry.key;
    uint32_t *link = is_least ? &queue->root : &nodes[queue->root].next;
    nodes[node].parent = 0;
    nodes[node].previous = is_least ? 0 : queue->root;
    nodes[node].next = *link;
    nodes[*link].previous = node;
    *link = node;
}

/* Takes a node out of its list, which must not be the least root's place. */
static void unlink_node(PoolNode *nodes, uint32_t node) {
    uint32_t previous = nodes[node].previous, next = nodes[node].next;
    *(previous ? &nodes[previous].next : &nodes[nodes[node].parent].child) = next;
    nodes[next].previous = previous;
}

/* Makes a root of a child, and of each ancestor in turn that thereby loses its second child. */
static void cut(Queue *queue, uint32_t node) {
    PoolNode *nodes = queue->nodes;
    for (;;) {
        uint32_t parent = nodes[node].parent;
        unlink_node(nodes, node);
        nodes[parent].rank--;
        insert_node(queue, node);
        if (!nodes[parent].parent || !nodes[parent].has_lost_child) {
            nodes[parent].has_lost_child = true;
            return;
        }
        node = parent;
    }
}

static void restore_order(Queue *queue, uint32_t node) {
    PoolNode *nodes = queue->nodes;
    const uint32_t parent = nodes[node].parent;
    if (nodes[node].entry.key >= nodes[parent ? parent : queue->root].entry.key)
        return;
    if (parent) {
        cut(queue, node);
    } else {
        unlink_node(nodes, node);
        insert_node(queue, node);
    }
}

static inline uint32_t link_trees(PoolNode *nodes, uint32_t a, uint32_t b) {
    order_pair(nodes, &a, &b);
    uint32_t sibling = nodes[a].child;
    nodes[b].parent = a;
    nodes[b].next = sibling;
    nodes[b].previous = 0;
    nodes[b].has_lost_child = false;
    nodes[sibling].previous = b;
    nodes[a].child = b;
    nodes[a].rank++;
    return a;
}

static QueueEntry queue_pop(Queue *queue) {
    PoolNode *nodes = queue->nodes;
    const uint32_t least = queue->root, lists[2] = {nodes[least].child, nodes[least].next};
    uint32_t by_rank[64];
    uint64_t ranks = 0;
    for (int list = 0; list < 2; list++)
        for (uint32_t tree = lists[list], rest; tree; tree = rest) {
            rest = nodes[tree].next;
            unsigned rank = nodes[tree].rank;
            for (uint64_t carries = ranks >> rank; carries & 1; carries >>= 1)
                tree = link_trees(nodes, tree, by_rank[nodes[tree].rank]);
            by_rank[nodes[tree].rank] = tree;
            ranks += UINT64_C(1) << rank; /* linking equal ranks is binary addition */
        }
    for (queue->root = 0; ranks; ranks &= ranks - 1)
        insert_node(queue, by_rank[__builtin_ctzll(ranks)]);
    return pool_give_back(queue, least);
}

static void queue_remove(Queue *queue, size_t id) {
    PoolNode *nodes = queue->nodes;
    const uint32_t node = queue->node_of[id];
    if (node == queue->root) {
        queue_pop(queue);
        return;
    }
    if (nodes[node].parent)
        cut(queue, node);
    unlink_node(nodes, node);
    for (uint32_t child = nodes[node].child, rest; child; child = rest) {
        rest = nodes[child].next;
        insert_node(queue, child);
    }
    pool_give_back(queue, node);
}
