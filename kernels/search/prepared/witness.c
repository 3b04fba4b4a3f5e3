/* The chosen nodes are contracted at once, but as if in the order of their ids. A witness that ties
 * may not pass an earlier one, or each of two nodes could rely on the other. So a key is twice the
 * cost, plus 1 once the path has passed such a node.
 */
#include "kernels/search/prepared/witness.h"

#include "kernels/search/prepared/small_heap.h"

/* Nodes that share a slot overwrite each other, which can only hide a witness. */
enum { SLOTS = 1 << 13 };

typedef struct {
    uint64_t key, owner; /* the search, above the node */
} Slot;

/* A neighbour that has no witness yet. */
typedef struct {
    uint32_t node;
    uint64_t key;      /* of the shortcut to it */
    uint64_t last_hop; /* the least that the last link of a witness adds to a key */
} Target;

struct Witnesses {
    DaryHeap heap;
    uint64_t search;
    Target targets[MOST_DEGREE];
    size_t target_count;
    Slot slots[SLOTS];
};

Witnesses *witnesses_create(void) {
    Witnesses *self = ALLOCATE_ZEROED(Witnesses, 1);
    heap_create(&self->heap, 0);
    return self;
}

void witnesses_destroy(Witnesses *self) {
    heap_destroy(&self->heap);
    free(self);
}

static uint64_t key_of(const Witnesses *self, uint32_t node) {
    const Slot slot = self->slots[node % SLOTS];
    return slot.owner == (self->search | node) ? slot.key : UINT64_MAX;
}

static void set_key(Witnesses *self, uint32_t node, uint64_t key) {
    self->slots[node % SLOTS] = (Slot){key, self->search | node};
}

/* Drops the targets that have a witness. Returns the highest key from which another could be
 * reached in time, plus 1. */
static uint64_t drop_witnessed(Witnesses *self) {
    uint64_t bound = 0;
    size_t kept = 0;
    for (size_t i = 0; i < self->target_count; i++) {
        const Target target = self->targets[kept] = self->targets[i];
        const bool is_left = key_of(self, target.node) > target.key;
        const bool is_in_reach = is_left & (target.last_hop <= target.key);
        bound = greater_of(bound, is_in_reach ? target.key - target.last_hop + 1 : 0);
        kept += is_left;
    }
    self->target_count = kept;
    return bound;
}

static void search_round(Witnesses *self, const Remainder *graph, uint32_t source, uint32_t skipped,
                         unsigned effort) {
    self->search += HIERARCHY_MOST_NODES + 1;
    set_key(self, source, 0);
    heap_reset(&self->heap);
    heap_push(&self->heap, (QueueEntry){0, source}, 0);
    uint64_t bound = drop_witnessed(self), dearest = 0;
    for (size_t i = 0; i < self->target_count; i++)
        dearest = greater_of(dearest, self->targets[i].key);
    for (unsigned settled = 0; settled < effort && heap_least_key(&self->heap) < bound;) {
        const QueueEntry entry = heap_pop(&self->heap);
        const uint32_t node = entry.item;
        if (entry.key > key_of(self, node))
            continue;
        const uint64_t base = entry.key | (node < skipped && graph->nodes[node].is_chosen);
        FOR_EACH_LINK (link, remainder_links(graph, node)) {
            const uint64_t key = base + 2 * link->cost;
            if (!((key <= dearest) & (key < key_of(self, link->head)) & (link->head != skipped) &
                  link->ways))
                continue;
            set_key(self, link->head, key);
            if (key < bound)
                heap_push(&self->heap, (QueueEntry){key, link->head}, 0);
        }
        if (settled++ % 4 == 0)
            bound = drop_witnessed(self);
    }
    drop_witnessed(self);
}

static uint64_t last_hop_to(const Remainder *graph, uint32_t node, uint32_t skipped) {
    uint64_t least = UINT64_MAX;
    FOR_EACH_LINK (link, remainder_links(graph, node))
        least = lesser_of(least, link->head != skipped ? 2 * link->cost : UINT64_MAX);
    return least;
}

void find_shortcuts(Witnesses *self, const Remainder *graph, uint32_t node, unsigned effort,
                    Shortcuts *shortcuts) {
    const Links links = remainder_links(graph, node);
    const size_t degree = links.end - links.at;
    assert(degree <= MOST_DEGREE);
    /* One shortcut in place of two links is a gain in any case. */
    const bool searches = degree > 2;
    uint64_t last_hops[MOST_DEGREE];
    for (size_t i = 0; i < degree; i++)
        last_hops[i] = searches ? last_hop_to(graph, links.at[i].head, node) : 0;
    for (size_t i = 0; i < degree; i++) {
        const Link in = links.at[i];
        self->target_count = 0;
        for (size_t j = graph->is_symmetric ? i + 1 : 0; j < degree; j++) {
            const Link out = links.at[j];
            if (in.ways & WAY_IN && out.ways & WAY_OUT && out.head != in.head)
                self->targets[self->target_count++] =
                    (Target){out.head, 2 * (in.cost + out.cost), last_hops[j]};
        }
        if (searches && self->target_count > 0)
            search_round(self, graph, in.head, node, effort);
        for (const Target *target = self->targets; target < self->targets + self->target_count;
             target++)
            LIST_APPEND(*shortcuts, (Shortcut){in.head, target->node, target->key / 2});
    }
}
