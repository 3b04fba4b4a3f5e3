#include "boost.hpp"

#define SEARCH_SUMMARY "Boost.Graph's A*, as a tree search"
#define SEARCH_PEER_OF "astar"

static Search *search_create(const SearchGraph *graph) {
    return new_search<BoostSearch<uint32_t, true>, BoostSearch<uint64_t, true>>(*graph);
}
