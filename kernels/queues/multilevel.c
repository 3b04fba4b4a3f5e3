/* Multi-level buckets: 64 buckets a level, so that one word tells which are filled. */
#define DIGIT_BITS 6
#include "digit_buckets.h"

#define QUEUE_SUMMARY "levels of 64 buckets, each level 64 times coarser than the one below"
#define QUEUE_PAPER                                                                                \
    "Denardo and Fox, Shortest-route methods: 1. Reaching, pruning, and buckets, Operations "      \
    "Research 27(1) (1979)"
