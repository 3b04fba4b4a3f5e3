/* The program that --sanitize links a user's queue into. The sanitizers need an allocator of their
 * own, so they cannot run in a worker. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/error.h"
#include "kernels/verify/conformance.h"

enum { SECONDS_BEFORE_IT_HANGS = 120 };

extern const QueueType user_queue;

int main(void) {
    alarm(SECONDS_BEFORE_IT_HANGS);
    if (queue_conforms(&user_queue, NULL))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error_message());
    return EXIT_FAILURE;
}
