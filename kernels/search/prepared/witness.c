/* The searches from all of a node's neighbours run at once, each in one lane of a vector. They are
 * a sweep or two of Bellman and Ford's algorithm over the ball of nodes within two links.
 *
 * The chosen nodes are contracted at once, but as if in the order of their ids. A witness that ties
 * may not pass an earlier one, or each of two nodes could rely on the other. So a key is twice the
 * cost, plus 1 once the path has passed such a node.
 */
#include "kernels/search/prepared/witness.h"

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { LANES = 8, MOST_MEMBERS = 1024, SLOTS = 1 << 12 };

/* Two keys can be added. Costs that need more bits are shifted, and rounded against the witness. */
enum { COST_BITS = 30, NO_KEY = INT32_MAX };

/* Member 0 stands for every node outside the ball. */
enum { OUTSIDE = 0 };

typedef uint32_t Keys __attribute__((vector_size(4 * LANES)));

/* Nodes that share a slot overwrite each other, which can only hide a witness. */
typedef struct {
    uint32_t node, member;
} Slot;

typedef struct {
    uint32_t from, key;
} Inlet;

struct Witnesses {
    const Remainder *graph;
    uint32_t centre;
    unsigned shift, vectors; /* in each member's row of keys */
    uint32_t member_count, linked_count;
    uint32_t members[MOST_DEGREE]; /* that the centre's links lead to */
    uint32_t nodes[MOST_MEMBERS], first_inlet[MOST_MEMBERS + 1];
    LIST(Inlet) inlets; /* the links into the members below `linked_count` */
    Slot slots[SLOTS];
    Keys keys[MOST_MEMBERS * MOST_DEGREE / LANES];
};

Witnesses *witnesses_create() {
    Witnesses *self = memory_aligned(sizeof *self);
    memset(self, 0, offsetof(Witnesses, keys));
    return self;
}

void witnesses_destroy(Witnesses *self) {
    free(self->inlets.at);
    free(self);
}

ALWAYS_INLINE void lower_keys(Keys *keys, const Keys *from, uint32_t added) {
    const Keys offered = *from + added;
#ifdef __AVX2__
    *keys = (Keys)_mm256_min_epu32((__m256i)*keys, (__m256i)offered);
#else
    *keys ^= (*keys ^ offered) & (Keys)(offered < *keys);
#endif
}

ALWAYS_INLINE uint32_t key_of(const Witnesses *self, uint64_t cost) {
    assert(self->shift < 64);
    return lesser_of(2 * ((cost + bitmap_word_below(self->shift)) >> self->shift), NO_KEY);
}

ALWAYS_INLINE uint32_t *keys_of(Witnesses *self, uint32_t member) {
    return (uint32_t *)&self->keys[(size_t)member * self->vectors];
}

/* Rows of ids are a power of two apart more often than by chance, so the higher bits count too. */
ALWAYS_INLINE Slot *slot_of(Witnesses *self, uint32_t node) {
    return &self->slots[node * UINT32_C(0x9e3779b1) / (UINT32_MAX / SLOTS + 1)];
}

ALWAYS_INLINE uint32_t find_member(Witnesses *self, uint32_t node) {
    const Slot slot = *slot_of(self, node);
    return slot.node == node ? slot.member : OUTSIDE;
}

ALWAYS_INLINE uint32_t admit(Witnesses *self, uint32_t node) {
    const uint32_t known = find_member(self, node);
    const bool is_new =
        (known == OUTSIDE) & (node != self->centre) & (self->member_count + 1 < MOST_MEMBERS);
    const uint32_t member = pick_if(is_new, self->member_count, known);
    *slot_of(self, node) = (Slot){node, member};
    self->nodes[self->member_count] = node;
    self->member_count += is_new;
    return member;
}

ALWAYS_INLINE void link_next_member(Witnesses *self, bool grows) {
    const Links links = remainder_links(self->graph, self->nodes[self->linked_count]);
    LIST_RESERVE(self->inlets, links.end - links.at);
    Inlet *inlet = self->inlets.at + self->inlets.count;
    FOR_EACH_LINK (link, links) {
        const uint32_t from = grows ? admit(self, link->head) : find_member(self, link->head);
        *inlet = (Inlet){from, key_of(self, link->cost)};
        inlet += (from != OUTSIDE) & link->ways >> BACKWARD;
    }
    self->first_inlet[++self->linked_count] = self->inlets.count = inlet - self->inlets.at;
}

