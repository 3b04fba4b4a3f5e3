#include "bench/plan/choices.h"

#include "bench/catalogue.h"
#include "core/error.h"

typedef struct {
    Plan *plan;
    bool sanitizes;
    Choices *choices;
} Resolver;

/* Each distinct value is built once, however many blocks name it. Returns NULL on failure. */
static const Plugin *plugin_for(const Resolver *resolver, PluginKind kind, const char *value) {
    Plan *plan = resolver->plan;
    const size_t known = plan->plugins.count;
    for (size_t i = 0; i < known; i++)
        if (plan->plugins.at[i]->kind == kind && strcmp(plan->plugins.at[i]->value, value) == 0)
            return plan->plugins.at[i];
    Plugin *plugin = ALLOCATE_ZEROED(Plugin, 1);
    LIST_APPEND(plan->plugins, plugin);
    if (!plugin_build(plugin, kind, value, resolver->sanitizes))
        return nullptr;
    for (size_t i = 0; i < known; i++)
        if (plan->plugins.at[i]->kind == kind &&
            strcmp(plan->plugins.at[i]->name, plugin->name) == 0) {
            error_set("two %s are named %s; tell them apart with FILE:name=NAME",
                      kind == PLUGIN_QUEUE ? "queues" : "searches", plugin->name);
            return nullptr;
        }
    return plugin;
}

static bool add_kernel_family(Choices *choices, bool wants_peers) {
    const size_t before = choices->kernels.count;
    for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
        if (((*kernel)->peer_of != nullptr) == wants_peers)
            LIST_APPEND(choices->kernels, (KernelChoice){.kernel = *kernel});
    return choices->kernels.count > before ||
           FAIL("this build has no peers; scripts/bench.sh --suite peers installs them");
}

/* Unless the block says otherwise, the rivals of a search that is named meet it where it can run.
 */
static void add_named_kernel(Choices *choices, KernelChoice choice) {
    LIST_APPEND(choices->kernels, choice);
    choices->moves = greater_of(choices->moves, choice.kernel->needs_moves);
    if (choice.kernel->needs_bitmap && choices->levels.count == 0)
        LIST_APPEND(choices->levels, LEVEL_GRID);
}

static bool add_kernel(const Resolver *resolver, const char *name) {
    Choices *choices = resolver->choices;
    if (strcmp(name, "default") == 0)
        return add_kernel(resolver, "dijkstra") && add_kernel(resolver, "astar") &&
               add_kernel(resolver, "bidirectional");
    if (strcmp(name, "all") == 0 || strcmp(name, "peers") == 0)
        return add_kernel_family(choices, strcmp(name, "peers") == 0);
    KernelChoice choice = {};
    if (!is_plugin(name))
        choice.kernel = kernel_named(name);
    else if ((choice.plugin = plugin_for(resolver, PLUGIN_SEARCH, name)))
        choice.kernel = &choice.plugin->outline;
    if (choice.kernel)
        add_named_kernel(choices, choice);
    return choice.kernel;
}

const char *queue_choice_name(QueueChoice queue) {
    return queue.plugin ? queue.plugin->name : queue.type ? queue.type->name : nullptr;
}

/* Whether one of our forms is the nearest to a user's, in its key or in having no item. */
static bool is_like(QueueForm ours, QueueForm users) {
    return ours.item_bits == 0
               ? users.item_bits == 0
               : ours.key_bits == users.key_bits && ours.has_double_keys == users.has_double_keys;
}

static bool list_all_queues(const Resolver *resolver, const TextList *names) {
    LIST(QueueForm) forms = {};
    bool valid = true;
    for (size_t i = 0; valid && i < names->count; i++) {
        const Plugin *plugin =
            is_plugin(names->at[i]) ? plugin_for(resolver, PLUGIN_QUEUE, names->at[i]) : nullptr;
        valid = plugin || !is_plugin(names->at[i]);
        if (plugin && plugin->traits.form.key_bits)
            LIST_APPEND(forms, plugin->traits.form);
    }
    for (const QueueType *const *type = queue_types; *type; type++) {
        bool is_wanted = form_is_wide((*type)->form);
        for (size_t i = 0; i < forms.count; i++)
            is_wanted |= is_like((*type)->form, forms.at[i]);
        if (is_wanted)
            LIST_APPEND(resolver->choices->all_queues, (QueueChoice){.type = *type});
    }
    free(forms.at);
    return valid;
}

static bool add_queue(const Resolver *resolver, const char *name) {
    Choices *choices = resolver->choices;
    if (strcmp(name, "all") == 0) {
        for (size_t i = 0; i < choices->all_queues.count; i++)
            LIST_APPEND(choices->queues, choices->all_queues.at[i]);
        return true;
    }
    const bool is_default = strcmp(name, "default") == 0;
    QueueChoice choice = {};
    if (is_plugin(name))
        choice.plugin = plugin_for(resolver, PLUGIN_QUEUE, name);
    else if (!is_default)
        choice.type = queue_type_named(name);
    LIST_APPEND(choices->queues, choice);
    return is_default || queue_choice_name(choice);
}

/* A sweep doubles, and also stops where a second socket or SMT begins. */
static void add_thread_counts(Choices *choices, char *text) {
    int all = 1;
    take_threads(nullptr, &all, text);
    for (int count = 1; strcmp(text, "sweep") == 0 && count < all; count++)
        if ((count & (count - 1)) == 0 || count == topology()->cores_in_first_socket ||
            count == topology()->cores)
            LIST_APPEND(choices->threads, count);
    LIST_APPEND(choices->threads, all);
}

bool choices_resolve(Plan *plan, const Block *block, bool sanitizes, Choices *choices) {
    const Resolver resolver = {plan, sanitizes, choices};
    *choices = (Choices){
        .stages = block->stages.count ? 0 : 1 << STAGE_GEN | 1 << STAGE_BUILD | 1 << STAGE_SEARCH};
    bool valid = true;
    int index = 0;
    for (size_t i = 0; valid && i < block->graphs.count; i++) {
        valid = parse_choice(span_of(block->graphs.at[i]), "graph", graph_level_names, &index);
        LIST_APPEND(choices->levels, index);
    }
    for (size_t i = 0; valid && i < block->stages.count; i++) {
        valid = parse_choice(span_of(block->stages.at[i]), "stage", stage_names, &index);
        choices->stages |= 1U << index;
    }
    /* The time of a query means little without the time that its index took. */
    choices->stages |= (choices->stages >> STAGE_SEARCH & 1) << STAGE_PREPARE;
    for (size_t i = 0; i < greater_of(block->threads.count, 1); i++)
        add_thread_counts(choices, block->threads.count ? block->threads.at[i] : "all");
    for (size_t i = 0; valid && i < block->kernels.count; i++)
        valid = add_kernel(&resolver, block->kernels.at[i]);
    valid = valid && list_all_queues(&resolver, &block->queues);
    for (size_t i = 0; valid && i < block->queues.count; i++)
        valid = add_queue(&resolver, block->queues.at[i]);
    return valid;
}

void choices_free(Choices *choices) {
    free(choices->kernels.at);
    free(choices->queues.at);
    free(choices->all_queues.at);
    free(choices->levels.at);
    free(choices->threads.at);
}
