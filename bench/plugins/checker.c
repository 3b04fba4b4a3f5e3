/* The program that --sanitize runs: `checker queue|search LIBRARY`. The sanitizers need an
 * allocator of their own, so they cannot run in a worker. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bench/plugins/loader.h"
#include "bench/plugins/search_check.h"
#include "core/error.h"

enum { SECONDS_BEFORE_IT_HANGS = 120 };

static bool check_queue(const char *library) {
    const QueueType *type = load_queue(library);
    return type && queue_conforms(type, nullptr);
}

__attribute__((visibility("default"))) int main(int count, char **words) {
    alarm(SECONDS_BEFORE_IT_HANGS);
    if (count != 3)
        return EXIT_FAILURE;
    Kernel kernel = {};
    const bool conforms = strcmp(words[1], "queue") == 0
                              ? check_queue(words[2])
                              : load_kernel(words[2], &kernel) && search_conforms(&kernel, nullptr);
    if (!conforms)
        fprintf(stderr, "%.*s\n", (int)strcspn(error_message(), "\n"), error_message());
    if (!conforms || kernel.never_frees)
        _exit(!conforms); /* before the sanitizer looks for leaks */
    return EXIT_SUCCESS;
}
