/* Stands in for malloc, new and mmap in every library of the process, and tells the meter of each
 * call while it runs. Otherwise a call costs one test more than jemalloc's own. */
#include "bench/machine/allocator.h"

#ifdef MAZEBENCH_JEMALLOC
#include <dlfcn.h>
#include <errno.h>
#include <jemalloc/jemalloc.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/meter.h"

#define STANDS_IN __attribute__((visibility("default")))

/* jemalloc's function of that name. */
#define NEXT(name)                                                                                 \
    ({                                                                                             \
        static void *next;                                                                         \
        if (UNLIKELY(!__atomic_load_n(&next, __ATOMIC_RELAXED)))                                   \
            __atomic_store_n(&next, dlsym(RTLD_NEXT, #name), __ATOMIC_RELAXED);                    \
        (typeof(&(name)))__atomic_load_n(&next, __ATOMIC_RELAXED);                                 \
    })

/* Huge pages for every allocation alike: ours, a peer's and a user's. Freed address space is
 * unmapped, so that it does not count against a ulimit. */
STANDS_IN const char *malloc_conf = "thp:always,retain:false";

bool allocator_is_metered() {
    return true;
}

void allocator_release_free_pages() {
    char name[32];
    snprintf(name, sizeof name, "arena.%d.purge", MALLCTL_ARENAS_ALL);
    mallctl(name, nullptr, nullptr, nullptr, 0);
}

static bool is_counting() {
    return UNLIKELY(__atomic_load_n(&meter_is_running, __ATOMIC_RELAXED));
}

static int64_t bytes_of(const void *block) {
    return block ? (int64_t)sallocx(block, 0) : 0;
}

static void *allocated(void *block) {
    if (is_counting())
        meter_add(bytes_of(block), 0);
    return block;
}

static void *freeing(void *block) {
    if (is_counting())
        meter_add(-bytes_of(block), 0);
    return block;
}

STANDS_IN void *malloc(size_t bytes) {
    return allocated(NEXT(malloc)(bytes));
}

STANDS_IN void free(void *block) {
    NEXT(free)(freeing(block));
}

/* Not by way of dlsym, which calls it in older C libraries. */
STANDS_IN void *calloc(size_t count, size_t size) {
    size_t bytes;
    return ckd_mul(&bytes, count, size) ? nullptr
                                        : allocated(mallocx(greater_of(bytes, 1), MALLOCX_ZERO));
}

/* Whether a block can grow where it lies is luck, and a count must be the same in every run. So
 * growing is counted as a move, during which both copies are held. */
STANDS_IN void *realloc(void *block, size_t bytes) {
    if (!is_counting())
        return NEXT(realloc)(block, bytes);
    const int64_t before = bytes_of(block);
    void *resized = NEXT(realloc)(block, bytes);
    const int64_t after = resized || bytes == 0 ? bytes_of(resized) : before,
                  copy = after > before ? before : 0;
    meter_add(after - before + copy, 0);
    meter_add(-copy, 0);
    return resized;
}

STANDS_IN int posix_memalign(void **block, size_t alignment, size_t bytes) {
    const int error = NEXT(posix_memalign)(block, alignment, bytes);
    if (!error)
        allocated(*block);
    return error;
}

/* Some builds of jemalloc lack the other aligned forms, and the C library's would not mix with it.
 */
STANDS_IN void *aligned_alloc(size_t alignment, size_t bytes) {
    void *block = nullptr;
    const int error = posix_memalign(&block, greater_of(alignment, sizeof block), bytes);
    errno = error ? error : errno;
    return block;
}

STANDS_IN void *memalign(size_t alignment, size_t bytes) {
    return aligned_alloc(alignment, bytes);
}

STANDS_IN void *valloc(size_t bytes) {
    return aligned_alloc(getpagesize(), bytes);
}

/* C++'s operators, which jemalloc would otherwise take straight to itself. */
static void *or_exhausted(void *block) {
    if (UNLIKELY(!block))
        memory_exhausted();
    return block;
}

static void *new_or_null(size_t bytes) {
    return malloc(bytes);
}

static void *new_block(size_t bytes) {
    return or_exhausted(malloc(bytes));
}

static void *new_aligned_or_null(size_t bytes, size_t alignment) {
    return aligned_alloc(alignment, bytes);
}

static void *new_aligned(size_t bytes, size_t alignment) {
    return or_exhausted(aligned_alloc(alignment, bytes));
}

static void delete_block(void *block) {
    free(block);
}

static void delete_sized(void *block, size_t bytes) {
    if (block)
        sdallocx(freeing(block), greater_of(bytes, 1), 0);
}

/* The operator and its array form, by their mangled names. Each ignores any further arguments. */
#define OPERATOR(single, array, arguments, function)                                               \
    STANDS_IN typeof(function) single##arguments __asm__("_Z" #single #arguments)                  \
        __attribute__((alias(#function)));                                                         \
    STANDS_IN typeof(function) array##arguments __asm__("_Z" #array #arguments)                    \
        __attribute__((alias(#function)))

OPERATOR(nw, na, m, new_block);
OPERATOR(nw, na, mRKSt9nothrow_t, new_or_null);
OPERATOR(nw, na, mSt11align_val_t, new_aligned);
OPERATOR(nw, na, mSt11align_val_tRKSt9nothrow_t, new_aligned_or_null);
OPERATOR(dl, da, Pv, delete_block);
OPERATOR(dl, da, Pvm, delete_sized);
OPERATOR(dl, da, PvRKSt9nothrow_t, delete_block);
OPERATOR(dl, da, PvSt11align_val_t, delete_block);
OPERATOR(dl, da, PvmSt11align_val_t, delete_block);
OPERATOR(dl, da, PvSt11align_val_tRKSt9nothrow_t, delete_block);

static const void *library_of(const void *code) {
    Dl_info found;
    return dladdr(code, &found) ? found.dli_fbase : nullptr;
}

/* jemalloc's own mappings are counted as it hands them out. */
static void charge_mapped(const void *caller, int64_t bytes) {
    if (is_counting() && library_of(caller) != library_of(sallocx))
        meter_add(0, bytes);
}

// NOLINTBEGIN(performance-no-int-to-ptr): a system call returns an address as an integer

STANDS_IN void *mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) {
    void *block = (void *)syscall(SYS_mmap, at, bytes, access, flags, file, offset);
    if (block != MAP_FAILED && !(flags & MAP_FIXED))
        charge_mapped(__builtin_return_address(0), (int64_t)bytes);
    return block;
}

STANDS_IN void *mmap64(void *at, size_t bytes, int access, int flags, int file, off64_t offset)
    __attribute__((alias("mmap")));

STANDS_IN int munmap(void *at, size_t bytes) {
    const int status = (int)syscall(SYS_munmap, at, bytes);
    if (status == 0)
        charge_mapped(__builtin_return_address(0), -(int64_t)bytes);
    return status;
}

STANDS_IN void *mremap(void *at, size_t old_bytes, size_t new_bytes, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    void *target = flags & MREMAP_FIXED ? va_arg(rest, void *) : nullptr;
    va_end(rest);
    void *block = (void *)syscall(SYS_mremap, at, old_bytes, new_bytes, flags, target);
    if (block != MAP_FAILED)
        charge_mapped(__builtin_return_address(0), (int64_t)new_bytes - (int64_t)old_bytes);
    return block;
}
// NOLINTEND(performance-no-int-to-ptr)
#else
bool allocator_is_metered() {
    return false;
}

void allocator_release_free_pages() {}
#endif
