/* Each round scores the nodes whose neighbours have changed, chooses cheap ones of which no two are
 * neighbours, replaces them with shortcuts, and compacts what remains.
 */
#include "kernels/search/prepared/contraction.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/search/prepared/witness.h"

enum {
    TOO_DEAR = UINT8_MAX,
    CHEAP_PERCENT = 30, /* of the nodes may be chosen in a round, and all that tie with them */
    SWEEP_NODES = 1 << 15,
    WORTH_A_TEAM = 4096 /* links */
};

/* How many nodes a witness search may settle. With too few, needless shortcuts breed. */
enum { SCORING_EFFORT = 30, EARLY_EFFORT = 20, LATE_EFFORT = 500 };

/* The shortcuts of a band's chosen nodes. */
typedef struct {
    Shortcuts shortcuts;
    uint32_t first[BAND_NODES + 1];
} Replacements;

typedef struct {
    Hierarchy *hierarchy;
    Remainder graph;
    uint32_t ranked;  /* so far */
    bool is_early;    /* degree alone is score enough */
    unsigned cheap;   /* the highest score that may be chosen */
    uint32_t *places; /* a chosen node's rank, or another's id in the next round */
    uint32_t *survivors;
    Replacements *replacements;
} Round;

static unsigned score_of(const Round *round, uint32_t node, Witnesses *witnesses,
                         Shortcuts *scratch) {
    const Remainder *graph = &round->graph;
    const Links links = remainder_links(graph, node);
    const size_t degree = links.end - links.at;
    if (degree > MOST_DEGREE)
        return TOO_DEAR;
    if (round->is_early || degree <= 2)
        return degree <= 2 ? degree / 2 : degree;
    scratch->count = 0;
    find_shortcuts(witnesses, graph, node, SCORING_EFFORT, scratch);
    const size_t added = scratch->count * (graph->is_symmetric ? 2 : 1);
    /* The growth in links, and the depth, which keeps the contraction even across the maze. */
    return lesser_of(8 * added / degree + 2 * graph->nodes[node].depth, TOO_DEAR - 1);
}

/* Scores mostly rise, so a node that was dear is left until it might be chosen. */
static void score_nodes(void *context) {
    const Round *round = context;
    Remaining *nodes = round->graph.nodes;
    Witnesses *witnesses = witnesses_create();
    Shortcuts scratch = {0};
#pragma omp for schedule(guided, 16) nowait
    for (uint32_t node = 0; node < round->graph.node_count; node++)
        if (nodes[node].is_stale && (round->is_early || nodes[node].score <= round->cheap + 1)) {
            nodes[node].score = score_of(round, node, witnesses, &scratch);
            nodes[node].is_stale = false;
        }
    free(scratch.at);
    witnesses_destroy(witnesses);
}

static unsigned cheap_score(const Remainder *graph) {
    uint32_t counts[TOO_DEAR + 1] = {0};
    for (uint32_t node = 0; node < graph->node_count; node++)
        counts[graph->nodes[node].score]++;
    unsigned score = 0;
    for (uint64_t count = counts[0];
         100 * count < CHEAP_PERCENT * (uint64_t)graph->node_count && score + 1 < TOO_DEAR;)
        count += counts[++score];
    return score;
}

static bool is_cheap(const Round *round, uint32_t node) {
    return round->graph.nodes[node].score <= round->cheap && !round->graph.nodes[node].is_stale;
}

/* Sweeps run side by side, so a node yields to any cheap neighbour in an earlier one. */
static void choose_in_sweep(void *context, size_t sweep) {
    const Round *round = context;
    Remaining *nodes = round->graph.nodes;
    const uint32_t first = sweep * SWEEP_NODES,
                   end = lesser_of(first + SWEEP_NODES, round->graph.node_count);
    for (uint32_t node = first; node < end; node++) {
        if (!is_cheap(round, node))
            continue;
        bool yields = false;
        FOR_EACH_LINK (link, remainder_links(&round->graph, node))
            yields |= link->head < first ? is_cheap(round, link->head)
                                         : link->head < node && nodes[link->head].is_chosen;
        nodes[node].is_chosen = !yields;
    }
}

/* Returns how many survive. */
static uint32_t assign_places(Round *round, uint64_t *link_count) {
    const Remainder *graph = &round->graph;
    Hierarchy *hierarchy = round->hierarchy;
    uint32_t survivors = 0, rank = round->ranked;
    uint64_t first = hierarchy->links.count;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const Links links = remainder_links(graph, node);
        const bool is_chosen = graph->nodes[node].is_chosen;
        round->places[node] = is_chosen ? rank : survivors;
        round->survivors[survivors] = node;
        hierarchy->first[rank] = first;
        first += is_chosen * (links.end - links.at);
        rank += is_chosen;
        survivors += !is_chosen;
    }
    hierarchy->first[round->ranked = rank] = *link_count = first;
    return survivors;
}

