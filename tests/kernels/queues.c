#include "bench/catalogue.h"
#include "kernels/queues/support/plain_heap.h"
#include "kernels/verify/conformance.h"
#include "tests/support.h"

Test(queues, all_conform) {
    for (const QueueType *const *type = queue_types; *type; type++)
        cr_assert(queue_conforms(*type, nullptr), "%s %s", (*type)->name, error_message());
}

/* Deep enough for the sequence heap's third group, in orders that strand a quickheap's layers. */
Test(queues, sort_long_runs) {
    static const char *const names[] = {"sequence", "quickheap", "ladder"};
    for (unsigned trial = 0; trial < 3 * COUNT_OF(names); trial++) {
        const QueueType *type = queue_type_named(names[trial / 3]);
        void *queue = type->create(0);
        uint64_t balance = 0, last = 0, disorder = 0;
        for (uint64_t i = 0; i < 1200000; i++) {
            uint64_t key = trial % 3 == 0   ? random_mix(i) >> 1
                           : trial % 3 == 1 ? 2000000 - i
                                            : i % 3;
            type->offer(queue, 0, (QueueEntry){key, i});
            balance += i - (i % 40 == 39 ? type->pop(queue).item : 0);
        }
        while (!type->is_empty(queue)) {
            QueueEntry entry = type->pop(queue);
            disorder += entry.key < last;
            last = entry.key;
            balance -= entry.item;
        }
        cr_assert(balance == 0 && disorder == 0, "%s", type->name);
        type->destroy(queue);
    }
}

static QueueOffer offer_low_bits(void *queue, size_t id, QueueEntry entry) {
    return queue_type_named("binary")->offer(queue, id,
                                             (QueueEntry){(uint32_t)entry.key, entry.item});
}

Test(queues, a_fault_is_shrunk_to_its_shortest_sequence) {
    QueueType truncating = *queue_type_named("binary");
    truncating.offer = offer_low_bits;
    cr_assert_not(queue_conforms(&truncating, nullptr));
    const char *push = strstr(error_message(), "push ");
    cr_assert(push && !strstr(push + 1, "push "), "%s", error_message());
}

Test(queues, all_give_batches) {
    for (const QueueType *const *type = queue_types; form_is_wide((*type)->form); type++) {
        void *queue = (*type)->create(8);
        for (uint64_t id = 0; id < 8; id++)
            (*type)->offer(queue, id, (QueueEntry){id < 5 ? 3 : 4, id});
        uint64_t key, items[64];
        cr_assert((*type)->pops_ties && (*type)->pop_ties(queue, &key, items, 2) == 2, "%s",
                  (*type)->name);
        cr_assert((*type)->pop_ties(queue, &key, items, 64) == 3 && key == 3, "%s", (*type)->name);
        (*type)->destroy(queue);
    }
}

static uint64_t least_key_plus_one(void *queue) {
    return queue_type_named("binary")->least_key(queue) + 1;
}

Test(queues, a_wrong_least_key_is_caught) {
    QueueType careless = *queue_type_named("binary");
    careless.least_key = least_key_plus_one;
    cr_assert_not(queue_conforms(&careless, nullptr));
    cr_assert(strstr(error_message(), "queue_least_key gave"), "%s", error_message());
}

/* Keys that are bunched at every scale, that keep falling, that tie, and that land among the least.
 */
static uint64_t awkward_key(unsigned shape, uint64_t step, uint64_t least, uint64_t *random) {
    const uint64_t bits = random_next(random);
    return shape == 0   ? bits >> (1 + bits % 63)
           : shape == 1 ? (UINT64_C(1) << 40) - 50 * step - bits % 3000
           : shape == 2 ? least + bits % 3
           : shape == 3 ? least + (bits >> (24 + step / 500 % 40))
           : shape == 4 ? (INT64_MAX >> step / 2500) - bits % 2
                        : (bits % 2 ? least + bits / 2 % 900 : bits >> 30);
}

Test(queues, keep_order_among_awkward_keys) {
    static const char *const names[] = {"ladder", "quickheap", "ladder-keys", "quickheap-keys"};
    for (unsigned trial = 0; trial < 6 * COUNT_OF(names); trial++) {
        const QueueType *type = queue_type_named(names[trial / 6]);
        void *queue = type->create(0);
        PlainHeap plain = {};
        uint64_t random = trial, least = 0, wrong = 0;
        for (uint64_t step = 0; step < 150000 || plain.count > 0; step++)
            if (plain.count > 0 &&
                (step >= 150000 || random_below(&random, 100) < (step / 9000 % 3 ? 25U : 60))) {
                least = plain_heap_pop(&plain).key;
                wrong += type->pop(queue).key != least;
            } else {
                const uint64_t key =
                    lesser_of(awkward_key(trial % 6, step, least, &random), INT64_MAX);
                plain_heap_push(&plain, key, 0);
                type->offer(queue, 0, (QueueEntry){key, step});
            }
        cr_assert(wrong == 0 && type->is_empty(queue), "%s on shape %u", type->name, trial % 6);
        type->destroy(queue);
        free(plain.at);
    }
}

static QueueOffer offer_as_float(void *queue, size_t id, QueueEntry entry) {
    entry.key = bits_of_double((float)double_of_bits(entry.key));
    return queue_type_named("binary-double")->offer(queue, id, entry);
}

static QueueOffer offer_short_item(void *queue, size_t id, QueueEntry entry) {
    return queue_type_named("binary-32")
        ->offer(queue, id, (QueueEntry){entry.key, entry.item & INT32_MAX});
}

static QueueOffer offer_short_key(void *queue, size_t id, QueueEntry entry) {
    return queue_type_named("binary-32")
        ->offer(queue, id, (QueueEntry){entry.key & INT32_MAX, entry.item});
}

static void remove_nothing(void *, size_t) {}

Test(queues, the_check_holds_each_to_what_it_declares) {
    QueueType faulty[] = {*queue_type_named("binary-double"), *queue_type_named("binary-32"),
                          *queue_type_named("binary-32"), *queue_type_named("binary-decrease")};
    faulty[0].offer = offer_as_float;
    faulty[1].offer = offer_short_item;
    faulty[2].offer = offer_short_key;
    faulty[3].remove = remove_nothing;
    for (size_t i = 0; i < COUNT_OF(faulty); i++)
        cr_assert_not(queue_conforms(&faulty[i], nullptr), "fault %zu passed", i);
    cr_assert(strstr(error_message(), "remove id"), "%s", error_message());
}
