/* Records what your program asks of its own priority queue, so that mazebench can rank other queues
 * on just that: `mazebench run --trace FILE`. There is nothing to link. C or C++.
 *
 * Call these beside your own heap's operations. The least key comes out first, so negate the keys
 * of a max-heap. An id is any number that no other queued entry has, such as an index or an
 * address, and may be used again once its entry has gone. Record each queue in a file of its own,
 * and call from one thread at a time.
 */
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* For an entry that is never changed or cancelled, and for its pop. */
#define MAZEBENCH_NO_ID UINT64_MAX

/* Zeroed, or if it could not be opened, it records nothing. */
typedef struct {
    FILE *file;
} MazebenchRecord;

/* Replaces the file. On failure, returns false with errno set. */
static inline bool mazebench_record_open(MazebenchRecord *record, const char *path) {
    record->file = fopen(path, "w");
    return record->file && fputs("pqh any\n", record->file) >= 0;
}

/* Returns whether everything was written. */
static inline bool mazebench_record_close(MazebenchRecord *record) {
    FILE *file = record->file;
    record->file = NULL;
    const bool is_whole = file && !ferror(file);
    return file && fclose(file) == 0 && is_whole;
}

static inline void mazebench_record_end_line_(FILE *file, uint64_t id) {
    if (id == MAZEBENCH_NO_ID)
        fputc('\n', file);
    else
        fprintf(file, " %" PRIu64 "\n", id);
}

static inline void mazebench_record_whole_(const MazebenchRecord *record, const char *command,
                                           uint64_t id, int64_t key) {
    if (!record->file)
        return;
    fprintf(record->file, "%s %" PRId64, command, key);
    mazebench_record_end_line_(record->file, id);
}

static inline void mazebench_record_double_(const MazebenchRecord *record, const char *command,
                                            uint64_t id, double key) {
    if (!record->file)
        return;
    char digits[40];
    snprintf(digits, sizeof digits, "%.17g", key);
    char *comma = strchr(digits, ','); /* as the program's locale may have it */
    if (comma)
        *comma = '.';
    fprintf(record->file, "%s %s", command, digits);
    mazebench_record_end_line_(record->file, id);
}

static inline void mazebench_record_no_key_(const MazebenchRecord *record, const char *command,
                                            uint64_t id) {
    if (!record->file)
        return;
    fputs(command, record->file);
    mazebench_record_end_line_(record->file, id);
}

static inline void mazebench_record_insert(const MazebenchRecord *record, uint64_t id,
                                           int64_t key) {
    mazebench_record_whole_(record, "ins", id, key);
}

static inline void mazebench_record_insert_double(const MazebenchRecord *record, uint64_t id,
                                                  double key) {
    mazebench_record_double_(record, "ins", id, key);
}

/* The new key may be lower or higher. */
static inline void mazebench_record_change(const MazebenchRecord *record, uint64_t id,
                                           int64_t key) {
    mazebench_record_whole_(record, "chg", id, key);
}

static inline void mazebench_record_change_double(const MazebenchRecord *record, uint64_t id,
                                                  double key) {
    mazebench_record_double_(record, "chg", id, key);
}

/* If your heap only marks the entry, record it here, and not the pop that later throws it away. */
static inline void mazebench_record_cancel(const MazebenchRecord *record, uint64_t id) {
    mazebench_record_no_key_(record, "del", id);
}

/* `id` is the entry that came out. */
static inline void mazebench_record_pop(const MazebenchRecord *record, uint64_t id) {
    mazebench_record_no_key_(record, "dmn", id);
}
