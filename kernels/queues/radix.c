/* The radix heap: one bucket for each bit of a key. */
#define DIGIT_BITS 1
#include "digit_buckets.h"

#define QUEUE_SUMMARY "one bucket for each bit in which a key can differ from the last one popped"
#define QUEUE_PAPER                                                                                \
    "Ahuja, Mehlhorn, Orlin and Tarjan, Faster algorithms for the shortest path problem, Journal " \
    "of the ACM 37(2) (1990)"
