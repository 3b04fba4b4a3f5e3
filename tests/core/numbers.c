#include <errno.h>
#include <inttypes.h>

#include "core/numbers.h"
#include "tests/support.h"

/* Of every length and both signs, with the powers of ten and their neighbours first. */
static int64_t number_at(uint64_t index) {
    int64_t power = 1;
    for (uint64_t i = 0; i < index / 3 && i < 18; i++)
        power *= 10;
    if (index < 57)
        return power - 1 + (int64_t)(index % 3);
    if (index < 59)
        return index % 2 ? INT64_MIN : INT64_MAX;
    return (int64_t)random_at(1, index) >> index % 64;
}

static void format_lines(void *context, uint64_t first, uint64_t end, TextBlock *text) {
    (void)context;
    for (uint64_t i = first; i < end; i++)
        APPEND_NUMBERS(text, "line", (int64_t)i, number_at(i));
}

Test(numbers, are_written_as_printf_does_on_any_number_of_threads) {
    const uint64_t counts[] = {0, 1, 8192, 50001};
    for (size_t i = 0; i < 8; i++) {
        char *ours, *expected;
        size_t our_size, expected_size;
        FILE *our_stream = open_memstream(&ours, &our_size),
             *expected_stream = open_memstream(&expected, &expected_size);
        write_blocks(our_stream, i < 4 ? 1 : 3, counts[i % 4], format_lines, nullptr);
        for (uint64_t line = 0; line < counts[i % 4]; line++)
            fprintf(expected_stream, "line %" PRIu64 " %" PRId64 "\n", line, number_at(line));
        fclose(our_stream);
        fclose(expected_stream);
        cr_assert(our_size == expected_size && memcmp(ours, expected, our_size) == 0);
        free(ours);
        free(expected);
    }
}

static ssize_t fill_up(void *room, const char *bytes, size_t count) {
    (void)bytes;
    if ((*(int64_t *)room -= (int64_t)count) >= 0)
        return (ssize_t)count;
    errno = ENOSPC;
    return 0;
}

Test(numbers, a_failure_on_any_thread_reaches_the_callers_errno) {
    for (int64_t limit = 0; limit < 800000; limit += 100000) {
        int64_t room = limit;
        FILE *stream = fopencookie(&room, "w", (cookie_io_functions_t){.write = fill_up});
        errno = 0;
        write_blocks(stream, 2, 50000, format_lines, nullptr);
        cr_assert(errno == ENOSPC && ferror(stream));
        fclose(stream);
    }
}
