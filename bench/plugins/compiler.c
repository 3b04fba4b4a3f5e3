#include "bench/plugins/compiler.h"

#include <unistd.h>

#include "bench/machine/topology.h"
#include "bench/system.h"
#include "core/checksum.h"
#include "core/error.h"
#include "core/names.h"

typedef struct {
    Recipe recipe;
    BuildFlags flags;
    const char *ours; /* the folder of our headers and loops */
    char *cache;      /* a folder */
    char *partial;    /* where the compiler writes, so that the cache holds only whole files */
    TextList objects;
    uint64_t checksum;
} Build;

static void add_all(TextList *command, const TextList *words) {
    for (size_t i = 0; i < words->count; i++)
        LIST_APPEND(*command, copy_text(words->at[i]));
}

static void add_each(TextList *command, const char *const *words) {
    for (; *words; words++)
        LIST_APPEND(*command, copy_text(*words));
}

/* `last` ends with NULL. */
static bool run_compiler(const TextList *first, const char *const *last, const char *verb,
                         Bytes *output) {
    TextList command = {0};
    add_all(&command, first);
    add_each(&command, last);
    LIST_APPEND(command, NULL);
    const int status = process_run(command.at, output, NULL);
    text_list_free(&command);
    if (status > 0)
        error_set("it does not %s; see the compiler's messages above", verb);
    return status == 0;
}

static uint64_t checksum_words(uint64_t sum, const TextList *words) {
    for (size_t i = 0; i < words->count; i++)
        sum = checksum_text(sum, words->at[i]);
    return sum;
}

/* The system's files and ours differ from host to host, and are not what the user is testing. */
static void add_if_users(Build *build, Names *seen, Span path) {
    const char *const others[] = {"/usr/include/", "/usr/lib", "/lib", build->ours};
    char *file = span_copy(path);
    const size_t known = seen->count;
    bool is_users = names_add(seen, file) == known;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        is_users &= strncmp(file, others[i], strlen(others[i])) != 0;
    if (is_users)
        build->checksum = checksum_file(build->checksum, file);
    free(file);
}

/* The preprocessor marks each file that it enters with a line such as `# 1 "path" 1`. */
static void add_users_headers(Build *build, Bytes preprocessed) {
    Names seen = {0};
    Lines lines = lines_of(preprocessed);
    for (Span line; lines_next(&lines, &line);)
        if (strncmp(line.at, "# 1 \"", 5) == 0) {
            line.at += 5;
            const Span path = span_take_until(&line, '"');
            if (span_is(span_take_word(&line), "1"))
                add_if_users(build, &seen, path);
        }
    names_free(&seen);
}

/* The linker's trace has a line for each file that it read, however it was named. */
static void add_users_libraries(Build *build, Bytes trace) {
    Names seen = {0};
    for (size_t i = 0; i < build->objects.count; i++)
        names_add(&seen, build->objects.at[i]);
    Lines lines = lines_of(trace);
    for (Span line; lines_next_filled(&lines, &line);) {
        const char *member = line.end[-1] == ')' ? memrchr(line.at, '(', span_length(line)) : NULL;
        add_if_users(build, &seen, (Span){line.at, member ? member : line.end});
    }
    const TextList *libraries = &build->recipe.libraries;
    for (size_t i = 0; i < libraries->count; i++) /* a source in LDLIBS, which it never sees */
        add_if_users(build, &seen, span_of(libraries->at[i]));
    names_free(&seen);
}

static bool open_cache(Build *build) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    build->cache = cache && *cache ? format_text("%s/mazebench", cache)
                                   : format_text("%s/.cache/mazebench", home ? home : ".");
    build->partial = format_text("%s/partial-%ld-%d", build->cache, gethostid(), getpid());
    return folder_create(build->cache) ||
           FAIL("%s; set XDG_CACHE_HOME to a folder that can be written", error_message());
}

static char *cached_path(const Build *build, uint64_t key, const char *ending) {
    return format_text("%s/%s.%s", build->cache, checksum_shown(key).text, ending);
}

static bool keep_as(const Build *build, const char *path) {
    return rename(build->partial, path) == 0 || FAIL("cannot write %s: %m", path);
}

