// What the peers share: the graph in plain arrays, the rules of the clock, and the path.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>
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

    bool copy(const Graph *graph, bool with_coordinates) {
        if (!graph_to_network(graph, with_coordinates, &network))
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

template <class Prepared, bool is_informed>
void *prepare_peer(const Graph *graph) {
    auto *prepared = new Prepared;
    if (prepared->copy(graph, is_informed) && prepared->convert())
        return static_cast<PeerGraph *>(prepared);
    delete prepared;
    return nullptr;
}

// Splits the memory that a library allocates and frees within one query: what it takes before
// start_queue() is state, and the rest is its queue.
class PeerMeter {
    Observer *observer;
    Account passing{}, queue{};
    Account *outer = observer ? meter_charge(&passing) : nullptr;

  public:
    explicit PeerMeter(const SearchSetup &setup) : observer(setup.observer) {}
    PeerMeter(const PeerMeter &) = delete;
    PeerMeter &operator=(const PeerMeter &) = delete;

    void start_queue() {
        if (observer)
            meter_charge(&queue);
    }

    ~PeerMeter() {
        if (!observer)
            return;
        meter_charge(outer);
        observer->state.peak = std::max(observer->state.peak, observer->state.held + passing.peak);
        observer->queue.peak = std::max(observer->queue.peak, queue.peak);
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

// What a peer keeps from one query to the next.
class PeerSearch {
    uint32_t last_start = 0;
    uint64_t last_settled = 0;

    // Returns whether it reached the goal.
    virtual bool search(uint32_t start, uint32_t goal, uint64_t &settled, PeerMeter &meter) = 0;
    virtual void give_path(uint32_t start, uint32_t goal, Answer *answer) const = 0;
    virtual void forget_all() = 0;
    virtual bool forget(uint32_t node) = 0; // returns whether it had been reached
    virtual void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const = 0;

    // Costs what the last query touched, as ours does, and nothing is logged while it searches.
    void reset() {
        if (last_settled > setup.graph->id_count / 64)
            return forget_all();
        for (std::vector<uint32_t> nodes{last_start}; !nodes.empty();) {
            const uint32_t node = nodes.back();
            nodes.pop_back();
            if (forget(node))
                add_heads(node, nodes);
        }
    }

    bool metered_search(uint32_t start, uint32_t goal, uint64_t &settled) {
        PeerMeter meter(setup);
        return search(start, goal, settled, meter);
    }

  protected:
    const SearchSetup setup;

    template <class Prepared>
    const Prepared &prepared() const {
        return *static_cast<const Prepared *>(static_cast<const PeerGraph *>(setup.prepared));
    }

  public:
    explicit PeerSearch(const SearchSetup &given) : setup(given) {}
    PeerSearch(const PeerSearch &) = delete;
    PeerSearch &operator=(const PeerSearch &) = delete;
    virtual ~PeerSearch() = default;

    void run(uint32_t start, uint32_t goal, Answer *answer) {
        if (last_settled > 0)
            reset();
        answer->outcome = OUTCOME_NO_PATH;
        if (metered_search(start, goal, answer->settled))
            give_path(start, goal, answer);
        last_start = start;
        last_settled = answer->settled;
    }
};

// `Narrow` and `Wide` are the peer's searches with 32-bit and 64-bit distances.
template <class Prepared, class Narrow, class Wide, bool is_informed = false>
constexpr Kernel peer_kernel(const char *name, const char *summary, const char *same_as) {
    Kernel kernel{};
    kernel.name = name;
    kernel.summary = summary;
    kernel.paper = "";
    kernel.peer_of = same_as;
    kernel.is_complete = true;
    kernel.optimal = PROMISE_ALWAYS;
    kernel.bytes_per_node = 28;
    kernel.prepare = prepare_peer<Prepared, is_informed>;
    kernel.release = [](void *prepared) { delete static_cast<PeerGraph *>(prepared); };
    kernel.create = [](const SearchSetup *setup) -> void * {
        if (static_cast<const PeerGraph *>(setup->prepared)->fits_32_bits())
            return static_cast<PeerSearch *>(new Narrow(*setup));
        return static_cast<PeerSearch *>(new Wide(*setup));
    };
    kernel.run = [](void *search, uint64_t start, uint64_t goal, Answer *answer) {
        static_cast<PeerSearch *>(search)->run(start, goal, answer);
    };
    kernel.destroy = [](void *search) { delete static_cast<PeerSearch *>(search); };
    return kernel;
}
