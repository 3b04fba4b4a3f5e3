#include "maze/network.h"

#include "core/memory.h"
#include "core/random.h"

Adjacency adjacency_from_arcs(uint32_t node_count, uint32_t arc_count, const uint32_t *tails,
                              const NetworkArc *arcs) {
    /* Counts go two places up, so that filling leaves each start where it belongs. */
    uint32_t *first_out = ALLOCATE_ZEROED(uint32_t, (size_t)node_count + 2);
    for (uint32_t i = 0; i < arc_count; i++)
        first_out[(size_t)tails[i] + 2]++;
    for (size_t node = 0; node < node_count; node++)
        first_out[node + 2] += first_out[node + 1];
    NetworkArc *grouped = ALLOCATE_ZEROED(NetworkArc, (size_t)arc_count + SPARE_ARCS);
    for (uint32_t i = 0; i < arc_count; i++)
        grouped[first_out[tails[i] + 1]++] = arcs[i];
    return (Adjacency){first_out, grouped};
}

Adjacency adjacency_reversed(const Network *network) {
    const Adjacency *forward = &network->forward;
    uint32_t *tails = ALLOCATE_ZEROED(uint32_t, network->arc_count);
    NetworkArc *arcs = ALLOCATE_ZEROED(NetworkArc, network->arc_count);
    for (uint32_t node = 0; node < network->node_count; node++)
        for (uint32_t i = forward->first_out[node]; i < forward->first_out[node + 1]; i++) {
            tails[i] = forward->arcs[i].head;
            arcs[i] = (NetworkArc){node, forward->arcs[i].cost};
        }
    Adjacency reversed = adjacency_from_arcs(network->node_count, network->arc_count, tails, arcs);
    free(tails);
    free(arcs);
    return reversed;
}

size_t adjacency_bytes(const Adjacency *adjacency) {
    return memory_block_bytes(adjacency->first_out) + memory_block_bytes(adjacency->arcs);
}

void adjacency_free(Adjacency *adjacency) {
    free(adjacency->first_out);
    free(adjacency->arcs);
    *adjacency = (Adjacency){};
}

uint64_t network_checksum(const Network *network) {
    const Adjacency *forward = &network->forward;
    uint64_t sum = random_mix(network->node_count);
    for (uint32_t node = 0; node < network->node_count; node++)
        for (uint32_t i = forward->first_out[node]; i < forward->first_out[node + 1]; i++)
            sum += random_at(random_at(node, forward->arcs[i].head), forward->arcs[i].cost);
    return sum;
}

void network_free(Network *network) {
    adjacency_free(&network->forward);
    free(network->coordinates);
    *network = (Network){};
}