static void add_unit(TextList *command, const char *ours, const char *queue_file) {
    LIST_APPEND(*command, format_text("-I%s", ours));
    LIST_APPEND(*command, format_text("-DQUEUE_FILE=\"%s\"", queue_file));
    add_each(command, (const char *[]){"-DQUEUE_SYMBOL=user_queue", "-DQUEUE_NAME=\"user\"", NULL});
    LIST_APPEND(*command, format_text("%s/kernels/search/unit.c", ours));
}

/* The preprocessed source covers every header, and its macros the compiler and the processor. */
static bool find_key(Build *build, const TextList *command, uint64_t *key) {
    Bytes preprocessed = {0};
    const bool is_valid =
        run_compiler(command, (const char *[]){"-E", "-dD", "-w", NULL}, "compile", &preprocessed);
    if (is_valid) {
        *key = checksum_words(checksum_text(0, topology()->processor), command);
        *key = checksum_bytes(*key, preprocessed.at, preprocessed.count);
        add_users_headers(build, preprocessed);
    }
    free(preprocessed.at);
    return is_valid;
}

static bool compile(Build *build, const Source *source) {
    const bool is_queue = source == build->recipe.sources.at;
    if (is_queue && strpbrk(source->path, "\"\n"))
        return FAIL("the path of a queue's file cannot hold a quotation mark or a line break");
    const Toolchain *tools = source->is_c ? &build->recipe.c : &build->recipe.cpp;
    TextList command = {0};
    add_all(&command, &tools->compiler);
    add_all(&command, &tools->flags);
    add_each(&command, build->flags.compiling);
    LIST_APPEND(command, format_text("-I%s/include", build->ours));
    add_each(&command, (const char *[]){"-x", source->is_c ? "c" : "c++", NULL});
    if (is_queue)
        add_unit(&command, build->ours, source->path);
    else
        LIST_APPEND(command, copy_text(source->path));
    build->checksum = checksum_words(checksum_file(build->checksum, source->path), &tools->flags);

    uint64_t key = 0;
    bool is_done = find_key(build, &command, &key);
    char *object = cached_path(build, key, "o");
    LIST_APPEND(build->objects, object);
    if (is_done && !file_exists(object)) {
        tell("compiling %s", path_base_name(source->path));
        is_done = run_compiler(&command, (const char *[]){"-c", "-o", build->partial, NULL},
                               "compile", NULL) &&
                  keep_as(build, object);
    }
    text_list_free(&command);
    return is_done;
}

/* Linking is quick and never cached, so that a library which was rebuilt is always taken afresh. */
static char *link_objects(Build *build) {
    const Recipe *recipe = &build->recipe;
    const Toolchain *tools = &recipe->c;
    for (size_t i = 0; i < recipe->sources.count; i++)
        tools = recipe->sources.at[i].is_c ? tools : &recipe->cpp;
    TextList command = {0};
    add_all(&command, &tools->compiler);
    add_all(&command, &build->objects);
    add_all(&command, &tools->flags);
    add_all(&command, &recipe->libraries);
    add_each(&command, build->flags.linking);
    Bytes trace = {0};
    char *path = NULL;
    if (run_compiler(&command, (const char *[]){"-lm", "-Wl,--trace", "-o", build->partial, NULL},
                     "link", &trace)) {
        add_users_libraries(build, trace);
        path = cached_path(build, checksum_file(0, build->partial), "linked");
    }
    free(trace.at);
    text_list_free(&command);
    if (path && keep_as(build, path))
        return path;
    free(path);
    return NULL;
}

static char *compile_and_link(Build *build) {
    if (!open_cache(build))
        return NULL;
    for (size_t i = 0; i < build->recipe.sources.count; i++)
        if (!compile(build, &build->recipe.sources.at[i]))
            return NULL;
    return link_objects(build);
}

char *compiler_build(const char *value, BuildFlags flags, uint64_t *checksum) {
    Build build = {.flags = flags, .ours = shared_path("source")};
    char *path = NULL;
    if (recipe_read(value, &build.recipe)) {
        path = compile_and_link(&build);
        if (!path)
            error_locate("%s", value);
    }
    *checksum = build.checksum;
    recipe_free(&build.recipe);
    text_list_free(&build.objects);
    free(build.cache);
    free(build.partial);
    return path;
}
