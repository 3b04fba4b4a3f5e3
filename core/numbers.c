#include "core/numbers.h"

#include <errno.h>

#include "core/parallel.h"

enum { BLOCK_ITEMS = 8192 }; /* a block's text is still in the cache when it is written */

typedef struct {
    FILE *stream;
    uint64_t count;
    BlockFormatter format;
    void *context;
    int error; /* each thread has an errno of its own */
} Writing;

static void take_turns(void *context) {
    Writing *job = context;
    TextBlock text = {};
    LIST_RESERVE(text, 1);
    bool has_failed = false;
#pragma omp for ordered schedule(static, 1)
    for (uint64_t first = 0; first < job->count; first += BLOCK_ITEMS) {
        text.count = 0;
        if (!has_failed)
            job->format(job->context, first, lesser_of(first + BLOCK_ITEMS, job->count), &text);
#pragma omp ordered
        {
            if (!job->error && fwrite(text.at, 1, text.count, job->stream) < text.count)
                job->error = errno;
            has_failed = job->error != 0;
        }
    }
    free(text.at);
}

void write_blocks(FILE *stream, int threads, uint64_t count, BlockFormatter format, void *context) {
    Writing job = {stream, count, format, context, .error = 0};
    parallel_team((int)lesser_of(threads, count / BLOCK_ITEMS), take_turns, &job);
    if (job.error)
        errno = job.error;
}
