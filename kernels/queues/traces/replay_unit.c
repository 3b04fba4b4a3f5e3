/* A program that replays one trace on one queue, for a simulator to watch: `replay FILE`. It is
 * joined to queue_unit.c as the search loops are. Valid C23 and C++23. */
#include "kernels/queues/full_width.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
#include "kernels/queues/traces/replay_loop.h"

static void *checked(void *block) {
    if (!block)
        abort();
    return block;
}

void *queue_reallocate(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, greater_of(count, 1), size));
}

void *queue_allocate_zeroed(size_t count, size_t size) {
    return checked(calloc(greater_of(count, 1), size));
}

/* The simulator is told to count only within this function, by its name. */
__attribute__((noinline, visibility("default"))) bool mazebench_counted(void *queue, Replay *replay,
                                                                        size_t end) {
    return replay_on_queue(queue, replay, end).wrong_keys == 0;
}
#ifdef __cplusplus
}
#endif

int main(int count, char **words) {
    const int file = count == 2 ? open(words[1], O_RDONLY) : -1;
    const void *bytes = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED)
        return EXIT_FAILURE;
    const ReplayHeader *header = (const ReplayHeader *)bytes;
    Replay replay = {};
    replay.keys = (const uint64_t *)(header + 1);
    replay.named = (const uint32_t *)(replay.keys + header->operation_count);
    replay.operations = (const uint8_t *)(replay.named + header->named_count);
    replay.skips_stale = header->skips_stale;
    replay.gone = (uint64_t *)queue_allocate_zeroed(header->name_count / 64 + 1, sizeof(uint64_t));
    void *queue = QUEUE_SYMBOL.create(header->name_count);
    replay_on_queue(queue, &replay, header->untimed);
    const bool is_right = mazebench_counted(queue, &replay, header->operation_count);
    free(replay.gone);
    return is_right ? EXIT_SUCCESS : REPLAY_GAVE_WRONG_KEYS;
}