/* Heads are stored as the maze's nodes, until every one has its rank. */
static void store_node(const Round *round, uint32_t node) {
    const Remaining *nodes = round->graph.nodes;
    Hierarchy *hierarchy = round->hierarchy;
    const uint32_t rank = round->places[node];
    hierarchy->rank_of[nodes[node].original] = rank;
    hierarchy->node_at[rank] = nodes[node].original;
    Link *stored = hierarchy->links.at + hierarchy->first[rank];
    FOR_EACH_LINK (link, remainder_links(&round->graph, node)) {
        *stored = *link;
        stored++->head = nodes[link->head].original;
    }
}

static void contract_chosen(void *context) {
    const Round *round = context;
    const Remainder *graph = &round->graph;
    Witnesses *witnesses = witnesses_create();
#pragma omp for schedule(guided) nowait
    for (size_t band = 0; band < remainder_bands(graph); band++) {
        Replacements *own = &round->replacements[band];
        own->shortcuts = (Shortcuts){0};
        own->first[0] = 0;
        for (uint32_t node = band * BAND_NODES; node < band_end(graph, band); node++) {
            if (graph->nodes[node].is_chosen) {
                store_node(round, node);
                find_shortcuts(witnesses, graph, node, round->is_early ? EARLY_EFFORT : LATE_EFFORT,
                               &own->shortcuts);
            }
            own->first[node % BAND_NODES + 1] = own->shortcuts.count;
        }
    }
    witnesses_destroy(witnesses);
}

static void take_shortcuts(const Round *round, uint32_t node, uint32_t middle, LinkList *links) {
    const Replacements *theirs = &round->replacements[middle / BAND_NODES];
    const uint32_t *first = &theirs->first[middle % BAND_NODES];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const Shortcut shortcut = theirs->shortcuts.at[i];
        if (shortcut.from != node && shortcut.to != node)
            continue;
        const unsigned ways = round->graph.is_symmetric ? BOTH_WAYS
                              : shortcut.from == node   ? WAY_OUT
                                                        : WAY_IN;
        LIST_APPEND(*links, (Link){round->places[shortcut.from ^ shortcut.to ^ node],
                                   round->places[middle], ways, shortcut.cost});
    }
}

static void carry_over(const void *context, uint32_t place, Remaining *made, LinkList *links) {
    const Round *round = context;
    const Remaining *nodes = round->graph.nodes;
    const uint32_t node = round->survivors[place];
    *made = nodes[node];
    FOR_EACH_LINK (link, remainder_links(&round->graph, node)) {
        if (!nodes[link->head].is_chosen) {
            LIST_APPEND(*links,
                        (Link){round->places[link->head], link->middle, link->ways, link->cost});
            continue;
        }
        take_shortcuts(round, node, link->head, links);
        made->is_stale = true;
        made->depth = greater_of(made->depth, lesser_of(nodes[link->head].depth + 1, UINT8_MAX));
    }
}

static bool make_room(Hierarchy *hierarchy, uint64_t links_after, uint64_t links_remaining) {
    if (links_after + links_remaining > UINT32_MAX)
        return FAIL("the hierarchy would have over %u links", UINT32_MAX);
    if (!usage_require(sizeof(Link) * 2.0 * (double)links_remaining, "the hierarchy"))
        return false;
    LIST_RESERVE(hierarchy->links, links_after - hierarchy->links.count);
    hierarchy->links.count = links_after;
    return true;
}

static void contract(Round *round, uint32_t survivors, int threads) {
    const size_t bands = remainder_bands(&round->graph);
    round->replacements = ALLOCATE(Replacements, bands);
    parallel_team(threads, contract_chosen, round);
    const Remainder next = remainder_build(survivors, threads, carry_over, round);
    for (size_t band = 0; band < bands; band++)
        free(round->replacements[band].shortcuts.at);
    free(round->replacements);
    remainder_free(&round->graph);
    round->graph = next;
}

/* Scores by degree cannot be set beside the later ones. */
static void end_early_rounds(Round *round) {
    round->is_early = false;
    for (uint32_t node = 0; node < round->graph.node_count; node++)
        round->graph.nodes[node] =
            (Remaining){round->graph.nodes[node].original, .depth = round->graph.nodes[node].depth,
                        .is_stale = true};
}

/* The table then has an entry for each node of the maze at most. A tree needs none. */
static bool is_summit(const Remainder *graph, uint64_t links, uint64_t all_nodes) {
    const uint64_t nodes = graph->node_count;
    return nodes <= SUMMIT_MOST_NODES && nodes * nodes <= all_nodes && links > 3 * nodes;
}

