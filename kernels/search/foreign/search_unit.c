/* A search's source, and its descriptor. Valid C17 and C++17.
 *
 * Parameters, the same for a peer and a user's search:
 *   SEARCH_FILE       the source, as a string
 *   SEARCH_NAME       its name, as a string
 *   SEARCH_SYMBOL     the name of the descriptor to export
 *   SEARCH_PEER_OF    for a peer, the kernel of ours that it rivals
 *   SEARCH_FORM_NAME  for peers that can share one form
 */
#include <mazebench/search.h>

#include SEARCH_FILE // NOLINT(bugprone-suspicious-include)

#include "kernels/search/foreign/descriptor.h"

#ifndef SEARCH_EXACT
#define SEARCH_EXACT 0
#endif
#ifndef SEARCH_BITMAP_ONLY
#define SEARCH_BITMAP_ONLY 0
#endif
#ifndef SEARCH_MOVES
#define SEARCH_MOVES 0
#endif
#ifndef SEARCH_BACKWARD
#define SEARCH_BACKWARD 0
#endif
#ifndef SEARCH_NO_POSITIONS
#define SEARCH_NO_POSITIONS 0
#endif
#ifndef SEARCH_PARALLEL
#define SEARCH_PARALLEL 0
#endif
#ifndef SEARCH_CONVERTS
#define SEARCH_CONVERTS 0
#endif
#ifndef SEARCH_PREPARES
#define SEARCH_PREPARES 0
#endif
#ifndef SEARCH_PREPARES_IN_PARALLEL
#define SEARCH_PREPARES_IN_PARALLEL 0
#endif
#ifndef SEARCH_OBJECTS
#define SEARCH_OBJECTS 0
#endif
#ifndef SEARCH_BYTES_PER_NODE
#define SEARCH_BYTES_PER_NODE 0
#endif
#ifndef SEARCH_SUMMARY
#define SEARCH_SUMMARY ""
#endif
#ifndef SEARCH_PAPER
#define SEARCH_PAPER ""
#endif
#ifndef SEARCH_PEER_OF
#define SEARCH_PEER_OF NULL
#endif
#ifndef SEARCH_FORM_NAME
#define SEARCH_FORM_NAME NULL
#endif

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern const struct MazebenchSearchType SEARCH_SYMBOL;
#ifdef __cplusplus
}
#endif

// clang-format off
const struct MazebenchSearchType SEARCH_SYMBOL = {
    SEARCH_NAME, SEARCH_SUMMARY, SEARCH_PAPER, SEARCH_PEER_OF, SEARCH_FORM_NAME,
    {SEARCH_EXACT, SEARCH_BITMAP_ONLY, SEARCH_BACKWARD, !SEARCH_NO_POSITIONS,
     SEARCH_PARALLEL, SEARCH_PREPARES, SEARCH_PREPARES_IN_PARALLEL,
     SEARCH_MOVES, SEARCH_BYTES_PER_NODE},
    search_create, search_run, search_destroy,
#if SEARCH_CONVERTS
    search_convert, search_release_form,
#else
    NULL, NULL,
#endif
#if SEARCH_PREPARES
    search_prepare, search_release_index,
#else
    NULL, NULL,
#endif
#if SEARCH_OBJECTS
    search_objection,
#else
    NULL,
#endif
};
// clang-format on
