#include "bench/plugins/user_queue.h"

#include <dlfcn.h>

#include "bench/catalogue.h"
#include "bench/plugins/compiler.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "core/error.h"

bool is_user_queue(const char *value) {
    Span options;
    return span_length(recipe_file(value, &options)) > 0;
}

static bool is_built_in(const char *name) {
    for (const QueueType *const *type = queue_types; *type; type++)
        if (strcmp(name, (*type)->name) == 0)
            return true;
    return strcmp(name, queue_of_floor.name) == 0;
}

const char *user_queue_name(const char *value) {
    Span options;
    char *file = span_copy(recipe_file(value, &options)),
         *typed = path_with_ending(path_base_name(file), "");
    free(file);
    while (span_length(options) > 0) {
        const Span given = recipe_name_in(span_take_until(&options, ','));
        if (span_length(given) > 0) {
            free(typed);
            typed = span_copy(given);
        }
    }
    char *name = valid_text(typed);
    free(typed);
    if (is_built_in(name))
        append_text(&name, "-file");
    return lasting(name);
}

const char *user_queue_build(const char *value, uint64_t *checksum) {
    const BuildFlags flags = {(const char *[]){NULL}, (const char *[]){"-shared", NULL}};
    return lasting(compiler_build(value, flags, checksum));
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

bool user_queue_sanitize(const char *value) {
    const char *sanitizers = "-fsanitize=address,undefined";
    const BuildFlags flags = {
        (const char *[]){sanitizers, "-fno-sanitize-recover=all", "-O1", "-g", "-UNDEBUG",
                         "-DQUEUE_ALONE", NULL},
        (const char *[]){sanitizers, shared_path("../../lib/mazebench/libchecker.a"), NULL}};
    uint64_t checksum;
    char *checker = compiler_build(value, flags, &checksum);
    if (!checker)
        return false;
    Bytes report = {0};
    const int status = process_run((char *[]){checker, NULL}, NULL, &report);
    if (status > 0) {
        clear_progress();
        fputs(report.at, stderr);
        const Span gist = gist_of(report);
        error_set("under ASan and UBSan: %.*s", (int)span_length(gist), gist.at);
    }
    if (status > 128)
        error_set("under ASan and UBSan: %s", strsignal(status - 128));
    free(report.at);
    free(checker);
    return status == 0;
}

const QueueType *user_queue_load(const char *library) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    const QueueType *type = handle ? dlsym(handle, "user_queue") : NULL;
    if (!type)
        error_set("cannot be loaded (is a library missing after its colon, or from LDLIBS?): %s",
                  dlerror());
    return type;
}
