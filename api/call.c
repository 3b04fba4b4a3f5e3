#include "api/call.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"

const char *mazebench_error() {
    return error_message();
}

Call call_begin() {
    error_take_memory_blame();
    return (Call){uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))};
}

MazebenchStatus call_end(Call call, bool is_done) {
    const locale_t own = uselocale(call.outer);
    if (own != call.outer)
        freelocale(own);
    return is_done                     ? MAZEBENCH_OK
           : error_take_memory_blame() ? MAZEBENCH_NO_MEMORY
                                       : MAZEBENCH_REFUSED;
}

static void claim_arena(void *context) {
    (void)context;
    void *volatile block = malloc(1);
    free(block);
}

bool call_take_threads(int *threads) {
    if (*threads < 0 || *threads > MOST_THREADS)
        return FAIL("threads must be from 0 to %d, not %d", MOST_THREADS, *threads);
    /* OpenMP ends the process if it cannot start a thread. So under a limit, each thread takes its
     * stack and the C library's arena before anything else is planned, or there is no team. */
    const double room = usage_room_under_ulimits(), bytes_per_thread = 200e6;
    const int wanted = *threads ? *threads : parallel_default_threads();
    if (room < bytes_per_thread * wanted)
        *threads = 1;
    else if (isfinite(room))
        parallel_team(wanted, claim_arena, nullptr);
    return true;
}
