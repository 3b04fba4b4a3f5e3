#include "bench/catalogue.h"
#include "bench/cli/commands.h"
#include "bench/plan/suite.h"
#include "bench/results/json.h"
#include "bench/results/table.h"
#include "bench/synthetic.h"
#include "gen/generator.h"

typedef struct {
    bool json;
} ListOptions;

static const Flag flags[] = {{"json", nullptr, "print JSON", take_switch, FIELD(ListOptions, json)},
                             {}};

static void declare(Bindings *bindings, void *options) {
    bind_flags(bindings, flags, options);
}

static json_t *add_entry(json_t *catalogue, const char *section, const char *name,
                         const char *summary) {
    json_t *entry =
        json_pack("{s:o, s:o}", "name", json_of_text(name), "summary", json_of_text(summary));
    json_array_append_new(member_of(catalogue, section, json_array), entry);
    return entry;
}

static json_t *describe_kernel(const Kernel *kernel) {
    static const char *const when[] = {"never promised", "where all arcs cost the same",
                                       "if the heuristic never overestimates", "always"};
    return json_pack(
        "{s:b, s:b, s:s, s:s?, s:b, s:b, s:s}", "complete", kernel->is_complete, "optimal",
        kernel->optimal >= PROMISE_IF_ADMISSIBLE, "optimal_when", when[kernel->optimal],
        "default_queue", kernel->default_queue ? kernel->default_queue->name : nullptr, "parallel",
        kernel->is_parallel, "peer", kernel->peer_of != nullptr, "paper", kernel->paper);
}

static json_t *describe_queue(const QueueType *type) {
    const QueueForm form = type->form;
    json_t *entry = json_pack(
        "{s:b, s:b, s:b, s:b, s:i, s:i, s:b, s:i, s:s}", "monotone_only", type->is_monotone,
        "has_decrease_key", type->has_decrease_key, "removes", type->remove != nullptr, "batches",
        type->pops_ties, "key_bits", form.key_bits, "item_bits", form.item_bits, "double_keys",
        form.has_double_keys, "entry_bytes", type->entry_bytes, "paper", type->paper);
    if (!form_is_wide(form))
        json_object_set_new(entry, "summary",
                            json_sprintf("%.*s with %s",
                                         (int)(strrchr(type->name, '-') - type->name), type->name,
                                         form.has_double_keys ? "keys that are doubles"
                                         : form.item_bits     ? "32-bit keys and items"
                                                              : "64-bit keys and no items"));
    return entry;
}

static json_t *make_catalogue() {
    json_t *catalogue = json_object();
    for (const Generator *const *generator = generators; *generator; generator++)
        add_entry(catalogue, "generators", (*generator)->name, (*generator)->summary);
    for (int level = 0; level < LEVEL_COUNT; level++)
        add_entry(catalogue, "graphs", graph_level_names[level], graph_level_summaries[level]);
    for (const Kernel *const *kernel = all_kernels(); *kernel; kernel++)
        json_object_update_new(add_entry(catalogue, "kernels", (*kernel)->name, (*kernel)->summary),
                               describe_kernel(*kernel));
    for (const QueueType *const *type = queue_types; *type; type++)
        json_object_update_new(add_entry(catalogue, "queues", (*type)->name, (*type)->summary),
                               describe_queue(*type));
    for (const Synthetic *const *kind = synthetics; *kind; kind++)
        add_entry(catalogue, "workloads", (*kind)->name, (*kind)->summary);
    TextList suites = suite_names();
    for (size_t i = 0; i < suites.count; i++) {
        char *summary = suite_summary(suites.at[i]);
        add_entry(catalogue, "suites", suites.at[i], summary);
        free(summary);
    }
    text_list_free(&suites);
    return catalogue;
}

static void print_section(const char *section, const json_t *entries) {
    char *headings = format_text("<%s|<complete|<optimal|<keys|<what it is", section);
    Table table = table_create(headings);
    free(headings);
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        const json_t *complete = json_object_get(entry, "complete"),
                     *monotone = json_object_get(entry, "monotone_only");
        table_cell(&table, "  %s", text_in(entry, "name"));
        table_cell(&table, "%s", !complete ? "" : json_is_true(complete) ? "yes" : "no");
        table_cell(&table, "%s", text_in(entry, "optimal_when"));
        table_cell(&table, "%s", !monotone ? "" : json_is_true(monotone) ? "monotone" : "any");
        table_cell(&table, "%s", text_in(entry, "summary"));
    }
    table_print(&table, stdout);
}

static Status run(const Invocation *call, const void *options) {
    (void)call;
    json_t *catalogue = make_catalogue(), *entries;
    const char *section, *gap = "";
    if (((const ListOptions *)options)->json)
        json_print_rows(stdout, catalogue);
    else
        json_object_foreach (catalogue, section, entries) {
            fputs(gap, stdout);
            print_section(section, entries);
            gap = "\n";
        }
    json_decref(catalogue);
    return STATUS_DONE;
}

const Command list_command = {
    .name = "list",
    .usage = "",
    .summary = "show the generators, graphs, kernels, queues, workloads and suites",
    .options_size = sizeof(ListOptions),
    .declare = declare,
    .run = run};
