#include "kernels/search/prepared/unpacking.h"

#include "core/error.h"

enum { NODES_FOR_EACH_AT_THE_TOP = 512 };

ALWAYS_INLINE const Link *link_of(const Hierarchy *hierarchy, uint32_t lower, uint32_t upper,
                                  unsigned way) {
    const Link *link = hierarchy_links(hierarchy, lower).at;
    while (link->head != upper || !(link->ways & way))
        link++;
    return link;
}

Leg leg_between(const Hierarchy *hierarchy, uint32_t from, uint32_t to) {
    return (Leg){from, to,
                 from < to ? link_of(hierarchy, from, to, WAY_OUT)
                           : link_of(hierarchy, to, from, WAY_IN)};
}

static bool is_expanded(const Expansions *expansions, Leg leg) {
    return expansions->first.at && leg.link->middle < expansions->least_rank &&
           lesser_of(leg.from, leg.to) >= expansions->least_rank;
}

static bool copy_expansion(const HierarchyIndex *index, Leg leg, WordList *path) {
    const Expansions *expansions = &index->expansions;
    const uint64_t *first =
        expansions->first.at +
        (leg.link - hierarchy_links(index->hierarchy, expansions->least_rank).at);
    const size_t count = first[1] - first[0];
    if (!path_reserve(path, count))
        return false;
    const uint32_t *restrict nodes = expansions->nodes.at + first[0];
    uint64_t *restrict out = path->at + path->count;
    path->count += count;
    if (leg.from < leg.to)
        for (size_t i = 0; i < count; i++)
            out[i] = nodes[i];
    else
        for (size_t i = 0; i < count; i++)
            out[i] = nodes[count - 1 - i];
    return true;
}

bool unpack_legs(const HierarchyIndex *index, Legs *legs, WordList *path) {
    const Hierarchy *hierarchy = index->hierarchy;
    while (legs->count > 0) {
        Leg leg = legs->at[--legs->count];
        for (uint32_t middle;
             (middle = leg.link->middle) != NO_MIDDLE && !is_expanded(&index->expansions, leg);) {
            LIST_APPEND(*legs, (Leg){middle, leg.to, link_of(hierarchy, middle, leg.to, WAY_OUT)});
            leg = (Leg){leg.from, middle, link_of(hierarchy, middle, leg.from, WAY_IN)};
        }
        if ((is_expanded(&index->expansions, leg) && !copy_expansion(index, leg, path)) ||
            !path_append(path, hierarchy->node_at[leg.to]))
            return false;
    }
    return true;
}

static bool expand_top(const HierarchyIndex *index, Expansions *expansions) {
    const Hierarchy *hierarchy = index->hierarchy;
    Legs legs = {0};
    WordList path = {0};
    bool fits = true;
    LIST_APPEND(expansions->first, 0);
    LIST_RESERVE(expansions->nodes, 1);
    for (uint32_t rank = expansions->least_rank; fits && rank < hierarchy->rank_count; rank++)
        FOR_EACH_LINK (link, hierarchy_links(hierarchy, rank)) {
            const Leg leg = {rank, link->head, link};
            path.count = 0;
            if (rank < link->head && is_expanded(expansions, leg))
                LIST_APPEND(legs, leg);
            fits &= unpack_legs(index, &legs, &path);
            for (size_t i = 0; i + 1 < path.count; i++)
                LIST_APPEND(expansions->nodes, path.at[i]);
            LIST_APPEND(expansions->first, expansions->nodes.count);
        }
    free(legs.at);
    free(path.at);
    LIST_TRIM(expansions->first);
    LIST_TRIM(expansions->nodes);
    return fits || FAIL("there is no memory for the hierarchy");
}

HierarchyIndex *hierarchy_index_build(Hierarchy *hierarchy) {
    HierarchyIndex *index = ALLOCATE(HierarchyIndex, 1);
    *index = (HierarchyIndex){.hierarchy = hierarchy};
    if (!hierarchy->is_symmetric)
        return index;
    Expansions expansions = {.least_rank = hierarchy->rank_count -
                                           hierarchy->node_count / NODES_FOR_EACH_AT_THE_TOP};
    const bool fits = expand_top(index, &expansions);
    index->expansions = expansions;
    if (fits)
        return index;
    hierarchy_index_free(index);
    return NULL;
}

void hierarchy_index_free(HierarchyIndex *index) {
    hierarchy_free(index->hierarchy);
    free(index->expansions.first.at);
    free(index->expansions.nodes.at);
    free(index);
}
