/* Compiled as a queue, through queue_unit.c. */
#include "kernels/search/spy.h"

#define QUEUE_DECREASE_KEY 1
#define QUEUE_REMOVES 1
#define QUEUE_POPS_TIES 1

/* What the recorder knows of an id. */
typedef struct {
    uint64_t key;
    uint32_t name;
    bool is_queued, is_popped;
} __attribute__((packed)) Logical;

struct Queue {
    const QueueType *type;
    void *inner;
    Observer *observer;
    uint64_t items;

    Logical *logical; /* only when recording */
    WordList offered; /* ids in `logical` to be cleared by a reset */
};

/* Until the account that this returns is restored, allocations are the watched queue's. */
static Account *charge_queue(const Queue *spy) {
    return meter_charge(&spy->observer->queue);
}

void *spy_create(const QueueType *type, size_t id_count, Observer *observer) {
    Queue *spy = ALLOCATE_ZEROED(Queue, 1);
    *spy = (Queue){.type = type, .observer = observer};
    /* A trace is of one queue, which for a bidirectional search is the forward one. */
    if (observer->recorder && !(observer->recorder->trace && observer->recorder->queues++ > 0))
        spy->logical = ALLOCATE_ZEROED(Logical, id_count);
    Account *outer = charge_queue(spy);
    spy->inner = type->create(id_count);
    meter_charge(outer);
    return spy;
}

void *search_queue_create(const SearchSetup *setup, const QueueType **type) {
    *type = setup->observer ? &queue_of_spy : setup->queue;
    return setup->observer ? spy_create(setup->queue, setup->graph->id_count, setup->observer)
                           : setup->queue->create(setup->graph->id_count);
}

/* A spy needs a queue to watch; see spy_create(). */
static Queue *queue_create(size_t id_count) {
    (void)id_count;
    return nullptr;
}

static void queue_destroy(Queue *spy) {
    Account *outer = charge_queue(spy);
    spy->type->destroy(spy->inner);
    meter_charge(outer);
    free(spy->logical);
    free(spy->offered.at);
    free(spy);
}

static void queue_reset(Queue *spy) {
    Account *outer = charge_queue(spy);
    spy->type->reset(spy->inner);
    meter_charge(outer);
    spy->observer->counts.items -= spy->items;
    spy->items = 0;
    while (spy->offered.count > 0)
        spy->logical[spy->offered.at[--spy->offered.count]] = (Logical){};
}

static bool queue_is_empty(const Queue *spy) {
    Account *outer = charge_queue(spy);
    const bool is_empty = spy->type->is_empty(spy->inner);
    meter_charge(outer);
    return is_empty;
}

static void record_offer(Queue *spy, size_t id, uint64_t key) {
    Recorder *recorder = spy->observer->recorder;
    Logical *logical = &spy->logical[id];
    if (logical->is_popped || (logical->is_queued && key >= logical->key))
        return;
    if (recorder->trace && logical->is_queued)
        trace_decrease(recorder->trace, logical->name, key);
    else if (recorder->trace)
        logical->name = trace_insert(recorder->trace, key);
    else if (!logical->is_queued)
        LIST_APPEND(spy->offered, id);
    logical->key = key;
    logical->is_queued = true;
    recorder->operations++;
}

static void record_pop(Queue *spy, uint64_t item, uint64_t key) {
    Recorder *recorder = spy->observer->recorder;
    Logical *logical =
        &spy->logical[recorder->items_are_nodes ? item : view_node(recorder->view, item)];
    if (!logical->is_queued)
        return;
    if (recorder->trace)
        trace_pop(recorder->trace, logical->name, key);
    *logical = (Logical){.is_popped = true};
    recorder->operations++;
}

static QueueOffer queue_offer(Queue *spy, size_t id, QueueEntry entry) {
    QueueCounts *counts = &spy->observer->counts;
    Account *outer = charge_queue(spy);
    QueueOffer result = spy->type->offer(spy->inner, id, entry);
    meter_charge(outer);
    counts->decreases += result == QUEUE_DECREASED;
    if (result == QUEUE_INSERTED) {
        counts->pushes++;
        spy->items++;
        counts->peak_items = greater_of(counts->peak_items, ++counts->items);
    }
    if (spy->logical)
        record_offer(spy, id, entry.key);
    return result;
}

/* Only if the watched queue removes. */
static void queue_remove(Queue *spy, size_t id) {
    Account *outer = charge_queue(spy);
    spy->type->remove(spy->inner, id);
    meter_charge(outer);
    spy->observer->counts.items--;
    spy->items--;
}

static void note_pops(Queue *spy, uint64_t key, const uint64_t *items, size_t count) {
    spy->observer->counts.pops += count;
    spy->observer->counts.items -= count;
    spy->items -= count;
    for (size_t i = 0; spy->logical && i < count; i++)
        record_pop(spy, items[i], key);
}

static size_t queue_pop_ties(Queue *spy, uint64_t *key, uint64_t *items, size_t most) {
    Account *outer = charge_queue(spy);
    const size_t count = spy->type->pop_ties(spy->inner, key, items, most);
    meter_charge(outer);
    note_pops(spy, *key, items, count);
    return count;
}

static QueueEntry queue_pop(Queue *spy) {
    Account *outer = charge_queue(spy);
    const QueueEntry entry = spy->type->pop(spy->inner);
    meter_charge(outer);
    note_pops(spy, entry.key, &entry.item, 1);
    return entry;
}
