#include "bench/plan/choices.h"

#include "bench/catalogue.h"
#include "bench/plugins/user_queue.h"
#include "bench/system.h"
#include "bench/worker/worker.h"
#include "core/error.h"
#include "core/parallel.h"

static bool add_kernel(Choices *choices, const char *name) {
    bool wants_ours = strcmp(name, "all") == 0, wants_peers = strcmp(name, "peers") == 0;
    if (!wants_ours && !wants_peers) {
        LIST_APPEND(choices->kernels, kernel_named(name));
        return choices->kernels.at[choices->kernels.count - 1];
    }
    const size_t before = choices->kernels.count;
    for (const Kernel *const *kernel = kernels; *kernel; kernel++)
        if (((*kernel)->peer_of != NULL) == wants_peers)
            LIST_APPEND(choices->kernels, *kernel);
    return choices->kernels.count > before ||
           FAIL("this build has no peers; scripts/bench.sh --suite peers installs them");
}

QueueChoice built_in_queue(const QueueType *type) {
    return (QueueChoice){.name = type->name, .identity = type->name, .type = type};
}

/* Each distinct value is built once, however many blocks name it. */
static bool add_user_queue(Choices *choices, const char *value, bool sanitizes) {
    static LIST(struct {
        const char *value;
        QueueChoice choice;
    }) built;
    const char *name = user_queue_name(value);
    for (size_t i = 0; i < built.count; i++) {
        if (strcmp(built.at[i].choice.name, name) != 0)
            continue;
        LIST_APPEND(choices->queues, built.at[i].choice);
        return strcmp(built.at[i].value, value) == 0 ||
               FAIL("two queues are named %s; tell them apart with FILE:name=NAME", name);
    }
    QueueChoice choice = {.name = name};
    choice.identity = user_queue_build(value, &choice.checksum);
    if (choice.identity) /* if it cannot be loaded, its conformance check will say so */
        choice.traits = worker_examine(ASK_DESCRIBE, choice.identity).traits;
    if (choice.identity && sanitizes && !user_queue_sanitize(value))
        choice.fault = lasting(copy_text(error_message()));
    LIST_RESERVE(built, 1);
    built.at[built.count].value = value;
    built.at[built.count++].choice = choice;
    LIST_APPEND(choices->queues, choice);
    return choice.identity;
}

static bool add_queue(Choices *choices, const char *name, bool sanitizes) {
    if (strcmp(name, "default") == 0) {
        LIST_APPEND(choices->queues, (QueueChoice){0});
        return true;
    }
    if (is_user_queue(name))
        return add_user_queue(choices, name, sanitizes);
    if (strcmp(name, "all") == 0) {
        for (const QueueType *const *type = queue_types; *type; type++)
            LIST_APPEND(choices->queues, built_in_queue(*type));
        return true;
    }
    const QueueType *type = queue_type_named(name);
    if (type)
        LIST_APPEND(choices->queues, built_in_queue(type));
    return type;
}

/* A sweep doubles, and also stops where a second socket or SMT begins. */
static void add_threads(Choices *choices, const char *text) {
    const int all = threads_named(text);
    for (int count = 1; text && strcmp(text, "sweep") == 0 && count < all; count++)
        if ((count & (count - 1)) == 0 || count == topology()->cores_in_first_socket ||
            count == topology()->cores)
            LIST_APPEND(choices->threads, count);
    LIST_APPEND(choices->threads, all);
}

bool choices_resolve(const Settings *block, Choices *choices) {
    static char *main_kernels[] = {"dijkstra", "astar", "bidirectional"};
    const TextList kernel_names =
        block->kernels.count ? block->kernels : (TextList){main_kernels, COUNT_OF(main_kernels), 0};
    *choices = (Choices){
        .stages = block->stages.count ? 0 : 1 << STAGE_GEN | 1 << STAGE_BUILD | 1 << STAGE_SEARCH};
    bool valid = true;
    int index = 0;
    for (size_t i = 0; valid && i < kernel_names.count; i++)
        valid = add_kernel(choices, kernel_names.at[i]);
    for (size_t i = 0; valid && i < block->graphs.count; i++) {
        valid = parse_choice(span_of(block->graphs.at[i]), "graph", graph_level_names, &index);
        LIST_APPEND(choices->levels, index);
    }
    for (size_t i = 0; valid && i < block->stages.count; i++) {
        valid = parse_choice(span_of(block->stages.at[i]), "stage", stage_names, &index);
        choices->stages |= 1U << index;
    }
    for (size_t i = 0; i < greater_of(block->threads.count, 1); i++)
        add_threads(choices, block->threads.count ? block->threads.at[i] : NULL);
    for (size_t i = 0; valid && i < block->queues.count; i++)
        valid = add_queue(choices, block->queues.at[i], block->sanitize);
    return valid;
}

void choices_free(Choices *choices) {
    free(choices->kernels.at);
    free(choices->queues.at);
    free(choices->levels.at);
    free(choices->threads.at);
}
