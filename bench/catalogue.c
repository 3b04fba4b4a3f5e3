#include "bench/catalogue.h"

#include "core/text.h"
#include "peer_list.h"

EACH_PEER_KERNEL(DECLARE_KERNEL)
EACH_PEER_QUEUE(DECLARE_QUEUE)

#define KERNEL_ENTRY(name) &name##_kernel,
#define QUEUE_ENTRY(symbol) &(symbol),
const Kernel *const kernels[] = {EACH_KERNEL(KERNEL_ENTRY) EACH_PEER_KERNEL(KERNEL_ENTRY) NULL};
const QueueType *const queue_types[] = {EACH_QUEUE(QUEUE_ENTRY) EACH_PEER_QUEUE(QUEUE_ENTRY) NULL};

const Kernel *kernel_named(const char *name) {
    return parse_entry(span_of(name), "kernel", kernels);
}

const QueueType *queue_type_named(const char *name) {
    return parse_entry(span_of(name), "queue", queue_types);
}
