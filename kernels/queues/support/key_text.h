/* A key as a message shows it. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "kernels/queues/queue_type.h"

typedef struct {
    char text[32];
} KeyText;

static inline KeyText key_shown(QueueForm form, uint64_t key) {
    KeyText shown;
    if (form.has_double_keys)
        snprintf(shown.text, sizeof shown.text, "%.17g", double_of_bits(key));
    else
        snprintf(shown.text, sizeof shown.text, "%" PRIu64, key);
    return shown;
}
