/* An edge of a graph that is being contracted, as one of its two nodes holds it. */
#pragma once

#include "kernels/graph/view.h"

enum { WAY_OUT = 1 << FORWARD, WAY_IN = 1 << BACKWARD, BOTH_WAYS = WAY_OUT | WAY_IN };
enum { NO_MIDDLE = (1 << 30) - 1, HIERARCHY_MOST_NODES = NO_MIDDLE };

/* A node has at most one link with another in each direction. */
typedef struct {
    uint32_t head;
    uint32_t middle : 30; /* the node that a shortcut skips, by its id in the whole graph */
    uint32_t ways : 2;
    uint64_t cost;
} Link;

typedef struct {
    const Link *at, *end;
} Links;

typedef LIST(Link) LinkList;

// NOLINTBEGIN(bugprone-macro-parentheses): `link` is declared here
#define FOR_EACH_LINK(link, links)                                                                 \
    for (const Link *link = (links).at, *link##_end = (links).end; link < link##_end; link++)
// NOLINTEND(bugprone-macro-parentheses)
