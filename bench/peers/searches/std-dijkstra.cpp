// Dijkstra's algorithm as it is usually written: std::priority_queue, with lazy duplicates.
#include <queue>

#include "peer.hpp"

#define SEARCH_SUMMARY "a textbook Dijkstra on std::priority_queue"
#define SEARCH_PEER_OF "dijkstra"
#define SEARCH_NO_POSITIONS 1

namespace {

struct PlainGraph final : SearchForm {
    std::vector<uint32_t> first;
    std::vector<SearchArc> arcs;

    explicit PlainGraph(const SearchGraph &graph)
        : SearchForm(graph), first(graph.out.first, graph.out.first + graph.node_count + 1),
          arcs(graph.out.arcs, graph.out.arcs + graph.arc_count) {}
};

template <class Distance>
struct StdDijkstra final : Search {
    using Search::Search;

    struct Entry {
        Distance distance;
        uint32_t node;
        bool operator<(const Entry &other) const {
            return distance > other.distance;
        }
    };

    const PlainGraph &rows = *static_cast<const PlainGraph *>(graph.form);
    std::vector<Distance> distances = std::vector<Distance>(graph.node_count, unreached<Distance>);
    std::vector<uint32_t> parents = std::vector<uint32_t>(graph.node_count);

    void forget_all() override {
        std::fill(distances.begin(), distances.end(), unreached<Distance>);
    }

    bool forget(uint32_t node) override {
        return std::exchange(distances[node], unreached<Distance>) != unreached<Distance>;
    }

    void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const override {
        for (uint32_t i = rows.first[node]; i < rows.first[node + 1]; i++)
            nodes.push_back(rows.arcs[i].head);
    }

    // Returns how many nodes it settled.
    uint64_t settle_until(const SearchEnd &start, uint32_t last) {
        const uint32_t *const first = rows.first.data();
        const SearchArc *const arcs = rows.arcs.data();
        Distance *const distance = distances.data();
        uint32_t *const parent = parents.data();
        std::priority_queue<Entry> queue;
        for (uint32_t i = 0; i < start.anchor_count; i++)
            queue.push(
                {distance[start.anchors[i].node] = start.anchors[i].cost, start.anchors[i].node});
        uint64_t settled = 0;
        while (!queue.empty()) {
            const Entry least = queue.top();
            queue.pop();
            if (least.distance > distance[least.node])
                continue;
            settled++;
            if (least.node == last)
                break;
            for (uint32_t i = first[least.node], end = first[least.node + 1]; i < end; i++) {
                const SearchArc arc = arcs[i];
                if (least.distance + arc.cost < distance[arc.head]) {
                    parent[arc.head] = least.node;
                    queue.push({distance[arc.head] = least.distance + arc.cost, arc.head});
                }
            }
        }
        return settled;
    }

    void search(const SearchEnd &start, const SearchEnd &goal, SearchAnswer *answer) override {
        search_start_queue(answer);
        answer->settled = settle_until(start, goal.anchors[0].node);
        record_path(
            start, goal, answer, [&](uint32_t node) { return widened(distances[node]); },
            [&](uint32_t node) { return parents[node]; });
    }
};

} // namespace

static SearchForm *search_convert(const SearchGraph *graph) {
    return new PlainGraph(*graph);
}

static Search *search_create(const SearchGraph *graph) {
    return new_search<StdDijkstra<uint32_t>, StdDijkstra<uint64_t>>(*graph);
}
