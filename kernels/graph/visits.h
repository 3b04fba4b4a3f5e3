/* Lists of visits, which is how a search is told a node's successors. Valid C23 and C++23.
 *
 * A list is an array of words. A visit takes two, its cost and then its arrival. But in a packed
 * graph both are below 2^32, so the cost rides in the upper half of the arrival: a vector then
 * holds all of a node's successors, and a queue's item brings its cost along.
 */
#pragma once

#ifdef __SSSE3__
#include <tmmintrin.h>
#endif

#include "kernels/graph/view.h"

typedef uint64_t VisitWord;

ALWAYS_INLINE size_t visit_words(ViewKind view) {
    return view == VIEW_PACKED ? 1 : 2;
}

ALWAYS_INLINE Visit visit_read(ViewKind view, const VisitWord *at) {
    Visit visit = {view == VIEW_PACKED ? at[0] >> 32 : at[0], at[visit_words(view) - 1]};
    return visit;
}

ALWAYS_INLINE NodeId visit_node(ViewKind view, const VisitWord *at) {
    return view_node(view, visit_read(view, at).arrival);
}

ALWAYS_INLINE void visit_write(ViewKind view, VisitWord *at, uint64_t cost, Arrival arrival) {
    at[0] = view == VIEW_PACKED ? cost << 32 | (uint32_t)arrival : cost;
    if (view != VIEW_PACKED)
        at[1] = arrival;
}

ALWAYS_INLINE void visits_append(ViewKind view, WordList *list, Visit visit) {
    LIST_RESERVE(*list, visit_words(view));
    visit_write(view, list->at + list->count, visit.cost, visit.arrival);
    list->count += visit_words(view);
}

/* Writes a visit that was read from a list, and steps past it only if it is to be kept. A branch
 * on that would be mispredicted. */
