// Boost.Graph's Dijkstra and A*, on its compressed sparse row graph.
#pragma once

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include "peer.hpp"

struct BoostArc {
    uint32_t cost;
};

using Csr = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, BoostArc,
                                               boost::no_property, uint32_t, uint32_t>;

struct BoostGraph final : SearchForm {
    Csr csr;

    explicit BoostGraph(const SearchGraph &graph) : SearchForm(graph) {
        std::vector<std::pair<uint32_t, uint32_t>> ends;
        std::vector<BoostArc> arcs;
        ends.reserve(graph.arc_count);
        arcs.reserve(graph.arc_count);
        for_each_arc(graph, [&](uint32_t node, SearchArc arc) {
            ends.emplace_back(node, arc.head);
            arcs.push_back({arc.cost});
        });
        csr = Csr(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), graph.node_count,
                  graph.arc_count);
    }
};

// These searches take one source. So a start in mid-corridor sets out from its nearer anchor, and
// for as long as this lives, the corridor's arc costs what makes the other anchor come out right.
class ShortenedArc {
    uint32_t *cost = nullptr;
    uint32_t whole = 0;

  public:
    ShortenedArc(Csr &csr, const SearchEnd &start) {
        const SearchAnchor nearer = start.anchors[0], other = start.anchors[1];
        whole = nearer.cost + other.cost;
        for (auto [arc, end] = out_edges(nearer.node, csr); start.anchor_count > 1 && arc != end;
             ++arc)
            if (target(*arc, csr) == other.node && csr[*arc].cost == whole)
                cost = &csr[*arc].cost;
        if (cost)
            *cost = other.cost - nearer.cost;
    }
    ShortenedArc(const ShortenedArc &) = delete;
    ShortenedArc &operator=(const ShortenedArc &) = delete;
    ~ShortenedArc() {
        if (cost)
            *cost = whole;
    }
};

// An exception is the way that Boost documents to stop a search.
struct GoalReached {};

template <class Base>
struct StopAt : Base {
    uint32_t last;
    SearchAnswer *answer;

    StopAt(uint32_t node, SearchAnswer *counting) : last(node), answer(counting) {}

    void examine_vertex(uint32_t node, const Csr & /*graph*/) {
        if (__builtin_expect(answer->settled++ == 0, 0))
            search_start_queue(answer);
        if (node == last)
            throw GoalReached{};
    }
};

template <class Distance>
struct Estimate : boost::astar_heuristic<Csr, Distance> {
    const SearchGraph *graph;
    const SearchPoint *positions;
    SearchPoint goal;

    Estimate(const SearchGraph &given, SearchPoint to)
        : graph(&given), positions(given.positions), goal(to) {}

    Distance operator()(uint32_t node) const {
        return search_estimate(graph, positions[node], goal);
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
struct BoostSearch final : Search {
    using Search::Search;

    Csr &csr = static_cast<BoostGraph *>(graph.form)->csr;
    std::vector<Distance> distance = std::vector<Distance>(graph.node_count, unreached<Distance>);
    std::vector<uint32_t> parent = std::vector<uint32_t>(graph.node_count);

    void forget_all() override {
        std::fill(distance.begin(), distance.end(), unreached<Distance>);
    }

    bool forget(uint32_t node) override {
        return std::exchange(distance[node], unreached<Distance>) != unreached<Distance>;
    }

    void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const override {
        const auto [first, end] = adjacent_vertices(node, csr);
        nodes.insert(nodes.end(), first, end);
    }

    void run_astar(uint32_t source, const SearchEnd &goal, SearchAnswer *answer) {
        const Estimate<Distance> estimate(graph, goal.position);
        const SearchAnchor *anchors = goal.anchors;
        bool last = uint64_t{anchors[1].cost} + estimate(anchors[0].node) <
                    uint64_t{anchors[0].cost} + estimate(anchors[1].node);
        last ^= anchors[last].node == source; // which is settled first, whatever its key
        boost::astar_search_no_init_tree(
            csr, source, estimate, StopAt<boost::default_astar_visitor>(anchors[last].node, answer),
            parent.data(), UnkeptRanks<Distance>(), distance.data(), get(&BoostArc::cost, csr),
            std::less<Distance>(), std::plus<Distance>(), unreached<Distance>, Distance{0});
    }

    void run_dijkstra(uint32_t source, const SearchEnd &goal, SearchAnswer *answer) {
        boost::dijkstra_shortest_paths_no_color_map_no_init(
            csr, source, parent.data(), distance.data(), get(&BoostArc::cost, csr),
            get(boost::vertex_index, csr), std::less<Distance>(), std::plus<Distance>(),
            unreached<Distance>, Distance{0},
            StopAt<boost::default_dijkstra_visitor>(goal.anchors[0].node, answer));
    }

    void search(const SearchEnd &start, const SearchEnd &goal, SearchAnswer *answer) override {
        const ShortenedArc shortened(csr, start);
        const uint32_t source = start.anchors[0].node;
        distance[source] = start.anchors[0].cost;
        try {
            if constexpr (is_informed)
                run_astar(source, goal, answer);
            else
                run_dijkstra(source, goal, answer);
        } catch (const GoalReached &) { // NOLINT(bugprone-empty-catch): the distances tell the rest
        }
        record_path(
            start, goal, answer, [&](uint32_t node) { return widened(distance[node]); },
            [&](uint32_t node) { return parent[node]; });
    }
};

static SearchForm *search_convert(const SearchGraph *graph) {
    return new BoostGraph(*graph);
}
