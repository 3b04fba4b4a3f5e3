// A search of the bitmap in C++, which prepares an index of its regions and answers in waypoints.
#include <mazebench/search.h>
#include <thread>
#include <vector>

#define SEARCH_EXACT 1
#define SEARCH_BITMAP_ONLY 1
#define SEARCH_MOVES 4
#define SEARCH_PREPARES 1
#define SEARCH_PREPARES_IN_PARALLEL 1

// Our own code has a Graph and a Point too.
using Graph = SearchGraph;
using Point = uint32_t;

// Sets the parent of each pixel that `first` leads to, and calls `reach` on it.
template <class Reach>
static void flood(const Graph *graph, Point first, std::vector<Point> &parent, Reach reach) {
    std::vector<Point> queue{parent[first] = first};
    for (size_t i = 0; i < queue.size(); i++) {
        const Point at = queue[i];
        reach(at);
        for (const Point next : {at - 1, at + 1, at - graph->pitch, at + graph->pitch})
            if (graph->bits[next / 64] >> next % 64 & 1 && !parent[next]) {
                parent[next] = at;
                queue.push_back(next);
            }
    }
}

struct SearchIndex {
    std::vector<Point> region;
};

static void find_regions(const Graph *graph, SearchIndex *index) {
    std::vector<Point> parent(graph->node_count);
    for (int32_t y = 0; y < static_cast<int32_t>(graph->height); y++)
        for (int32_t x = 0; x < static_cast<int32_t>(graph->width); x++) {
            const Point first = search_node_at(graph, x, y);
            if (search_is_open(graph, x, y) && !parent[first])
                flood(graph, first, parent, [&](Point at) { index->region[at] = first; });
        }
}

static SearchIndex *search_prepare(const Graph *graph) {
    auto *index = new SearchIndex{std::vector<Point>(graph->node_count)};
    if (graph->threads > 1)
        std::thread(find_regions, graph, index).join();
    else
        find_regions(graph, index);
    return index;
}

static void search_release_index(SearchIndex *index) {
    delete index;
}

struct Search {
    const Graph *graph;
};

static Search *search_create(const Graph *graph) {
    return new Search{graph};
}

static void search_destroy(Search *search) {
    delete search;
}

static void search_run(Search *search, const SearchEnd *start, const SearchEnd *goal,
                       SearchAnswer *answer) {
    const Graph *graph = search->graph;
    const Point from = start->anchors[0].node, to = goal->anchors[0].node;
    if (graph->index->region[from] != graph->index->region[to])
        return;
    std::vector<Point> parent(graph->node_count);
    search_start_queue(answer);
    flood(graph, to, parent, [](Point /*at*/) {});
    answer->length = 0;
    for (Point at = from, step = 0; at != to; answer->length++, at = parent[at]) {
        if (parent[at] - at != step)
            search_append(answer, at);
        step = parent[at] - at;
    }
    search_append(answer, to);
}
