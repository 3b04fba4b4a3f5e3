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
            meter->start_queue();
        if (node == goal)
            throw GoalReached{};
    }
};

// The same estimate as ours, from an array of coordinates.
template <class Distance>
struct Estimate : boost::astar_heuristic<Csr, Distance> {
    const Graph *graph;
    const Coordinate *places;
    NodePosition goal;

    Estimate(const Graph *ours, const Coordinate *all, uint32_t to)
        : graph(ours), places(all), goal{all[to].x, all[to].y} {}

    Distance operator()(uint32_t node) const {
        return view_estimate(graph->view, graph, {places[node].x, places[node].y}, goal);
    }
};

// A* as a tree search pushes duplicates, and so needs no heap index and no colour map. It reads
// back only the start's rank, so the ranks need no array either.
template <class Distance>
struct UnkeptRanks {
    using key_type = uint32_t;
    using value_type = Distance;
    using reference = Distance;
    using category = boost::read_write_property_map_tag;

    friend Distance get(UnkeptRanks /*ranks*/, uint32_t /*node*/) {
        return 0;
    }
    friend void put(UnkeptRanks /*ranks*/, uint32_t /*node*/, Distance /*rank*/) {}
};

// Dijkstra clears the index of its heap for each query; Boost has no way to be given one.
template <class Distance, bool is_informed>
struct BoostSearch final : PeerSearch {
    using PeerSearch::PeerSearch;

    static constexpr Distance infinity = std::numeric_limits<Distance>::max();
    const BoostGraph &graph = prepared<BoostGraph>();
    const uint32_t count = graph.network.node_count;
    std::vector<Distance> distance = std::vector<Distance>(count, infinity);
    std::vector<uint32_t> parent = std::vector<uint32_t>(count);

    void forget_all() override {
        std::fill(distance.begin(), distance.end(), infinity);
    }

    bool forget(uint32_t node) override {
        return std::exchange(distance[node], infinity) != infinity;
    }

    void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const override {
        const auto [first, end] = adjacent_vertices(node, graph.csr);
        nodes.insert(nodes.end(), first, end);
    }

    bool search(uint32_t start, uint32_t goal, uint64_t &settled, PeerMeter &meter) override {
        const auto costs = get(&Arc::cost, graph.csr);
        distance[start] = 0;
        try {
            if constexpr (is_informed)
                boost::astar_search_no_init_tree(
                    graph.csr, start,
                    Estimate<Distance>(setup.graph, graph.network.coordinates, goal),
                    StopAtGoal<boost::default_astar_visitor>(goal, &settled, &meter), parent.data(),
                    UnkeptRanks<Distance>(), distance.data(), costs, std::less<Distance>(),
                    std::plus<Distance>(), infinity, Distance{0});
            else
                boost::dijkstra_shortest_paths_no_color_map_no_init(
                    graph.csr, start, parent.data(), distance.data(), costs,
                    get(boost::vertex_index, graph.csr), std::less<Distance>(),
                    std::plus<Distance>(), infinity, Distance{0},
                    StopAtGoal<boost::default_dijkstra_visitor>(goal, &settled, &meter));
        } catch (const GoalReached &) {
            return true;
        }
        return false;
    }

    void give_path(uint32_t start, uint32_t goal, Answer *answer) const override {
        record_path(answer, start, goal, distance[goal],
                    [&](uint64_t node) { return parent[node]; });
    }
};

template <bool is_informed>
constexpr Kernel boost_kernel(const char *name, const char *summary, const char *same_as) {
    return peer_kernel<BoostGraph, BoostSearch<uint32_t, is_informed>,
                       BoostSearch<uint64_t, is_informed>, is_informed>(name, summary, same_as);
}

} // namespace

extern "C" const Kernel boost_dijkstra_kernel =
    boost_kernel<false>("boost-dijkstra", "Boost.Graph's Dijkstra", "dijkstra");
extern "C" const Kernel boost_astar_kernel =
    boost_kernel<true>("boost-astar", "Boost.Graph's A*, as a tree search", "astar");
