/* A queue that stands in front of another, to count and record what passes. */
#pragma once

#include "kernels/queues/traces/trace.h"
#include "kernels/search/search.h"

extern const QueueType queue_of_spy;

/* Use the result as a queue of type `queue_of_spy`. */
void *spy_create(const QueueType *type, size_t id_count, Observer *observer);

/* The queue of a search: the setup's own, or when it is observed, a spy in front of that. */
void *search_queue_create(const SearchSetup *setup, const QueueType **type);

/* Turns a search's pushes and pops into the operations that a queue with decrease-key would see. */
typedef struct Recorder {
    Trace *trace; /* NULL to count only */
    ViewKind view;
    bool items_are_nodes; /* or else arrivals in that view */
    uint64_t operations, queues;
} Recorder;
