#include "lemon.hpp"

#define SEARCH_SUMMARY "LEMON's Dijkstra on its binary heap"

static Search *search_create(const SearchGraph *graph) {
    return new_search<LemonDijkstra<lemon::BinHeap<int, Places>>,
                      LemonDijkstra<lemon::BinHeap<int64_t, Places>>>(*graph);
}
