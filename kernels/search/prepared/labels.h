/* The labels of a search that reaches few of many nodes, in a hash table. */
#pragma once

#include "core/memory.h"

#define NOBODY UINT32_MAX

/* An unused one has NOBODY, and a cost above any path's that does not overflow when added to. */
typedef struct {
    uint32_t node, parent;
    uint64_t cost;
} SparseLabel;

#define UNUSED_LABEL ((SparseLabel){NOBODY, NOBODY, UINT64_MAX / 2})

typedef struct {
    SparseLabel *slots;
    unsigned bits;
    LIST(uint32_t) used;
} SparseLabels;

/* The node's label, or the unused one where it would go. */
static inline SparseLabel *labels_find(const SparseLabels *labels, uint32_t node) {
    size_t slot = node * UINT64_C(0x9e3779b97f4a7c15) >> (64 - labels->bits);
    while (UNLIKELY((labels->slots[slot].node != node) & (labels->slots[slot].node != NOBODY)))
        slot = (slot + 1) & (((size_t)1 << labels->bits) - 1);
    return &labels->slots[slot];
}

/* There must be room. */
static inline void labels_set(SparseLabels *labels, SparseLabel *found, SparseLabel label) {
    labels->used.at[labels->used.count] = found - labels->slots;
    labels->used.count += found->node == NOBODY;
    *found = label;
}

static inline void labels_clear(SparseLabels *labels) {
    while (labels->used.count > 0)
        labels->slots[labels->used.at[--labels->used.count]] = UNUSED_LABEL;
}

static inline void labels_free(SparseLabels *labels) {
    free(labels->slots);
    free(labels->used.at);
}

/* Keeps the table at most an eighth full, so that few lookups go on to a second slot. */
static inline void labels_reserve(SparseLabels *labels, size_t extra) {
    if (!UNLIKELY(8 * (labels->used.count + extra) > (size_t)1 << labels->bits))
        return;
    SparseLabels grown = {.bits = 64 - __builtin_clzll(8 * (labels->used.count + extra))};
    const size_t size = (size_t)1 << grown.bits;
    grown.slots = ALLOCATE(SparseLabel, size);
    for (size_t slot = 0; slot < size; slot++)
        grown.slots[slot] = UNUSED_LABEL;
    LIST_RESERVE(grown.used, size / 8 + 1);
    for (size_t i = 0; i < labels->used.count; i++) {
        const SparseLabel label = labels->slots[labels->used.at[i]];
        labels_set(&grown, labels_find(&grown, label.node), label);
    }
    labels_free(labels);
    *labels = grown;
}
