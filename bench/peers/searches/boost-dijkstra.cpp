#include "boost.hpp"

#define SEARCH_SUMMARY "Boost.Graph's Dijkstra"
#define SEARCH_PEER_OF "dijkstra"
#define SEARCH_NO_POSITIONS 1

static Search *search_create(const SearchGraph *graph) {
    return new_search<BoostSearch<uint32_t, false>, BoostSearch<uint64_t, false>>(*graph);
}
