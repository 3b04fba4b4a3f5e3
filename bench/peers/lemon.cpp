// LEMON's Dijkstra on its static digraph, with each of three heaps.
#include <lemon/bucket_heap.h>
#include <lemon/dijkstra.h>
#include <lemon/radix_heap.h>
#include <lemon/static_graph.h>

#include "bench/peers/peer.hpp"

namespace {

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

struct LemonGraph : PeerGraph {
    Digraph digraph;
    std::vector<uint32_t> costs;

    bool convert() {
        std::vector<std::pair<int, int>> ends;
        ends.reserve(network.arc_count);
        costs.reserve(network.arc_count);
        for_each_arc([&](uint32_t node, NetworkArc arc) {
            ends.emplace_back(node, arc.head);
            costs.push_back(arc.cost);
        });
        const int nodes = static_cast<int>(network.node_count);
        network_free(&network);
        digraph.build(nodes, ends.begin(), ends.end());
        return true;
    }
};

// The maps are ours, in place of init(), which would clear them all for each query.
template <class Heap>
struct LemonDijkstra final : PeerSearch {
    using PeerSearch::PeerSearch;
    using Distance = typename Heap::Prio;
    using Dijkstra =
        typename lemon::Dijkstra<Digraph, Costs<Distance>>::template SetHeap<Heap, Places>::Create;

    const LemonGraph &graph = prepared<LemonGraph>();
    Places places{graph.digraph, Heap::PRE_HEAP};
    typename Dijkstra::PredMap parents{graph.digraph};
    typename Dijkstra::DistMap distances{graph.digraph};
    typename Dijkstra::ProcessedMap processed;

    void forget_all() override {
        lemon::mapFill(graph.digraph, places, Heap::PRE_HEAP);
    }

    bool forget(uint32_t node) override {
        return std::exchange(places[Digraph::node(static_cast<int>(node))], Heap::PRE_HEAP) !=
               Heap::PRE_HEAP;
    }

    void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const override {
        for (Digraph::OutArcIt arc(graph.digraph, Digraph::node(static_cast<int>(node)));
             arc != lemon::INVALID; ++arc)
            nodes.push_back(Digraph::index(graph.digraph.target(arc)));
    }

    bool search(uint32_t start, uint32_t goal, uint64_t &settled_count, PeerMeter &meter) override {
        const Digraph::Node target = Digraph::node(static_cast<int>(goal));
        const Costs<Distance> costs{graph.costs.data()};
        meter.start_queue();
        Heap heap(places);
        Dijkstra dijkstra(graph.digraph, costs);
        dijkstra.heap(heap, places).predMap(parents).distMap(distances).processedMap(processed);
        dijkstra.addSource(Digraph::node(static_cast<int>(start)));
        uint64_t settled = 0;
        bool found = false;
        for (; !found && !dijkstra.emptyQueue(); settled++)
            found = dijkstra.processNextNode() == target;
        settled_count = settled;
        return found;
    }

    void give_path(uint32_t start, uint32_t goal, Answer *answer) const override {
        record_path(answer, start, goal, distances[Digraph::node(static_cast<int>(goal))],
                    [&](uint64_t node) {
                        return Digraph::index(
                            graph.digraph.source(parents[Digraph::node(static_cast<int>(node))]));
                    });
    }
};

// LEMON's radix and bucket heaps take only ints, so they are refused where this would be used.
using WideDijkstra = LemonDijkstra<lemon::BinHeap<int64_t, Places>>;

bool fits_an_int(const void *prepared) {
    return static_cast<const PeerGraph *>(prepared)->fits_32_bits() ||
           FAIL("this heap's keys are ints, which distances here could overflow");
}

template <class Heap>
constexpr Kernel int_kernel(const char *name, const char *summary) {
    Kernel kernel =
        peer_kernel<LemonGraph, LemonDijkstra<Heap>, WideDijkstra>(name, summary, "dijkstra");
    kernel.accepts = fits_an_int;
    return kernel;
}

} // namespace

extern "C" const Kernel lemon_binary_kernel =
    peer_kernel<LemonGraph, LemonDijkstra<lemon::BinHeap<int, Places>>, WideDijkstra>(
        "lemon-binary", "LEMON's Dijkstra on its binary heap", "dijkstra");
extern "C" const Kernel lemon_radix_kernel =
    int_kernel<lemon::RadixHeap<Places>>("lemon-radix", "LEMON's Dijkstra on its radix heap");
extern "C" const Kernel lemon_bucket_kernel =
    int_kernel<lemon::BucketHeap<Places>>("lemon-bucket", "LEMON's Dijkstra on its bucket heap");
