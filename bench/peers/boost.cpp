// Boost.Graph's Dijkstra and A*, on its compressed sparse row graph.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include "bench/peers/peer.hpp"

namespace {

struct Arc {
    uint32_t cost;
};

using Csr = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                               boost::no_property, uint32_t, uint32_t>;

struct BoostGraph : PeerGraph {
    Csr csr;

    bool convert() {
        std::vector<std::pair<uint32_t, uint32_t>> ends;
        std::vector<Arc> arcs;
        ends.reserve(network.arc_count);
        arcs.reserve(network.arc_count);
        for_each_arc([&](uint32_t node, NetworkArc arc) {
            ends.emplace_back(node, arc.head);
            arcs.push_back({arc.cost});
        });
        adjacency_free(&network.forward);
        csr = Csr(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                  network.node_count, network.arc_count);
        return true;
    }
};

// An exception is the way that Boost documents to stop a search.
struct GoalReached {};

template <class Base>
struct StopAtGoal : Base {
    uint32_t goal;
    uint64_t *settled;
    PeerMeter *meter;

    StopAtGoal(uint32_t at, uint64_t *count, PeerMeter *watching)
        : goal(at), settled(count), meter(watching) {}

    void examine_vertex(uint32_t node, const Csr & /*graph*/) {
        if (UNLIKELY((*settled)++ == 0))
            meter->start();
        if (node == goal) {
            meter->finish();
            throw GoalReached{};
        }
    }
};

// The same estimate as ours, from an array of coordinates.
template <class Distance>
struct Estimate : boost::astar_heuristic<Csr, Distance> {
    const Graph *graph;
    const Coordinate *places;
    Landmark goal;

    Estimate(const Graph *ours, const Coordinate *all, uint32_t to)
        : graph(ours), places(all), goal{all[to].x, all[to].y} {}

    Distance operator()(uint32_t node) const {
        return view_estimate(graph->view, graph, {places[node].x, places[node].y}, goal);
    }
};

template <bool is_informed>
struct BoostSearch : PeerSearch<BoostGraph> {
    using PeerSearch::PeerSearch;

    template <class Distance>
    void search(uint32_t start, uint32_t goal, Answer *answer) const {
        const uint32_t count = graph.network.node_count;
        PeerMeter meter(setup);
        std::vector<Distance> distance(count);
        std::vector<uint32_t> parent(count);
        try {
            if constexpr (is_informed) {
                std::vector<Distance> rank(count);

                boost::astar_search(
                    graph.csr, start,
                    Estimate<Distance>(setup.graph, graph.network.coordinates, goal),
                    StopAtGoal<boost::default_astar_visitor>(goal, &answer->settled, &meter),
                    parent.data(), rank.data(), distance.data(), get(&Arc::cost, graph.csr),
                    get(boost::vertex_index, graph.csr), boost::two_bit_color_map<>(count),
                    std::less<Distance>(), std::plus<Distance>(),
                    std::numeric_limits<Distance>::max(), Distance{0});
            } else {
                boost::dijkstra_shortest_paths_no_color_map(
                    graph.csr, start, parent.data(), distance.data(), get(&Arc::cost, graph.csr),
                    get(boost::vertex_index, graph.csr), std::less<Distance>(),
                    std::plus<Distance>(), std::numeric_limits<Distance>::max(), Distance{0},
                    StopAtGoal<boost::default_dijkstra_visitor>(goal, &answer->settled, &meter));
            }
        } catch (const GoalReached &) {
            record_path(answer, start, goal, distance[goal],
                        [&](uint64_t node) { return parent[node]; });
        }
    }

    void run(uint32_t start, uint32_t goal, Answer *answer) const {
        graph.fits_32_bits() ? search<uint32_t>(start, goal, answer)
                             : search<uint64_t>(start, goal, answer);
    }
};

} // namespace

extern "C" const Kernel boost_dijkstra_kernel = peer_kernel<BoostGraph, BoostSearch<false>>(
    "boost-dijkstra", "Boost.Graph's Dijkstra", "dijkstra");
extern "C" const Kernel boost_astar_kernel =
    peer_kernel<BoostGraph, BoostSearch<true>>("boost-astar", "Boost.Graph's A*", "astar");
