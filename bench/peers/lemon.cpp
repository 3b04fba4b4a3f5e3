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

// `Heap32` is used where distances fit an int, which LEMON's radix and bucket heaps require.
template <class Heap32, bool has_wide_form>
struct LemonDijkstra : PeerSearch<LemonGraph> {
    using PeerSearch::PeerSearch;

    template <class Distance, class Heap>
    void search(uint32_t start, uint32_t goal, Answer *answer) const {
        const Digraph::Node target = Digraph::node(static_cast<int>(goal));
        const Costs<Distance> costs{graph.costs.data()};
        PeerMeter meter(setup);
        typename lemon::Dijkstra<Digraph, Costs<Distance>>::template SetStandardHeap<
            Heap, Places>::Create dijkstra(graph.digraph, costs);
        dijkstra.init();
        meter.start();
        dijkstra.addSource(Digraph::node(static_cast<int>(start)));
        uint64_t settled = 0;
        bool found = false;
        for (; !found && !dijkstra.emptyQueue(); settled++)
            found = dijkstra.processNextNode() == target;
        meter.finish();
        answer->settled = settled;
        if (found)
            record_path(answer, start, goal, dijkstra.dist(target), [&](uint64_t node) {
                return Digraph::index(dijkstra.predNode(Digraph::node(static_cast<int>(node))));
            });
    }

    void run(uint32_t start, uint32_t goal, Answer *answer) const {
        if (graph.fits_32_bits())
            search<int, Heap32>(start, goal, answer);
        else if constexpr (has_wide_form)
            search<int64_t, lemon::BinHeap<int64_t, Places>>(start, goal, answer);
    }
};

bool fits_an_int(const void *prepared) {
    return static_cast<const PeerGraph *>(prepared)->fits_32_bits() ||
           FAIL("this heap's keys are ints, which distances here could overflow");
}

template <class Heap>
constexpr Kernel int_kernel(const char *name, const char *summary) {
    Kernel kernel = peer_kernel<LemonGraph, LemonDijkstra<Heap, false>>(name, summary, "dijkstra");
    kernel.accepts = fits_an_int;
    return kernel;
}

} // namespace

extern "C" const Kernel lemon_binary_kernel =
    peer_kernel<LemonGraph, LemonDijkstra<lemon::BinHeap<int, Places>, true>>(
        "lemon-binary", "LEMON's Dijkstra on its binary heap", "dijkstra");
extern "C" const Kernel lemon_radix_kernel =
    int_kernel<lemon::RadixHeap<Places>>("lemon-radix", "LEMON's Dijkstra on its radix heap");
extern "C" const Kernel lemon_bucket_kernel =
    int_kernel<lemon::BucketHeap<Places>>("lemon-bucket", "LEMON's Dijkstra on its bucket heap");
