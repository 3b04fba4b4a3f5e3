/* What lets one source serve every form of entry that mazebench/queue.h allows. */
#pragma once

#include <mazebench/queue.h>
#include <string.h>

typedef __typeof__(((QueueEntry *)0)->key) Key;

/* A key as an integer. The bits of doubles that are not negative rise with their values. */
#if QUEUE_KEY_BITS == 32
typedef uint32_t KeyBits;
#else
typedef uint64_t KeyBits;
#endif

static inline KeyBits key_bits(QueueEntry entry) {
    KeyBits bits;
    memcpy(&bits, &entry.key, sizeof bits);
    return bits;
}

static inline Key key_from_bits(KeyBits bits) {
    Key key;
    memcpy(&key, &bits, sizeof key);
    return key;
}

#if defined(QUEUE_ITEM_BITS) && QUEUE_ITEM_BITS == 0
#define HAS_ITEMS 0
typedef char Item;

static inline Item item_of(QueueEntry entry) {
    (void)entry;
    return 0;
}

static inline QueueEntry entry_from(KeyBits bits, Item item) {
    (void)item;
    return (QueueEntry){key_from_bits(bits)};
}
#else
#define HAS_ITEMS 1
typedef __typeof__(((QueueEntry *)0)->item) Item;

static inline Item item_of(QueueEntry entry) {
    return entry.item;
}

static inline QueueEntry entry_from(KeyBits bits, Item item) {
    return (QueueEntry){key_from_bits(bits), item};
}
#endif
