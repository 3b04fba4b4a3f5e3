#include "kernels/search/built_in.h"

#define KERNEL_ENTRY(name) &name##_kernel,
#define QUEUE_ENTRY(symbol) &(symbol),
const Kernel *const our_kernels[] = {EACH_KERNEL(KERNEL_ENTRY) nullptr};
const QueueType *const our_queues[] = {EACH_QUEUE(QUEUE_ENTRY) nullptr};
