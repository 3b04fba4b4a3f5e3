#include "bench/plugins/plugin.h"

#include "bench/catalogue.h"
#include "bench/plugins/compiler.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "bench/worker/worker.h"
#include "core/error.h"

static const Unit queue_unit = {"QUEUE", "mazebench_users_queue",
                                .files = {"kernels/queues/queue_unit.c",
                                          "kernels/search/loops_unit.c"}},
                  lone_queue_unit = {"QUEUE",
                                     "mazebench_users_queue",
                                     {"kernels/queues/queue_unit.c"},
                                     .flag = "-DQUEUE_ALONE"},
                  search_unit = {"SEARCH", "mazebench_users_search",
                                 .files = {"kernels/search/foreign/search_unit.c"}},
                  entry_unit = {"SEARCH", "mazebench_users_entry",
                                .files = {"bench/plugins/entry_unit.cpp"}};

bool is_plugin(const char *value) {
    Span options;
    return span_length(recipe_file(value, &options)) > 0;
}

/* The caller frees it. */
static char *source_of(const char *value) {
    Span options;
    return span_copy(recipe_file(value, &options));
}

static bool is_competition_entry(const char *value) {
    char *path = source_of(value);
    Bytes source = {};
    const bool is_entry = is_regular_file(path) && file_read(path, &source) &&
                          strstr(source.at, "PrepareForSearch") &&
                          !strstr(source.at, "mazebench/search.h");
    free(source.at);
    free(path);
    return is_entry;
}

static char *typed_name(const Plugin *plugin) {
    Span options, name = span_trimmed(span_of(plugin->traits.own_name));
    recipe_file(plugin->value, &options);
    while (span_length(options) > 0) {
        const Span given = recipe_name_in(span_take_until(&options, ','));
        name = span_length(given) > 0 ? given : name;
    }
    if (span_length(name) > 0)
        return span_copy(name);
    char *path = source_of(plugin->value), *stem = path_with_ending(path_base_name(path), "");
    free(path);
    return stem;
}

static char *name_for(const Plugin *plugin) {
    char *typed = typed_name(plugin), *name = valid_text(typed);
    free(typed);
    if (plugin->kind == PLUGIN_QUEUE ? catalogue_has_queue(name) : catalogue_has_kernel(name))
        append_text(&name, "-file");
    return name;
}

/* An entry writes its index beside its library, so that gets a folder which will be removed. */
static bool move_to_own_folder(Plugin *plugin, char **library) {
    if (!plugin->folder) {
        plugin->folder = path_with_ending(*library, "-XXXXXX");
        if (!mkdtemp(plugin->folder))
            return FAIL("cannot make the folder %s: %m", plugin->folder);
    }
    char *copy = format_text("%s/%s", plugin->folder, path_base_name(*library));
    const bool is_copied = file_copy(*library, copy);
    free(*library);
    *library = copy;
    return is_copied;
}

/* The line of a sanitizer's report that says the most, or else its last. */
static Span gist_of(Bytes report) {
    Span gist = span_of("");
    Lines lines = lines_of(report);
    for (Span line; lines_next_filled(&lines, &line);) {
        gist = line;
        if (strncmp(line.at, "SUMMARY: ", strlen("SUMMARY: ")) == 0)
            return (Span){line.at + strlen("SUMMARY: "), line.end};
    }
    return gist;
}

/* Runs the conformance check under ASan and UBSan. On failure, their report has been shown. */
static bool passes_sanitizers(Plugin *plugin, const Unit *unit) {
    Built built;
    Bytes report = {};
    int status = -1;
    if (compiler_build(plugin->value, unit, true, &built) &&
        (unit != &entry_unit || move_to_own_folder(plugin, &built.library)))
        status =
            process_run((char *[]){built.checker, plugin->kind == PLUGIN_QUEUE ? "queue" : "search",
                                   built.library, nullptr},
                        nullptr, &report);
    if (status > 0) {
        clear_progress();
        fputs(report.at, stderr);
        const Span gist = gist_of(report);
        error_set("under ASan and UBSan: %.*s", (int)span_length(gist), gist.at);
    }
    if (status > 128)
        error_set("under ASan and UBSan: %s", strsignal(status - 128));
    free(report.at);
    free(built.library);
    free(built.checker);
    return status == 0;
}

bool plugin_build(Plugin *plugin, PluginKind kind, const char *value, bool sanitizes) {
    *plugin = (Plugin){kind, .value = copy_text(value)};
    const Unit *unit = kind == PLUGIN_QUEUE          ? &queue_unit
                       : is_competition_entry(value) ? &entry_unit
                                                     : &search_unit;
    Built built;
    if (!compiler_build(value, unit, false, &built))
        return false;
    plugin->library = built.library;
    plugin->checksum = built.checksum;
    if (unit == &entry_unit && !move_to_own_folder(plugin, &plugin->library))
        return false;
    /* If it cannot be loaded, its conformance check will say so. */
    plugin->traits = worker_examine(ASK_DESCRIBE, kind, plugin->library).traits;
    plugin->name = name_for(plugin);
    plugin->outline = foreign_outline(plugin->name, plugin->traits.search);
    if (sanitizes && !passes_sanitizers(plugin, kind == PLUGIN_QUEUE ? &lone_queue_unit : unit))
        plugin->fault = copy_text(error_message());
    return true;
}

/* The first line that it prints, or NULL if it fails. The caller frees it. */
static char *ask_git(char *const *command) {
    Bytes printed = {}, said = {};
    Span rest = span_of(process_run(command, &printed, &said) == 0 ? printed.at : "");
    char *line = span_length(rest) > 0 ? span_copy(span_take_until(&rest, '\n')) : nullptr;
    free(printed.at);
    free(said.at);
    return line;
}

char *plugin_commit(const Plugin *plugin) {
    char *path = source_of(plugin->value), *name = (char *)path_base_name(path),
         *folder = span_copy((Span){path, name}),
         *tracked = ask_git((char *[]){"git", "-C", folder, "--literal-pathspecs", "ls-files", "--",
                                       name, nullptr}),
         *commit = tracked ? ask_git((char *[]){"git", "-C", folder, "describe", "--always",
                                                "--dirty", "--abbrev=64", "--exclude=*", nullptr})
                           : nullptr;
    free(tracked);
    free(folder);
    free(path);
    return commit;
}

void plugin_free(Plugin *plugin) {
    if (plugin->folder)
        folder_remove(plugin->folder);
    free(plugin->value);
    free(plugin->name);
    free(plugin->library);
    free(plugin->folder);
    free(plugin->fault);
    *plugin = (Plugin){};
}
