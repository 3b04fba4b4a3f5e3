/* What every search is given, and what it gives back. Valid C23 and C++23. */
#pragma once

#include "core/meter.h"
#include "kernels/graph/terminal.h"
#include "kernels/graph/visits.h"
#include "kernels/queues/queue_type.h"

typedef enum {
    HEURISTIC_DEFAULT,
    HEURISTIC_MANHATTAN,
    HEURISTIC_EUCLIDEAN,
    HEURISTIC_OCTILE,
    HEURISTIC_ZERO,
    HEURISTIC_LINE_PROBE
} HeuristicKind;

typedef struct {
    bool is_set;
    uint64_t most;
} Limit;

/* What a user can tune. Zeroed, each is at its default. */
typedef struct {
    HeuristicKind heuristic;
    double heuristic_weight;
    Limit depth;
    uint64_t budget;
    uint64_t seed;
    bool pops_singly; /* as a rival queue must, which cannot give batches */
} SearchOptions;

typedef enum {
    EVENT_OPEN,   /* a node joins the open set, or gets a better key */
    EVENT_SETTLE, /* a node is expanded */
    EVENT_RESTART /* an iterative search forgets all that it has seen */
} EventKind;

typedef struct {
    EventKind kind;
    Direction side;
    NodeId node;
    uint64_t key, cost, estimate;
} SearchEvent;

/* Summed over a search's queues. */
typedef struct {
    uint64_t pushes, pops, stale_pops, decreases, peak_items;
    uint64_t items;
} QueueCounts;

/* Watches an untimed run, which is on one thread and takes the same steps as a timed one. */
typedef struct Observer {
    QueueCounts counts;
    Account state, queue;      /* the queue's operations charge the second */
    struct Recorder *recorder; /* may be NULL */
    void (*on_event)(void *context, SearchEvent event); /* may be NULL */
    void *context;
} Observer;

typedef struct Kernel Kernel;

typedef struct {
    const Kernel *kernel;
    const Graph *graph;
    const QueueType *queue; /* NULL for a kernel that takes none */
    int threads;
    SearchOptions options;
    bool wants_only_lengths; /* a kernel may then leave the path out */
    Observer *observer;      /* NULL when timed */
    void *form, *index;      /* from the kernel's `convert` and `prepare` */
} SearchSetup;

typedef enum {
    PROMISE_NEVER,
    PROMISE_ON_EQUAL_COSTS,
    PROMISE_IF_ADMISSIBLE,
    PROMISE_ALWAYS
} Promise;

/* searcher.h calls these functions, in the order in which they stand here. */
struct Kernel {
    const char *name, *summary, *paper;
    const QueueType *default_queue; /* NULL if it takes none */
    Promise optimal;
    bool is_complete; /* given budget enough */
    bool is_informed, is_parallel, searches_backward, takes_depth, is_seeded;
    bool prepares_in_parallel, prepares_backward;
    bool is_textbook;        /* it has a distance array, and queues plain node ids */
    bool keys_fall;          /* whatever the heuristic */
    bool needs_plane;        /* it steers by headings or positions, so networks will not do */
    bool needs_bitmap;       /* the grid graph of a maze with no weights and no water */
    bool weighs_bitmap;      /* it takes weights all the same */
    bool never_frees;        /* it has no way to, so what it keeps is no leak */
    unsigned needs_moves;    /* 4 or 8, or 0 for either */
    unsigned bytes_per_node; /* of its state, for planning */
    uint64_t default_budget; /* 0 if it needs none */

    const void *foreign; /* for someone else's search, what its adapter calls */
    const char *peer_of; /* for another library's search, the kernel of ours that it rivals */

    /* Optional: the graph in the kernel's own form, made outside the clock. Kernels that give one
     * `form_name` can share one. Each function that can fail sets the error. */
    const char *form_name;
    void *(*convert)(const SearchSetup *setup);
    bool (*accepts)(const SearchSetup *setup);

    /* Optional: an index that makes queries quicker, and is timed apart from them. */
    void *(*prepare)(const SearchSetup *setup);

    void *(*create)(const SearchSetup *setup);
    /* The answer comes with no path, and each terminal has an anchor. Running again costs only
     * what the last run touched. */
    void (*run)(void *search, const Terminal *start, const Terminal *goal, Answer *answer);
    /* Optional: copies out a path that `run` left in a form of its own, outside the clock. */
    void (*collect)(void *search, Answer *answer);
    void (*destroy)(void *search);

    void (*release_index)(void *index);
    void (*release_form)(void *form);
};

static inline int search_team_size(const SearchSetup *setup) {
    return setup->observer ? 1 : setup->threads;
}

static inline void observe(const SearchSetup *setup, EventKind kind, Direction side, NodeId node,
                           uint64_t key, uint64_t cost, uint64_t estimate) {
    if (UNLIKELY(setup->observer) && setup->observer->on_event) {
        SearchEvent event = {kind, side, node, key, cost, estimate};
        setup->observer->on_event(setup->observer->context, event);
    }
}
