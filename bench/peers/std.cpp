// Dijkstra's algorithm as it is usually written: std::priority_queue, with lazy duplicates.
#include <queue>

#include "bench/peers/peer.hpp"

namespace {

struct PlainGraph : PeerGraph {
    static bool convert() {
        return true;
    }
};

struct StdDijkstra : PeerSearch<PlainGraph> {
    using PeerSearch::PeerSearch;

    template <class Distance>
    void search(uint32_t start, uint32_t goal, Answer *answer) const {
        struct Entry {
            Distance distance;
            uint32_t node;
            bool operator<(const Entry &other) const {
                return distance > other.distance;
            }
        };
        const Adjacency forward = graph.network.forward;
        PeerMeter meter(setup);
        std::vector<Distance> distance(graph.network.node_count,
                                       std::numeric_limits<Distance>::max());
        std::vector<uint32_t> parent(graph.network.node_count);
        meter.start();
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
        meter.finish();
        answer->settled = settled;
        if (distance[goal] != std::numeric_limits<Distance>::max())
            record_path(answer, start, goal, distance[goal],
                        [&](uint64_t node) { return parent[node]; });
    }

    void run(uint32_t start, uint32_t goal, Answer *answer) const {
        graph.fits_32_bits() ? search<uint32_t>(start, goal, answer)
                             : search<uint64_t>(start, goal, answer);
    }
};

} // namespace

extern "C" const Kernel std_dijkstra_kernel = peer_kernel<PlainGraph, StdDijkstra>(
    "std-dijkstra", "a textbook Dijkstra on std::priority_queue", "dijkstra");
