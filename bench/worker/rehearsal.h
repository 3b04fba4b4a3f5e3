/* A trace fitted to one queue: its keys in the queue's form, and its names swapped to suit the
 * order in which the queue pops ties. */
#pragma once

#include "kernels/queues/traces/replay.h"
#include "kernels/search/search.h"

typedef struct {
    const Trace *trace;
    const QueueType *type;
    uint64_t *own_keys;   /* NULL if the trace's will do */
    uint32_t *named;      /* owned */
    uint64_t fingerprint; /* the sum of replay_term() over all that is popped or left */

    /* Only until it is played. */
    uint64_t *key_of;              /* by the queue's name */
    uint32_t *in_queue, *in_trace; /* each side's name for the other's */
} Rehearsal;

/* Fails, with the reason, if the queue cannot take the trace. */
bool trace_check_fits(const Trace *trace, const QueueType *type);

Rehearsal rehearsal_create(const Trace *trace, const QueueType *type);

/* Plays it an operation at a time, and checks each. `spy` stands in front of a new queue. */
bool rehearsal_play(Rehearsal *rehearsal, void *spy, Observer *observer);

/* Frees what only the playing needs. */
void rehearsal_forget_names(Rehearsal *rehearsal);
void rehearsal_free(Rehearsal *rehearsal);

/* At the trace's start. The caller frees its `gone`. */
Replay rehearsal_replay(const Rehearsal *rehearsal);
