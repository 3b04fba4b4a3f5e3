#include "bench/catalogue.h"
#include "kernels/verify/conformance.h"
#include "tests/support.h"

Test(queues, all_conform) {
    for (const QueueType *const *type = queue_types; *type; type++)
        cr_assert(queue_conforms(*type, nullptr), "%s %s", (*type)->name, error_message());
}

/* Deep enough for the sequence heap's third group, in orders that strand a quickheap's layers. */
Test(queues, sort_long_runs) {
    static const char *const names[] = {"sequence", "quickheap"};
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
    for (const QueueType *const *type = queue_types; *type; type++) {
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
