// What the peers share: the graph in plain arrays, the rules of the clock, and the path.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

extern "C" {
#include "core/error.h"
#include "core/usage.h"
#include "kernels/search/tree.h"
}

// Our graph with our ids, so that a peer gains from the tiled numbering as we do.
struct PeerGraph {
    Network network{};
    uint64_t longest_path = 0; // a bound

    PeerGraph() = default;
    PeerGraph(const PeerGraph &) = delete;
    PeerGraph &operator=(const PeerGraph &) = delete;
    virtual ~PeerGraph() {
        network_free(&network);
    }

    bool copy(const Graph *graph) {
        if (!graph_to_network(graph, &network))
            return false;
        uint64_t total = 0, heaviest = 0;
        for (uint32_t i = 0; i < network.arc_count; i++) {
            total += network.forward.arcs[i].cost;
            heaviest = std::max<uint64_t>(heaviest, network.forward.arcs[i].cost);
        }
        longest_path = (graph->view == VIEW_NETWORK ? total : total / 2) + heaviest;
        return usage_require(24.0 * network.arc_count, "the peer's graph");
    }

    // A peer's best user takes 32-bit distances where they cannot overflow.
    bool fits_32_bits() const {
        return longest_path < uint64_t{1} << 30;
    }

    template <class Visit>
    void for_each_arc(Visit visit) const {
        for (uint32_t node = 0; node < network.node_count; node++)
            for (uint32_t i = network.forward.first_out[node];
                 i < network.forward.first_out[node + 1]; i++)
                visit(node, network.forward.arcs[i]);
    }
};

template <class Prepared>
void *prepare_peer(const Graph *graph) {
    auto *prepared = new Prepared;
    if (prepared->copy(graph) && prepared->convert())
        return static_cast<PeerGraph *>(prepared);
    delete prepared;
    return nullptr;
}

// Splits a run's memory: what is there at the first node is state, and what grows after is queue.
class PeerMeter {
    const SearchSetup &setup;
    int64_t before = 0, at_first_node = 0;

  public:
    explicit PeerMeter(const SearchSetup &watched) : setup(watched), before(usage_thread_bytes()) {}

    void start() {
        at_first_node = usage_thread_bytes();
    }

    void finish() const {
        observe_passing_state(&setup, at_first_node - before);
        if (setup.observer)
            setup.observer->counts.peak_bytes =
                std::max(setup.observer->counts.peak_bytes, usage_thread_bytes() - at_first_node);
    }
};

template <class ParentOf>
void record_path(Answer *answer, uint64_t start, uint64_t goal, uint64_t length,
                 ParentOf parent_of) {
    answer->outcome = OUTCOME_FOUND;
    answer->length = length;
    uint64_t node = goal;
    for (LIST_APPEND(answer->path, node); node != start; LIST_APPEND(answer->path, node))
        node = parent_of(node);
    path_reverse(&answer->path);
}

// `Search` is built from a setup, and has run(start, goal, answer).
template <class Prepared, class Search>
constexpr Kernel peer_kernel(const char *name, const char *summary, const char *same_as) {
    Kernel kernel{};
    kernel.name = name;
    kernel.summary = summary;
    kernel.paper = "";
    kernel.peer_of = same_as;
    kernel.is_complete = true;
    kernel.optimal = PROMISE_ALWAYS;
    kernel.bytes_per_node = 28;
    kernel.prepare = prepare_peer<Prepared>;
    kernel.release = [](void *prepared) { delete static_cast<PeerGraph *>(prepared); };
    kernel.create = [](const SearchSetup *setup) -> void * { return new Search(*setup); };
    kernel.run = [](void *search, uint64_t start, uint64_t goal, Answer *answer) {
        answer->outcome = OUTCOME_NO_PATH;
        static_cast<Search *>(search)->run(start, goal, answer);
    };
    kernel.destroy = [](void *search) { delete static_cast<Search *>(search); };
    return kernel;
}

template <class Prepared>
struct PeerSearch {
    const SearchSetup setup;
    const Prepared &graph;

    explicit PeerSearch(const SearchSetup &given)
        : setup(given),
          graph(*static_cast<const Prepared *>(static_cast<const PeerGraph *>(given.prepared))) {}
};
