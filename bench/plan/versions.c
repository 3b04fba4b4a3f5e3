#include "bench/plan/versions.h"

#include "bench/plugins/recipe.h"
#include "core/error.h"

static size_t count_files(const TextList *names, char **last) {
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++)
        if (is_plugin(names->at[i])) {
            *last = names->at[i];
            count++;
        }
    return count;
}

bool versions_enter(Plan *plan, const char *old_file, Block *block) {
    char *queue = nullptr, *kernel = nullptr;
    if (count_files(&block->queues, &queue) + count_files(&block->kernels, &kernel) != 1)
        return FAIL("--against %s needs its new version, and no other file, as --queue or --kernel",
                    old_file);
    plan->new_version = queue ? queue : kernel;
    Span options;
    const Span file = recipe_file(old_file, &options);
    char *old = text_list_keep(&plan->texts,
                               format_text("%.*s:%s%sname=" OLD_VERSION, (int)span_length(file),
                                           file.at, options.at, *options.at ? "," : ""));
    LIST_APPEND(*(queue ? &block->queues : &block->kernels), old);
    return true;
}

const Plugin *versions_newer(const Plan *plan) {
    Plugin *const *plugin = plan->plugins.at;
    while (strcmp((*plugin)->value, plan->new_version) != 0)
        plugin++;
    return *plugin;
}

static const char **rival_in(const Plugin *plugin, Record *record) {
    return plugin->kind == PLUGIN_QUEUE ? &record->label.queue : &record->label.kernel;
}

bool versions_admit(const Plan *plan, Record *record) {
    const Plugin *new = versions_newer(plan);
    const char *rival = *rival_in(new, record), *name = record->label.name;
    if (strcmp(rival, OLD_VERSION) != 0)
        return strcmp(rival, new->name) == 0;
    const char *past_subject = name + strlen(record->label.stage) + strlen(record_subject(record)),
               *old = strstr(past_subject, "/" OLD_VERSION) + 1;
    record->label.name =
        format_text("%.*s%s%s", (int)(old - name), name, new->name, old + strlen(OLD_VERSION));
    free((char *)name);
    return true;
}

void versions_part(const Plan *plan, Results *both, Results *old) {
    const Plugin *new = versions_newer(plan);
    size_t kept = 0;
    for (size_t i = 0; i < both->records.count; i++) {
        Record *record = &both->records.at[i];
        const char **rival = rival_in(new, record);
        if (strcmp(*rival, OLD_VERSION) != 0) {
            both->records.at[kept++] = *record;
            continue;
        }
        free((char *)*rival);
        *rival = copy_text(new->name);
        LIST_APPEND(old->records, *record);
    }
    both->records.count = kept;
}
