// What the peers share: the choice of distances, clearing between queries, and the path.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include <mazebench/search.h>

#define SEARCH_EXACT 1
#define SEARCH_CONVERTS 1
#define SEARCH_BYTES_PER_NODE 28

// Our graph has our ids, so a peer gains from the tiled numbering as we do.
template <class Visit>
void for_each_arc(const SearchGraph &graph, Visit visit) {
    for (uint32_t node = 0; node < graph.node_count; node++)
        for (uint32_t i = graph.out.first[node]; i < graph.out.first[node + 1]; i++)
            visit(node, graph.out.arcs[i]);
}

struct SearchForm {
    bool fits_32_bits; // a peer's best user takes such distances where they cannot overflow

    explicit SearchForm(const SearchGraph &graph) {
        uint64_t total = 0, heaviest = 0;
        for_each_arc(graph, [&](uint32_t /*node*/, SearchArc arc) {
            total += arc.cost;
            heaviest = std::max<uint64_t>(heaviest, arc.cost);
        });
        fits_32_bits = (graph.is_two_way ? total / 2 : total) + heaviest < uint64_t{1} << 30;
    }
    SearchForm(const SearchForm &) = delete;
    SearchForm &operator=(const SearchForm &) = delete;
    virtual ~SearchForm() = default;
};

template <class Distance>
constexpr Distance unreached = std::numeric_limits<Distance>::max();

template <class Distance>
uint64_t widened(Distance distance) {
    return distance == unreached<Distance> ? SEARCH_NO_PATH : distance;
}

// `distance_of` gives SEARCH_NO_PATH for a node that was not reached.
template <class DistanceOf, class ParentOf>
void record_path(const SearchEnd &start, const SearchEnd &goal, SearchAnswer *answer,
                 DistanceOf distance_of, ParentOf parent_of) {
    uint32_t node = 0;
    for (const SearchAnchor anchor : goal.anchors) {
        const uint64_t distance = distance_of(anchor.node);
        if (distance != SEARCH_NO_PATH && distance + anchor.cost < answer->length) {
            answer->length = distance + anchor.cost;
            node = anchor.node;
        }
    }
    if (answer->length == SEARCH_NO_PATH)
        return;
    // An anchor of the start may have been reached more cheaply from the other.
    const SearchAnchor nearer = start.anchors[0], farther = start.anchors[1];
    const uint32_t other = distance_of(farther.node) == farther.cost ? farther.node : nearer.node;
    for (search_append(answer, node); node != nearer.node && node != other;
         search_append(answer, node))
        node = parent_of(node);
    search_reverse(answer);
}

// What a peer keeps from one query to the next.
struct Search {
    const SearchGraph &graph;

    explicit Search(const SearchGraph &given) : graph(given) {}
    Search(const Search &) = delete;
    Search &operator=(const Search &) = delete;
    virtual ~Search() = default;

    void run(const SearchEnd &start, const SearchEnd &goal, SearchAnswer *answer) {
        if (last_settled > 0)
            reset();
        search(start, goal, answer);
        last_start = start;
        last_settled = answer->settled;
    }

  private:
    SearchEnd last_start{};
    uint64_t last_settled = 0;

    // Each stops where ours does; see terminal_last_anchor().
    virtual void search(const SearchEnd &start, const SearchEnd &goal, SearchAnswer *answer) = 0;
    virtual void forget_all() = 0;
    virtual bool forget(uint32_t node) = 0; // returns whether it had been reached
    virtual void add_heads(uint32_t node, std::vector<uint32_t> &nodes) const = 0;

    // Costs what the last query touched, as ours does, and nothing is logged while it searches.
    void reset() {
        if (last_settled > graph.node_count / 64)
            return forget_all();
        std::vector<uint32_t> nodes{last_start.anchors[0].node, last_start.anchors[1].node};
        while (!nodes.empty()) {
            const uint32_t node = nodes.back();
            nodes.pop_back();
            if (forget(node))
                add_heads(node, nodes);
        }
    }
};

template <class Narrow, class Wide>
Search *new_search(const SearchGraph &graph) {
    if (graph.form->fits_32_bits)
        return new Narrow(graph);
    return new Wide(graph);
}

static void search_release_form(SearchForm *form) {
    delete form;
}

static void search_run(Search *search, const SearchEnd *start, const SearchEnd *goal,
                       SearchAnswer *answer) {
    search->run(*start, *goal, answer);
}

static void search_destroy(Search *search) {
    delete search;
}
