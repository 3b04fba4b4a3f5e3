/* Dijkstra's algorithm on a plain binary heap. Copy it, change it, and rank it:
 *
 *     mazebench run --kernel ./example_search.c
 *
 * mazebench/search.h describes these functions, and what else a search may do.
 */
#include <mazebench/search.h>
#include <string.h>

#define SEARCH_EXACT 1

typedef struct {
    uint64_t distance;
    uint32_t node, parent;
} Entry;

struct Search {
    const SearchGraph *graph;
    uint32_t *parent; /* UINT32_MAX until a node is settled */
    Entry *heap;      /* from index 1; each arc is pushed at most once */
    size_t count;
};

static Search *search_create(const SearchGraph *graph) {
    Search *search = malloc(sizeof *search);
    *search = (Search){graph, malloc(graph->node_count * sizeof(uint32_t)),
                       malloc((graph->arc_count + 3) * sizeof(Entry)), 0};
    return search;
}

static void search_destroy(Search *search) {
    free(search->parent);
    free(search->heap);
    free(search);
}

static void push(Search *search, Entry entry) {
    size_t hole = ++search->count;
    for (; hole > 1 && entry.distance < search->heap[hole / 2].distance; hole /= 2)
        search->heap[hole] = search->heap[hole / 2];
    search->heap[hole] = entry;
}

static Entry pop(Search *search) {
    Entry *heap = search->heap, least = heap[1], last = heap[search->count--];
    size_t hole = 1;
    for (size_t child; (child = 2 * hole) <= search->count; hole = child) {
        child += child < search->count && heap[child + 1].distance < heap[child].distance;
        if (last.distance <= heap[child].distance)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return least;
}

static void search_run(Search *search, const SearchEnd *start, const SearchEnd *goal,
                       SearchAnswer *answer) {
    const SearchRows out = search->graph->out;
    uint32_t *parent = memset(search->parent, 0xff, search->graph->node_count * sizeof *parent),
             last = 0;
    search->count = 0;
    for (const SearchAnchor *at = start->anchors; at < start->anchors + start->anchor_count; at++)
        push(search, (Entry){at->cost, at->node, at->node});
    while (search->count > 0 && search->heap[1].distance < answer->length) {
        const Entry next = pop(search);
        if (parent[next.node] != UINT32_MAX)
            continue;
        parent[next.node] = next.parent;
        search_report(answer, SEARCH_SETTLES, false, next.node, next.distance, next.distance);
        for (const SearchAnchor *at = goal->anchors; at < goal->anchors + goal->anchor_count; at++)
            if (at->node == next.node && next.distance + at->cost < answer->length) {
                answer->length = next.distance + at->cost;
                last = next.node;
            }
        for (uint32_t i = out.first[next.node]; i < out.first[next.node + 1]; i++)
            if (parent[out.arcs[i].head] == UINT32_MAX)
                push(search,
                     (Entry){next.distance + out.arcs[i].cost, out.arcs[i].head, next.node});
    }
    if (answer->length == SEARCH_NO_PATH)
        return;
    for (search_append(answer, last); parent[last] != last; search_append(answer, last))
        last = parent[last];
    search_reverse(answer);
}
