// Dijkstra's algorithm as it is usually written: std::priority_queue, with lazy duplicates.
#include <queue>

#include "bench/peers/peer.hpp"

namespace {

struct PlainGraph : PeerGraph {
    static bool convert() {
        return true;
    }
};

template <class Distance>
struct StdDijkstra final : PeerSearch {
    using PeerSearch::PeerSearch;

    struct Entry {
        Distance distance;
        uint32_t node;
        bool operator<(const Entry &other) const {
            return distance > other.distance;
        }
    };

    static constexpr Distance infinity = std::numeric_limits<Distance>::max();
    const Network &network = prepared<PlainGraph>().network;
    std::vector<Distance> distances = std::vector<Distance>(network.node_count, infinity);
    std::vector<uint32_t> parents = std::vector<uint32_t>(network.node_count);

    void forget_all() override {
        std::fill(distances.begin(), distances.end(), infinity);
    }

    bool forget(uint32_t node) override {
        return std::exchange(distances[node], infinity) != infinity;
    }

    void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const override {
        for (uint32_t i = network.forward.first_out[node]; i < network.forward.first_out[node + 1];
             i++)
            nodes.push_back(network.forward.arcs[i].head);
    }

    bool search(uint32_t start, uint32_t goal, uint64_t &settled_count, PeerMeter &meter) override {
        const Adjacency forward = network.forward;
        Distance *const distance = distances.data();
        uint32_t *const parent = parents.data();
        meter.start_queue();
        std::priority_queue<Entry> queue;
        queue.push({distance[start] = 0, start});
        uint64_t settled = 0;
        while (!queue.empty()) {
            const Entry least = queue.top();
            queue.pop();
            if (least.distance > distance[least.node])
                continue;
            settled++;
            if (least.node == goal)
                break;
            for (uint32_t i = forward.first_out[least.node],
                          end = forward.first_out[least.node + 1];
                 i < end; i++) {
                const NetworkArc arc = forward.arcs[i];
                if (least.distance + arc.cost < distance[arc.head]) {
                    parent[arc.head] = least.node;
                    queue.push({distance[arc.head] = least.distance + arc.cost, arc.head});
                }
            }
        }
        settled_count = settled;
        return distance[goal] != infinity;
    }

    void give_path(uint32_t start, uint32_t goal, Answer *answer) const override {
        record_path(answer, start, goal, distances[goal],
                    [&](uint64_t node) { return parents[node]; });
    }
};

} // namespace

extern "C" const Kernel std_dijkstra_kernel =
    peer_kernel<PlainGraph, StdDijkstra<uint32_t>, StdDijkstra<uint64_t>>(
        "std-dijkstra", "a textbook Dijkstra on std::priority_queue", "dijkstra");
