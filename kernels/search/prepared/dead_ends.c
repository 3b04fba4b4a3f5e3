#include "kernels/search/prepared/dead_ends.h"

#include "core/parallel.h"
#include "kernels/graph/visits.h"

/* Of 64 ids in a row. Those in neither set are walls. */
typedef struct {
    uint64_t kept, dead;
    uint32_t kept_before, dead_before;
} IdBlock;

typedef struct {
    Hierarchy *hierarchy;
    const Graph *graph;
    IdBlock *blocks;
    uint32_t *originals; /* of the nodes that are kept */
} Pruning;

ALWAYS_INLINE unsigned exit_count(const Graph *graph, NodeId node) {
    return __builtin_popcount(view_exits(graph->view, graph, FORWARD, node));
}

ALWAYS_INLINE Visit only_arc(const Graph *graph, NodeId node) {
    return view_follow(graph->view, graph, node,
                       __builtin_ctz(view_exits(graph->view, graph, FORWARD, node)));
}

/* Where two dead ends face each other, both are kept. */
static void sort_block(void *context, size_t index) {
    const Pruning *pruning = context;
    const Graph graph = *pruning->graph;
    const NodeId first = 64 * index;
    const unsigned count = lesser_of(64, graph.id_count - first);
    const uint64_t nodes = view_has_ports(graph.view) || graph.view == VIEW_NETWORK
                               ? bitmap_word_below(count)
                               : graph.grid.words[index];
    uint64_t dead = 0;
    for (unsigned i = 0; view_has_ports(graph.view) && i < count; i++)
        dead |= (uint64_t)(exit_count(&graph, first + i) == 1) << i;
    for (uint64_t left = dead; left; left &= left - 1) {
        const Visit arc = only_arc(&graph, first + __builtin_ctzll(left));
        if (exit_count(&graph, view_node(graph.view, arc.arrival)) == 1)
            dead ^= left & -left;
    }
    pruning->blocks[index] = (IdBlock){.kept = nodes & ~dead, .dead = dead};
}

static void store_block(void *context, size_t index) {
    const Pruning *pruning = context;
    const Graph graph = *pruning->graph;
    const IdBlock block = pruning->blocks[index];
    uint32_t *original = pruning->originals + block.kept_before, link = block.dead_before;
    for (uint64_t left = block.kept; left; left &= left - 1)
        *original++ = 64 * index + __builtin_ctzll(left);
    for (uint64_t left = block.dead; left; left &= left - 1) {
        const NodeId node = 64 * index + __builtin_ctzll(left);
        const Visit arc = only_arc(&graph, node);
        pruning->hierarchy->first[node] = link;
        pruning->hierarchy->links.at[link++] = (UpLink){
            view_node(graph.view, arc.arrival), BOTH_WAYS, NO_MIDDLE, true, (uint32_t)arc.cost};
    }
}

/* There must be room. */
ALWAYS_INLINE void append_if_kept(const Pruning *pruning, NodeId head, unsigned ways, uint64_t cost,
                                  LinkList *links) {
    const IdBlock *block = &pruning->blocks[head / 64];
    const uint32_t place =
        block->kept_before + __builtin_popcountll(block->kept & bitmap_word_below(head % 64));
    links->at[links->count] = (Link){place, NO_MIDDLE, ways, cost};
    links->count += block->kept >> head % 64 & 1;
}

static void append_arcs(const Pruning *pruning, uint32_t node, Direction direction, unsigned ways,
                        LinkList *links) {
    const Graph *graph = pruning->graph;
    const ViewKind view = graph->view;
    if (view == VIEW_NETWORK) {
        const Adjacency *rows = &graph->adjacency[direction];
        LIST_RESERVE(*links, rows->first_out[node + 1] - rows->first_out[node]);
        for (uint32_t i = rows->first_out[node]; i < rows->first_out[node + 1]; i++)
            append_if_kept(pruning, rows->arcs[i].head, ways, rows->arcs[i].cost, links);
        return;
    }
    VisitWord visits[2 * (8 + 1)];
    const VisitWord *end = list_successors(
        view, graph, direction, (Visit){0, view_arrival(view, node, 0)}, true, false, visits);
    LIST_RESERVE(*links, 8);
    FOR_EACH_VISIT (view, visit, visits, end)
        append_if_kept(pruning, visit_node(view, visit), ways, visit_read(view, visit).cost, links);
}

static void copy_node(const void *context, uint32_t place, Remaining *made, LinkList *links) {
    const Pruning *pruning = context;
    const uint32_t node = pruning->originals[place];
    const bool is_two_way = maze_is_two_way(pruning->graph->maze);
    *made = (Remaining){node, .is_stale = true};
    append_arcs(pruning, node, FORWARD, is_two_way ? BOTH_WAYS : WAY_OUT, links);
    if (!is_two_way)
        append_arcs(pruning, node, BACKWARD, WAY_IN, links);
}

Remainder contract_dead_ends(Hierarchy *hierarchy, const Graph *graph, int threads) {
    const size_t blocks = divide_up(graph->id_count, 64);
    Pruning pruning = {hierarchy, graph, .blocks = ALLOCATE(IdBlock, blocks + 1)};
    threads = graph->id_count < WORTH_A_TEAM ? 1 : threads;
    parallel_parts(threads, blocks, sort_block, &pruning);
    uint32_t kept = 0;
    for (IdBlock *block = pruning.blocks; block < pruning.blocks + blocks; block++) {
        block->kept_before = kept;
        block->dead_before = hierarchy->links.count;
        kept += __builtin_popcountll(block->kept);
        hierarchy->links.count += __builtin_popcountll(block->dead);
    }
    LIST_RESERVE(hierarchy->links, 2 * (size_t)kept);
    pruning.originals = ALLOCATE(uint32_t, kept + 1);
    parallel_parts(threads, blocks, store_block, &pruning);
    const Remainder rest = remainder_build(kept, threads, copy_node, &pruning);
    free(pruning.blocks);
    free(pruning.originals);
    return rest;
}
