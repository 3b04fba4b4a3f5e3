#include "bench/machine/resident.h"

#include <stdio.h>

#include "bench/machine/allocator.h"
#include "core/usage.h"

uint64_t resident_peak_bytes() {
    return (uint64_t)own_status_bytes("VmHWM:");
}

uint64_t resident_restart_peak() {
    allocator_release_free_pages();
    FILE *file = fopen("/proc/self/clear_refs", "we");
    if (file) {
        fputs("5", file);
        fclose(file);
    }
    return (uint64_t)own_status_bytes("VmRSS:");
}
