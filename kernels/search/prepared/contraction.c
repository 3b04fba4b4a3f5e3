/* Each round scores the nodes whose neighbours have changed, chooses cheap ones of which no two are
 * neighbours, replaces them with shortcuts, and compacts what remains.
 */
#include "kernels/search/prepared/contraction.h"

#include "core/error.h"
#include "core/host.h"
#include "core/parallel.h"
#include "core/usage.h"
#include "kernels/search/prepared/unpacking.h"
#include "kernels/search/prepared/witness.h"

enum {
    TOO_DEAR = UINT8_MAX,
    CHEAP_PERCENT = 20, /* of the nodes may be chosen in a round, and all that tie with them */
    SWEEP_NODES = 1 << 15,
    NODES_FOR_EACH_AT_THE_TOP = 512
};

/* The shortcuts of a band's chosen nodes. */
typedef struct {
    Shortcuts shortcuts;
    uint32_t first[BAND_NODES + 1];
} Replacements;

/* What a sweep has chosen; and then, what all the sweeps before it have. */
typedef struct {
    uint64_t survivors, links;
} Share;

typedef struct {
    ContractionPlan plan;
    Hierarchy *hierarchy;
    Remainder graph;
    bool is_early;    /* degree alone is score enough */
    unsigned cheap;   /* the highest score that may be chosen */
    Share *shares;    /* by sweep */
    uint32_t *places; /* where a chosen node's links go, or another's id in the next round */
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
    find_shortcuts(witnesses, graph, node, WITNESSES_NEAR, scratch);
    const size_t added = scratch->count * (graph->is_symmetric ? 2 : 1);
    /* The growth in links, and the depth, which keeps the contraction even across the maze. */
    return lesser_of(8 * added / degree + 2 * graph->nodes[node].depth, TOO_DEAR - 1);
}

/* Scores mostly rise, so a node that was dear is left until it might be chosen. */
static void score_nodes(void *context) {
    const Round *round = context;
    Remaining *nodes = round->graph.nodes;
    Witnesses *witnesses = witnesses_create();
    Shortcuts scratch = {};
#pragma omp for schedule(guided, 16) nowait
    for (uint32_t node = 0; node < round->graph.node_count; node++)
        if (nodes[node].is_stale &&
            (round->is_early || lesser_of(nodes[node].score, TOO_DEAR - 1) <= round->cheap)) {
            nodes[node].score = score_of(round, node, witnesses, &scratch);
            nodes[node].is_stale = false;
        }
    free(scratch.at);
    witnesses_destroy(witnesses);
}