static bool has_stale_scores(const Remainder *graph) {
    for (uint32_t node = 0; node < graph->node_count; node++)
        if (graph->nodes[node].is_stale)
            return true;
    return false;
}

/* Returns how many survive, which is all of them if none can be contracted. */
static uint32_t choose_nodes(Round *round, uint64_t all_nodes, int threads, uint64_t *links_after) {
    const Remainder *graph = &round->graph;
    if (round->is_early && 4 * (uint64_t)graph->node_count < all_nodes)
        end_early_rounds(round);
    uint32_t survivors;
    do {
        parallel_team(threads, score_nodes, round);
        round->cheap = cheap_score(graph);
        parallel_parts(threads, divide_up(graph->node_count, SWEEP_NODES), choose_in_sweep, round);
        survivors = assign_places(round, links_after);
    } while (survivors == graph->node_count && has_stale_scores(graph));
    return survivors;
}

static bool keep_as_core(Round *round) {
    Remainder *graph = &round->graph;
    uint64_t links_after;
    for (uint32_t node = 0; node < graph->node_count; node++)
        graph->nodes[node].is_chosen = true;
    assign_places(round, &links_after);
    if (!make_room(round->hierarchy, links_after, 0))
        return false;
    for (uint32_t node = 0; node < graph->node_count; node++)
        store_node(round, node);
    remainder_free(graph);
    return true;
}

static bool play_round(Round *round, uint64_t all_nodes, int threads) {
    const Remainder *graph = &round->graph;
    const uint64_t links = remainder_link_count(graph);
    threads = links < WORTH_A_TEAM ? 1 : threads;
    if (is_summit(graph, links, all_nodes)) {
        round->hierarchy->summit = summit_build(graph, threads);
        round->hierarchy->summit_rank = round->ranked;
        return keep_as_core(round);
    }
    uint64_t links_after;
    const uint32_t survivors = choose_nodes(round, all_nodes, threads, &links_after);
    if (survivors == graph->node_count)
        return keep_as_core(round);
    if (!make_room(round->hierarchy, links_after, links))
        return false;
    contract(round, survivors, threads);
    return true;
}

static void rank_heads(void *context) {
    const Hierarchy *hierarchy = context;
#pragma omp for schedule(static) nowait
    for (size_t i = 0; i < hierarchy->links.count; i++)
        hierarchy->links.at[i].head = hierarchy->rank_of[hierarchy->links.at[i].head];
}

Hierarchy *hierarchy_build(const Graph *graph, int threads) {
    const uint64_t ids = graph->id_count;
    const double links = graph->view == VIEW_NETWORK
                             ? 2.0 * graph->maze->network.arc_count
                             : (double)graph->node_count * (double)graph->most_arcs_at_once;
    if (ids > HIERARCHY_MOST_NODES) {
        error_set("a hierarchy may have %d nodes", HIERARCHY_MOST_NODES);
        return NULL;
    }
    if (!usage_require(32.0 * (double)ids + sizeof(Link) * links, "the hierarchy"))
        return NULL;
    Hierarchy *hierarchy = ALLOCATE(Hierarchy, 1);
    *hierarchy = (Hierarchy){.rank_count = ids,
                             .node_count = graph->node_count,
                             .rank_of = ALLOCATE(uint32_t, ids + 1),
                             .node_at = ALLOCATE(uint32_t, ids + 1),
                             .first = ALLOCATE_ZEROED(uint32_t, ids + 1),
                             .summit_rank = ids};
    Round round = {hierarchy, remainder_of_graph(graph, ids < WORTH_A_TEAM ? 1 : threads),
                   .is_early = true, .places = ALLOCATE(uint32_t, ids + 1),
                   .survivors = ALLOCATE(uint32_t, ids + 1)};
    hierarchy->is_symmetric = round.graph.is_symmetric;
    bool fits = true;
    while (fits && round.graph.node_count > 0)
        fits = play_round(&round, graph->node_count, threads);
    remainder_free(&round.graph);
    free(round.places);
    free(round.survivors);
    if (!fits) {
        hierarchy_free(hierarchy);
        return NULL;
    }
    LIST_TRIM(hierarchy->links);
    parallel_team(ids < WORTH_A_TEAM ? 1 : threads, rank_heads, hierarchy);
    return hierarchy;
}

void hierarchy_free(Hierarchy *hierarchy) {
    free(hierarchy->rank_of);
    free(hierarchy->node_at);
    free(hierarchy->first);
    free(hierarchy->links.at);
    summit_free(&hierarchy->summit);
    free(hierarchy);
}