/* Returns the end of the members that are the centre's neighbours. */
static uint32_t gather_ball(Witnesses *self, Links links, WitnessEffort effort) {
    for (uint32_t member = 1; member < self->member_count; member++)
        slot_of(self, self->nodes[member])->member = OUTSIDE;
    self->member_count = self->linked_count = 1;
    self->inlets.count = 0;
    FOR_EACH_LINK (link, links)
        self->members[link - links.at] = admit(self, link->head);
    const uint32_t neighbours_end = self->member_count;
    while (self->linked_count < neighbours_end)
        link_next_member(self, true);
    while (effort == WITNESSES_FAR && self->linked_count < self->member_count)
        link_next_member(self, false);
    return neighbours_end;
}

ALWAYS_INLINE uint32_t tie_break_of(const Witnesses *self, uint32_t node) {
    return (node < self->centre) & self->graph->nodes[node].is_chosen;
}

static void take_first_steps(Witnesses *self, Links links) {
    for (size_t i = 0; i < (size_t)self->member_count * self->vectors; i++)
        self->keys[i] = (Keys){} + NO_KEY;
    for (size_t lane = 0; links.at + lane < links.end; lane++) {
        FOR_EACH_LINK (link, remainder_links(self->graph, links.at[lane].head))
            keys_of(self, link->ways & WAY_OUT ? find_member(self, link->head) : OUTSIDE)[lane] =
                key_of(self, link->cost) | tie_break_of(self, link->head);
        keys_of(self, self->members[lane])[lane] = 0;
    }
}

static void relax_into(Witnesses *self, uint32_t member) {
    const size_t vectors = self->vectors;
    const uint32_t tie_break = tie_break_of(self, self->nodes[member]);
    const Inlet *const first = self->inlets.at + self->first_inlet[member],
                       *const end = self->inlets.at + self->first_inlet[member + 1];
    for (Keys *column = self->keys; column < self->keys + vectors; column++) {
        Keys keys = column[member * vectors];
        for (const Inlet *inlet = first; inlet < end; inlet++)
            lower_keys(&keys, &column[inlet->from * vectors], inlet->key);
        column[member * vectors] = keys | tie_break;
    }
}

/* Leaves the key from the head of link i to that of link j in lane i of members[j]. */
static void search(Witnesses *self, Links links, WitnessEffort effort) {
    uint64_t dearest = 1;
    FOR_EACH_LINK (link, links)
        dearest = greater_of(dearest, 2 * link->cost);
    self->shift = greater_of(64 - __builtin_clzll(dearest), COST_BITS) - COST_BITS;
    self->vectors = divide_up(links.end - links.at, LANES);
    const uint32_t neighbours_end = gather_ball(self, links, effort);
    take_first_steps(self, links);
    for (uint32_t member = 1; effort == WITNESSES_FAR && member < self->member_count; member++)
        relax_into(self, member);
    for (uint32_t member = 1; member < neighbours_end; member++)
        relax_into(self, member);
}

void find_shortcuts(Witnesses *self, const Remainder *graph, uint32_t node, WitnessEffort effort,
                    Shortcuts *shortcuts) {
    const Links links = remainder_links(graph, node);
    const size_t degree = links.end - links.at;
    assert(degree <= MOST_DEGREE);
    /* One shortcut in place of two links is a gain in any case. */
    const bool searches = degree > 2;
    self->graph = graph;
    self->centre = node;
    if (searches)
        search(self, links, effort);
    LIST_RESERVE(*shortcuts, degree * degree);
    Shortcut *next = shortcuts->at + shortcuts->count;
    for (size_t j = 0; j < degree; j++) {
        const Link out = links.at[j];
        for (size_t i = 0; i < (graph->is_symmetric ? j : degree); i++) {
            const Link in = links.at[i];
            const uint64_t cost = in.cost + out.cost;
            *next = (Shortcut){in.head, out.head, cost};
            next += (in.ways >> BACKWARD & out.ways & (in.head != out.head)) &
                    (!searches || keys_of(self, self->members[j])[i] > 2 * (cost >> self->shift));
        }
    }
    shortcuts->count = next - shortcuts->at;
}