ALWAYS_INLINE VisitWord *visit_keep_if(ViewKind view, bool is_kept, Visit visit, VisitWord *out) {
    if (view != VIEW_PACKED)
        out[0] = visit.cost;
    out[visit_words(view) - 1] = visit.arrival;
    return out + is_kept * visit_words(view);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here
#define FOR_EACH_VISIT(view, at, first, end)                                                       \
    for (const VisitWord *at = (first); at < (end); at += visit_words(view))
// NOLINTEND(bugprone-macro-parentheses)

/* The words that list_successors() may write for so many different nodes. */
static inline size_t successors_room(const Graph *graph, size_t nodes) {
    uint64_t arcs = nodes * graph->most_arcs_at_once;
    if (graph->view == VIEW_NETWORK)
        arcs = lesser_of(arcs, graph->maze->network.arc_count);
    return visit_words(graph->view) * (arcs + 1);
}

#ifdef __SSSE3__
/* For each set of headings, the shuffle that moves their arcs to the front of a vector. */
#define ORDER_OF(a, b, c, d) {ARC_BYTES(a), ARC_BYTES(b), ARC_BYTES(c), ARC_BYTES(d)}
#define ARC_BYTES(heading) (0x03020100 + 0x04040404 * (heading))
static const uint32_t ARCS_IN_FRONT[16][4] __attribute__((aligned(16))) = {
    ORDER_OF(0, 0, 0, 0), ORDER_OF(0, 0, 0, 0), ORDER_OF(1, 0, 0, 0), ORDER_OF(0, 1, 0, 0),
    ORDER_OF(2, 0, 0, 0), ORDER_OF(0, 2, 0, 0), ORDER_OF(1, 2, 0, 0), ORDER_OF(0, 1, 2, 0),
    ORDER_OF(3, 0, 0, 0), ORDER_OF(0, 3, 0, 0), ORDER_OF(1, 3, 0, 0), ORDER_OF(0, 1, 3, 0),
    ORDER_OF(2, 3, 0, 0), ORDER_OF(0, 2, 3, 0), ORDER_OF(1, 2, 3, 0), ORDER_OF(0, 1, 2, 3)};

/* All four arcs of a node with ports at once: one vector has their offsets, and one their costs. */
ALWAYS_INLINE VisitWord *list_in_vectors(ViewKind view, const Graph *graph, Visit from,
                                         bool counts_arcs, unsigned headings, VisitWord *out) {
    const __m128i *arcs =
        (const __m128i *)graph->arcs + visit_words(view) * view_node(view, from.arrival);
    const __m128i zero = _mm_setzero_si128();
    __m128i costs = arcs[0];
    if (view == VIEW_WIDE)
        costs = (__m128i)_mm_shuffle_ps((__m128)arcs[0], (__m128)arcs[1], _MM_SHUFFLE(2, 0, 2, 0));
    headings &= 15 ^ _mm_movemask_ps((__m128)_mm_cmpeq_epi32(costs, zero));
    const __m128i order = *(const __m128i *)ARCS_IN_FRONT[headings];
    __m128i offsets = costs = _mm_shuffle_epi8(costs, order);
    if (view == VIEW_WIDE) {
        offsets =
            (__m128i)_mm_shuffle_ps((__m128)arcs[0], (__m128)arcs[1], _MM_SHUFFLE(3, 1, 3, 1));
        offsets = _mm_shuffle_epi8(offsets, order);
    } else {
        offsets = _mm_srai_epi32(offsets, PACKED_COST_BITS);
        costs &= _mm_set1_epi32((1 << PACKED_COST_BITS) - 1);
    }
    costs = counts_arcs ? _mm_set1_epi32(1) : costs;

    /* The base is a visit to the node's first port, so each successor is the base plus its arc. */
    const int64_t port = (int64_t)(from.arrival & ~UINT64_C(3));
    __m128i *visits = (__m128i *)out;
    if (view == VIEW_WIDE) {
        const __m128i base = _mm_set_epi64x((uint32_t)port, (int64_t)from.cost),
                      pairs[2] = {_mm_unpacklo_epi32(costs, offsets),
                                  _mm_unpackhi_epi32(costs, offsets)};
        for (size_t i = 0; i < 2; i++) {
            _mm_storeu_si128(visits + 2 * i, base + _mm_unpacklo_epi32(pairs[i], zero));
            _mm_storeu_si128(visits + 2 * i + 1, base + _mm_unpackhi_epi32(pairs[i], zero));
        }
    } else {
        const __m128i base = _mm_set1_epi64x(port);
        _mm_storeu_si128(visits, _mm_add_epi32(base, _mm_unpacklo_epi32(offsets, costs)));
        _mm_storeu_si128(visits + 1, _mm_add_epi32(base, _mm_unpackhi_epi32(offsets, costs)));
    }
    return out + visit_words(view) * __builtin_popcount(headings);
}
#endif

/* Most nodes of a road or a maze have four arcs or fewer. So four are always read, whoever's they
 * are, and no loop ends at a point that cannot be predicted. */
ALWAYS_INLINE VisitWord *list_network_arcs(const Graph *graph, Direction direction, Visit from,
                                           bool may_turn_back, bool counts_arcs, VisitWord *out) {
    const Adjacency *adjacency = &graph->adjacency[direction];
    const NodeId node = view_node(VIEW_NETWORK, from.arrival),
                 parent = may_turn_back ? UINT64_MAX : view_back(VIEW_NETWORK, from.arrival);
    const NetworkArc *arcs = adjacency->arcs + adjacency->first_out[node],
                     *const end = adjacency->arcs + adjacency->first_out[node + 1];
    do {
#pragma GCC unroll 4
        for (size_t i = 0; i < SPARE_ARCS; i++) {
            const NetworkArc arc = arcs[i];
            visit_write(VIEW_NETWORK, out, from.cost + (counts_arcs ? 1 : arc.cost),
                        view_arrival(VIEW_NETWORK, arc.head, node));
            out += ((arcs + i < end) & (arc.head != parent)) * visit_words(VIEW_NETWORK);
        }
        arcs += SPARE_ARCS;
    } while (UNLIKELY(arcs < end));
    return out;
}

/* Lists the visits one arc on from `from`, and returns their end. The way back is left out unless
 * `may_turn_back`. With `counts_arcs`, every arc costs 1. */
ALWAYS_INLINE VisitWord *list_successors(ViewKind view, const Graph *graph, Direction direction,
                                         Visit from, bool may_turn_back, bool counts_arcs,
                                         VisitWord *out) {
    const NodeId node = view_node(view, from.arrival);
    if (view == VIEW_NETWORK)
        return list_network_arcs(graph, direction, from, may_turn_back, counts_arcs, out);
    unsigned headings = may_turn_back ? ~0U : ~(1U << view_back(view, from.arrival));
#ifdef __SSSE3__
    if (view_has_ports(view))
        return list_in_vectors(view, graph, from, counts_arcs, headings, out);
#endif
    headings &= view_exits(view, graph, direction, node);

#pragma GCC unroll 8
    for (unsigned heading = 0; heading < 8; heading++) {
        if (heading == 4 && (view != VIEW_MOVES || headings < 16))
            break;
        Visit step = view_follow(view, graph, node, heading);
        visit_write(view, out, from.cost + (counts_arcs ? 1 : step.cost), step.arrival);
        out += (headings >> heading & 1) * visit_words(view);
    }
    return out;
}

/* Every arc that leaves a node, each at its own cost. */
ALWAYS_INLINE VisitWord *list_arcs(const Graph *graph, NodeId node, VisitWord *out) {
    Visit from = {0, view_arrival(graph->view, node, 0)};
    return list_successors(graph->view, graph, FORWARD, from, true, false, out);
}
