#include "bench/catalogue.h"
#include "tests/support.h"

/* Hands out its first free slot, as an allocator's slab does. */
enum { SLOTS = 64 };
static struct {
    alignas(32) bool is_taken;
} slab[SLOTS];

static void *take_slot(size_t id_count) {
    (void)id_count;
    size_t slot = 0;
    while (slab[slot].is_taken)
        slot++;
    slab[slot].is_taken = true;
    return &slab[slot].is_taken;
}

static void give_back(void *slot) {
    *(bool *)slot = false;
}

Test(two_sided, two_threads_queues_share_no_cache_line) {
    Maze maze = {.grid = generated("eller:size=201", 1)};
    Graph graph;
    REQUIRE(graph_build(&graph, &maze, (GraphRequest){.threads = 1}));
    const QueueType packed = {.create = take_slot, .destroy = give_back};
    void *search = bidirectional_kernel.create(
        &(SearchSetup){.graph = &graph, .queue = &packed, .threads = 2});
    size_t taken = 0, last = 0;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        taken += slab[slot].is_taken;
        last = slab[slot].is_taken ? slot : last;
    }
    cr_assert(taken == 2 && slab[0].is_taken && last * sizeof *slab >= 128);
    bidirectional_kernel.destroy(search);
    graph_free(&graph);
    maze_free(&maze);
}
