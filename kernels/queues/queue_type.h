/* A compiled queue, by the names that our own code uses. Valid C23 and C++23. */
#pragma once

#include "kernels/queues/descriptor.h"

typedef struct MazebenchQueueType QueueType;
typedef struct MazebenchReplay Replay;
typedef struct MazebenchReplayDigest ReplayDigest;
typedef struct MazebenchQueueForm QueueForm;

static inline bool form_is_wide(QueueForm form) {
    return form.key_bits == 64 && form.item_bits == 64 && !form.has_double_keys;
}

/* The greatest whole key that it holds exactly, with all those below. */
static inline uint64_t form_most_key(QueueForm form) {
    return form.has_double_keys ? UINT64_C(1) << 53 : form.key_bits == 32 ? UINT32_MAX : INT64_MAX;
}

static inline uint64_t bits_of_double(double number) {
    uint64_t bits;
    __builtin_memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits) {
    double number;
    __builtin_memcpy(&number, &bits, sizeof number);
    return number;
}

/* A whole key as it passes to a queue of this form, and back. */
static inline uint64_t form_encode(QueueForm form, uint64_t key) {
    return form.has_double_keys ? bits_of_double((double)(int64_t)key) : key;
}

static inline uint64_t form_decode(QueueForm form, uint64_t key) {
    return form.has_double_keys ? (uint64_t)(int64_t)double_of_bits(key) : key;
}
