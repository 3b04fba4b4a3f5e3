#include "bench/plugins/loader.h"

#include <dlfcn.h>

#include "bench/plugins/entry_kernel.h"
#include "core/error.h"

static void *open_library(const char *library) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        error_set("cannot be loaded (is a source or a library missing after its colon, or from "
                  "LDLIBS?): %s",
                  dlerror());
    return handle;
}

const QueueType *load_queue(const char *library) {
    void *handle = open_library(library);
    return handle ? dlsym(handle, "mazebench_users_queue") : nullptr;
}

bool load_kernel(const char *library, Kernel *kernel) {
    void *handle = open_library(library);
    if (!handle)
        return false;
    const SearchType *type = dlsym(handle, "mazebench_users_search");
    *kernel = type ? foreign_kernel(type) : entry_kernel(dlsym(handle, "mazebench_users_entry"));
    return true;
}

SearchTraits traits_of(const Kernel *kernel) {
    return (SearchTraits){.is_exact = kernel->optimal == PROMISE_ALWAYS,
                          .is_bitmap_only = kernel->needs_bitmap,
                          .is_parallel = kernel->is_parallel,
                          .prepares = kernel->prepare != nullptr,
                          .prepares_in_parallel = kernel->prepares_in_parallel,
                          .moves = kernel->needs_moves,
                          .bytes_per_node = kernel->bytes_per_node};
}
