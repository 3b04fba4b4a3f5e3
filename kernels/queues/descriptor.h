/* The one descriptor that a compiled queue exports. It shares a file with a user's code, so every
 * name here starts with ours. Valid C17 and C++17. */
#pragma once

#include <mazebench/queue.h>

struct MazebenchReplay;
struct MazebenchSearchLoops;

/* What a replay's pops came to; see replay.h. */
struct MazebenchReplayDigest {
    uint64_t wrong_keys, entry_sum;
};

struct MazebenchQueueForm {
    unsigned char key_bits, item_bits;
    bool has_double_keys;
};

/* Entries pass here at their full width, and a double as its bits. */
struct MazebenchQueueType {
    const char *name, *summary, *paper;
    const char *source; /* of one of ours, from the top of the project */
    struct MazebenchQueueForm form;
    bool is_monotone, has_decrease_key;
    bool pops_ties; /* by itself, or by looking at its least key */
    unsigned entry_bytes;

    /* One operation at a time, for checking and counting. Every queue takes an id here. */
    void *(*create)(size_t id_count);
    void (*destroy)(void *queue);
    void (*reset)(void *queue);
    bool (*is_empty)(const void *queue);
    QueueOffer (*offer)(void *queue, size_t id, struct MazebenchWideEntry entry);
    struct MazebenchWideEntry (*pop)(void *queue);
    void (*remove)(void *queue, size_t id); /* NULL unless it removes */
    uint64_t (*least_key)(void *queue);     /* NULL unless it peeks */
    size_t (*pop_ties)(void *queue, uint64_t *key, uint64_t *items, size_t most);

    /* Whole loops, with the queue inlined. */
    struct MazebenchReplayDigest (*replay)(void *queue, struct MazebenchReplay *replay, size_t end);
    const struct MazebenchSearchLoops *search_loops;
};
