#include "bench/catalogue.h"

#include <pthread.h>

#include "core/text.h"
#include "kernels/search/foreign/foreign.h"
#include "peer_list.h"

#define DECLARE_SEARCH(symbol) extern const SearchType symbol;
#define ADDRESS_OF(symbol) &(symbol),
EACH_PEER_SEARCH(DECLARE_SEARCH)
EACH_PEER_QUEUE(DECLARE_QUEUE)
EACH_NARROW_QUEUE(DECLARE_QUEUE)

const QueueType *const queue_types[] = {EACH_QUEUE(ADDRESS_OF) EACH_PEER_QUEUE(ADDRESS_OF)
                                            EACH_NARROW_QUEUE(ADDRESS_OF) nullptr};

static LIST(const Kernel *) kernels;

static void list_kernels() {
    static const SearchType *const searches[] = {EACH_PEER_SEARCH(ADDRESS_OF) nullptr};
    static Kernel peers[COUNT_OF(searches)];
    for (const Kernel *const *kernel = our_kernels; *kernel; kernel++)
        LIST_APPEND(kernels, *kernel);
    for (size_t i = 0; searches[i]; i++) {
        peers[i] = foreign_kernel(searches[i]);
        LIST_APPEND(kernels, &peers[i]);
    }
    LIST_APPEND(kernels, nullptr);
}

const Kernel *const *all_kernels() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_kernels);
    return kernels.at;
}

const Kernel *kernel_named(const char *name) {
    return parse_entry(span_of(name), "kernel", all_kernels());
}

const QueueType *queue_type_named(const char *name) {
    return parse_entry(span_of(name), "queue", queue_types);
}

const QueueType *queue_type_or_floor(const char *name) {
    return strcmp(name, queue_of_floor.name) == 0 ? &queue_of_floor : queue_type_named(name);
}

bool catalogue_has_kernel(const char *name) {
    return find_entry(span_of(name), all_kernels());
}

bool catalogue_has_queue(const char *name) {
    return find_entry(span_of(name), queue_types) || strcmp(name, queue_of_floor.name) == 0;
}
