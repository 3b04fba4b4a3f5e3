// LEMON's Dijkstra on its static digraph, with each of three heaps.
#pragma once

#include <lemon/dijkstra.h>
#include <lemon/static_graph.h>

#include "peer.hpp"

#define SEARCH_PEER_OF "dijkstra"
#define SEARCH_FORM_NAME "lemon"
#define SEARCH_NO_POSITIONS 1

using Digraph = lemon::StaticDigraph;
using Places = Digraph::NodeMap<int>;

template <class Distance>
struct Costs {
    using Key = Digraph::Arc;
    using Value = Distance;
    const uint32_t *costs;

    Value operator[](Key arc) const {
        return costs[Digraph::index(arc)];
    }
};

struct LemonGraph final : SearchForm {
    Digraph digraph;
    std::vector<uint32_t> costs;

    explicit LemonGraph(const SearchGraph &graph) : SearchForm(graph) {
        std::vector<std::pair<int, int>> ends;
        ends.reserve(graph.arc_count);
        costs.reserve(graph.arc_count);
        for_each_arc(graph, [&](uint32_t node, SearchArc arc) {
            ends.emplace_back(node, arc.head);
            costs.push_back(arc.cost);
        });
        digraph.build(static_cast<int>(graph.node_count), ends.begin(), ends.end());
    }
};

inline Digraph::Node node_of(uint32_t id) {
    return Digraph::node(static_cast<int>(id));
}

// The maps are ours, in place of init(), which would clear them all for each query.
template <class Heap>
struct LemonDijkstra final : Search {
    using Search::Search;
    using Distance = typename Heap::Prio;
    using Dijkstra =
        typename lemon::Dijkstra<Digraph, Costs<Distance>>::template SetHeap<Heap, Places>::Create;

    const LemonGraph &form = *static_cast<const LemonGraph *>(graph.form);
    Places places{form.digraph, Heap::PRE_HEAP};
    typename Dijkstra::PredMap parents{form.digraph};
    typename Dijkstra::DistMap distances{form.digraph};
    typename Dijkstra::ProcessedMap processed;

    void forget_all() override {
        lemon::mapFill(form.digraph, places, Heap::PRE_HEAP);
    }

    bool forget(uint32_t node) override {
        return std::exchange(places[node_of(node)], Heap::PRE_HEAP) != Heap::PRE_HEAP;
    }

    void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const override {
        for (Digraph::OutArcIt arc(form.digraph, node_of(node)); arc != lemon::INVALID; ++arc)
            nodes.push_back(Digraph::index(form.digraph.target(arc)));
    }

    // Returns how many nodes it settled.
    uint64_t settle_until(const SearchEnd &start, Digraph::Node last) {
        const Costs<Distance> costs{form.costs.data()};
        Heap heap(places);
        Dijkstra dijkstra(form.digraph, costs);
        dijkstra.heap(heap, places).predMap(parents).distMap(distances).processedMap(processed);
        for (uint32_t i = 0; i < start.anchor_count; i++)
            dijkstra.addSource(node_of(start.anchors[i].node), start.anchors[i].cost);
        uint64_t settled = 0;
        for (bool found = false; !found && !dijkstra.emptyQueue(); settled++)
            found = dijkstra.processNextNode() == last;
        return settled;
    }

    void search(const SearchEnd &start, const SearchEnd &goal, SearchAnswer *answer) override {
        search_start_queue(answer);
        answer->settled = settle_until(start, node_of(goal.anchors[0].node));
        record_path(
            start, goal, answer,
            [&](uint32_t node) {
                return places[node_of(node)] == Heap::POST_HEAP ? widened(distances[node_of(node)])
                                                                : SEARCH_NO_PATH;
            },
            [&](uint32_t node) {
                return Digraph::index(form.digraph.source(parents[node_of(node)]));
            });
    }
};

static SearchForm *search_convert(const SearchGraph *graph) {
    return new LemonGraph(*graph);
}

#ifdef LEMON_INT_HEAP // a heap whose keys can only be ints
#define SEARCH_OBJECTS 1

static const char *search_objection(const SearchGraph *graph) {
    return graph->form->fits_32_bits
               ? nullptr
               : "this heap's keys are ints, which distances here could overflow";
}

static Search *search_create(const SearchGraph *graph) {
    return new LemonDijkstra<LEMON_INT_HEAP<Places>>(*graph);
}
#endif
