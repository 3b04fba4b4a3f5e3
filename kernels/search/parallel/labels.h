/* The least cost yet seen for each node, in 32 bits where no path can need more. A label is stored
 * inverted, so that zeroed memory is infinite. */
#pragma once

#include <string.h>

#include "kernels/search/tree.h"

typedef struct {
    void *at; /* owned */
    bool are_wide;
} Labels;

/* A packed graph's are never wide, and saying so spares its loops the test. */
ALWAYS_INLINE bool labels_are_wide(ViewKind view, Labels labels) {
    return view != VIEW_PACKED && labels.are_wide;
}

ALWAYS_INLINE size_t label_bytes(ViewKind view, Labels labels) {
    return labels_are_wide(view, labels) ? sizeof(uint64_t) : sizeof(uint32_t);
}

static inline bool graph_costs_fit_32_bits(const Graph *graph) {
    return graph->view == VIEW_NETWORK
               ? graph->total_cost < UINT32_MAX
               : graph_has_equal_costs(graph) && graph->node_count < UINT32_MAX;
}

static inline Labels labels_create(const Graph *graph) {
    Labels labels = {nullptr, !graph_costs_fit_32_bits(graph)};
    labels.at = memory_zeroed(graph->id_count, label_bytes(graph->view, labels));
    return labels;
}

ALWAYS_INLINE void *label_place(ViewKind view, Labels labels, NodeId node) {
    return (char *)labels.at + node * label_bytes(view, labels);
}

ALWAYS_INLINE uint64_t label_infinity(ViewKind view, Labels labels) {
    return labels_are_wide(view, labels) ? UINT64_MAX : UINT32_MAX;
}

ALWAYS_INLINE uint64_t label_of(ViewKind view, Labels labels, NodeId node) {
    return labels_are_wide(view, labels) ? ~((const uint64_t *)labels.at)[node]
                                         : ~((const uint32_t *)labels.at)[node];
}

/* Lowers a label to `cost` unless it is lower. Returns what it was. */
ALWAYS_INLINE uint64_t label_lower(ViewKind view, Labels labels, NodeId node, uint64_t cost) {
    const uint64_t known = label_of(view, labels, node);
    if (labels_are_wide(view, labels))
        ((uint64_t *)labels.at)[node] = ~lesser_of(known, cost);
    else
        ((uint32_t *)labels.at)[node] = ~lesser_of(known, cost);
    return known;
}

/* Clears the labels of the nodes that the tree has noted. */
static inline void labels_clear(Labels labels, const SearchTree *tree) {
    const ViewKind view = tree->graph->view;
    if (tree->touched_too_many)
        memset(labels.at, 0, label_bytes(view, labels) * tree->graph->id_count);
    for (size_t i = 0; i < tree->touched.count; i++)
        memset(label_place(view, labels, view_node(view, tree->touched.at[i])), 0,
               label_bytes(view, labels));
}