static unsigned cheap_score(const Remainder *graph) {
    uint32_t counts[TOO_DEAR + 1] = {};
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

static size_t sweep_count(const Round *round) {
    return divide_up(round->graph.node_count, SWEEP_NODES);
}

static uint32_t sweep_end(const Round *round, size_t sweep) {
    return lesser_of((sweep + 1) * SWEEP_NODES, round->graph.node_count);
}

/* Sweeps run side by side, so a node yields to any cheap neighbour in an earlier one. */
static void choose_in_sweep(void *context, size_t sweep) {
    const Round *round = context;
    Remaining *nodes = round->graph.nodes;
    const uint32_t first = sweep * SWEEP_NODES, end = sweep_end(round, sweep);
    Share share = {.survivors = end - first};
    for (uint32_t node = first; node < end; node++) {
        if (!is_cheap(round, node))
            continue;
        const Links links = remainder_links(&round->graph, node);
        bool yields = false;
        FOR_EACH_LINK (link, links)
            yields |= UNLIKELY(link->head - first >= SWEEP_NODES)
                          ? link->head < first && is_cheap(round, link->head)
                          : nodes[link->head].is_chosen;
        nodes[node].is_chosen = !yields;
        share.survivors -= !yields;
        share.links += !yields * (links.end - links.at);
    }
    round->shares[sweep] = share;
}

static Share sum_shares(const Round *round) {
    Share sum = {0, round->hierarchy->links.count};
    for (Share *share = round->shares; share < round->shares + sweep_count(round); share++) {
        const Share own = *share;
        *share = sum;
        sum = (Share){sum.survivors + own.survivors, sum.links + own.links};
    }
    return sum;
}

static void place_in_sweep(void *context, size_t sweep) {
    const Round *round = context;
    const uint32_t first = sweep * SWEEP_NODES, end = sweep_end(round, sweep);
    Share next = round->shares[sweep];
    uint32_t unused;
    for (uint32_t node = first; node < end; node++) {
        const Links links = remainder_links(&round->graph, node);
        const bool is_chosen = round->graph.nodes[node].is_chosen;
        round->places[node] = pick_if(is_chosen, next.links, next.survivors);
        *(is_chosen ? &unused : &round->survivors[next.survivors]) = node;
        next.links += is_chosen * (links.end - links.at);
        next.survivors += !is_chosen;
    }
}

/* Returns its first link. */
static uint32_t store_links(const Round *round, uint32_t node, uint32_t first) {
    const Remaining *nodes = round->graph.nodes;
    const Hierarchy *hierarchy = round->hierarchy;
    const Links links = remainder_links(&round->graph, node);
    size_t place = first;
    FOR_EACH_LINK (link, links) {
        if (hierarchy->high_costs)
            hierarchy->high_costs[place] = link->cost >> 32;
        hierarchy->links.at[place++] =
            (UpLink){nodes[link->head].original, link->ways, link->middle, link + 1 == links.end,
                     (uint32_t)link->cost};
    }
    return place > first ? first : 0;
}

static void contract_chosen(void *context) {
    const Round *round = context;
    const Remainder *graph = &round->graph;
    Witnesses *witnesses = witnesses_create();
#pragma omp for schedule(guided) nowait
    for (size_t band = 0; band < remainder_bands(graph); band++) {
        Replacements *own = &round->replacements[band];
        own->shortcuts = (Shortcuts){};
        own->first[0] = 0;
        for (uint32_t node = band * BAND_NODES; node < band_end(graph, band); node++) {
            if (graph->nodes[node].is_chosen) {
                round->hierarchy->first[graph->nodes[node].original] =
                    store_links(round, node, round->places[node]);
                find_shortcuts(witnesses, graph, node,
                               round->is_early ? WITNESSES_NEAR : WITNESSES_FAR, &own->shortcuts);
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
                                   round->graph.nodes[middle].original, ways, shortcut.cost});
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

static bool make_room(const Round *round, uint64_t links_after) {
    Hierarchy *hierarchy = round->hierarchy;
    const uint64_t remaining = round->graph.link_count, stored = hierarchy->links.count;
    if (links_after + remaining + SUMMIT_MOST_NODES > UINT32_MAX)
        return FAIL("the hierarchy would have over %u links", UINT32_MAX);
    if (!usage_require(sizeof(Link) * 2.0 * (double)remaining, "the hierarchy"))
        return false;
    LIST_RESERVE(hierarchy->links, links_after - stored);
    hierarchy->links.count = links_after;
    if (hierarchy->high_costs)
        hierarchy->high_costs = memory_resize(hierarchy->high_costs, links_after, sizeof(uint32_t));
    else if (round->graph.cost_bits > UINT32_MAX)
        hierarchy->high_costs = ALLOCATE_ZEROED(uint32_t, links_after);
    return true;
}

static void contract(Round *round, uint32_t survivors, int threads) {
    const size_t bands = remainder_bands(&round->graph);
    round->replacements = ALLOCATE(Replacements, bands);
    parallel_parts(threads, sweep_count(round), place_in_sweep, round);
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

/* A tree needs none. */
static bool is_summit(const Round *round) {
    const uint64_t nodes = round->graph.node_count;
    return nodes <= SUMMIT_MOST_NODES && nodes * nodes <= round->plan.summit_entries &&
           round->graph.link_count > 3 * nodes;
}

static bool has_stale_scores(const Remainder *graph) {
    for (uint32_t node = 0; node < graph->node_count; node++)
        if (graph->nodes[node].is_stale)
            return true;
    return false;
}

/* Every node survives if none can be contracted. */
static Share choose_nodes(Round *round, int threads) {
    const Remainder *graph = &round->graph;
    if (round->is_early && 4 * (uint64_t)graph->node_count < round->plan.node_count)
        end_early_rounds(round);
    Share chosen;
    do {
        parallel_team(threads, score_nodes, round);
        round->cheap = cheap_score(graph);
        parallel_parts(threads, sweep_count(round), choose_in_sweep, round);
        chosen = sum_shares(round);
    } while (chosen.survivors == graph->node_count && has_stale_scores(graph));
    return chosen;
}

static bool keep_as_core(Round *round, int threads) {
    Remainder *graph = &round->graph;
    Hierarchy *hierarchy = round->hierarchy;
    uint32_t place = hierarchy->links.count;
    if (!make_room(round, place + graph->link_count))
        return false;
    if (is_summit(round)) {
        hierarchy->summit = summit_build(graph, threads);
        hierarchy->summit_nodes = ALLOCATE(uint32_t, graph->node_count);
        hierarchy->summit_first = ALLOCATE(uint32_t, graph->node_count);
    }
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const Links links = remainder_links(graph, node);
        const uint32_t original = graph->nodes[node].original;
        hierarchy->first[original] = store_links(round, node, place);
        place += links.end - links.at;
        if (!hierarchy->summit_nodes)
            continue;
        hierarchy->summit_nodes[node] = original;
        hierarchy->summit_first[node] = hierarchy->first[original];
        hierarchy->first[original] = hierarchy->links.count + node;
    }
    remainder_free(graph);
    return true;
}

static bool play_round(Round *round) {
    const Remainder *graph = &round->graph;
    Hierarchy *hierarchy = round->hierarchy;
    const int threads = graph->link_count < WORTH_A_TEAM ? 1 : round->plan.threads;
    host_note_preparing(graph->node_count, "nodes");
    const bool is_top =
        is_summit(round) ||
        (uint64_t)graph->node_count * NODES_FOR_EACH_AT_THE_TOP <= round->plan.node_count;
    if (is_top && !hierarchy->top_link)
        hierarchy->top_link = hierarchy->links.count;
    const Share chosen =
        is_summit(round) ? (Share){.survivors = graph->node_count} : choose_nodes(round, threads);
    if (chosen.survivors == graph->node_count)
        return keep_as_core(round, threads);
    if (!make_room(round, chosen.links))
        return false;
    contract(round, chosen.survivors, threads);
    return true;
}

Hierarchy *hierarchy_create(uint64_t id_count, double link_count) {
    if (id_count > HIERARCHY_MOST_NODES) {
        error_set("a hierarchy may have %d nodes", HIERARCHY_MOST_NODES);
        return nullptr;
    }
    if (!usage_require(24.0 * (double)id_count + sizeof(Link) * link_count, "the hierarchy"))
        return nullptr;
    Hierarchy *hierarchy = ALLOCATE(Hierarchy, 1);
    *hierarchy = (Hierarchy){id_count, .first = ALLOCATE_ZEROED(uint32_t, id_count + 1)};
    LIST_APPEND(hierarchy->links, (UpLink){.middle = NO_MIDDLE, .is_last = true});
    return hierarchy;
}

bool hierarchy_contract(Hierarchy *hierarchy, Remainder graph, ContractionPlan plan) {
    const size_t ids = graph.node_count;
    hierarchy->is_symmetric = graph.is_symmetric;
    Round round = {plan,
                   hierarchy,
                   graph,
                   .is_early = graph.link_count <= 4 * plan.node_count,
                   .shares = ALLOCATE(Share, ids / SWEEP_NODES + 1),
                   .places = ALLOCATE(uint32_t, ids + 1),
                   .survivors = ALLOCATE(uint32_t, ids + 1)};
    bool fits = true;
    while (fits && round.graph.node_count > 0)
        fits = play_round(&round);
    remainder_free(&round.graph);
    free(round.shares);
    free(round.places);
    free(round.survivors);
    LIST_TRIM(hierarchy->links);
    return fits && expand_top_links(hierarchy, ids < WORTH_A_TEAM ? 1 : plan.threads);
}

void hierarchy_free(Hierarchy *hierarchy) {
    if (!hierarchy)
        return;
    free(hierarchy->first);
    free(hierarchy->links.at);
    free(hierarchy->high_costs);
    summit_free(&hierarchy->summit);
    free(hierarchy->summit_nodes);
    free(hierarchy->summit_first);
    free(hierarchy->expansions);
    free(hierarchy->expanded.at);
    free(hierarchy);
}
