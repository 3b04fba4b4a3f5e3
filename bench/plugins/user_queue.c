#include "bench/plugins/user_queue.h"

#include <dlfcn.h>
#include <unistd.h>
#include <wordexp.h>

#include "bench/catalogue.h"
#include "bench/machine/topology.h"
#include "bench/results/json.h"
#include "bench/system.h"
#include "build_info.h"
#include "core/checksum.h"
#include "core/error.h"
#include "core/names.h"
#include "core/text.h"

/* Sets `options` to what follows the file and its colon. The file is empty if there is none. */
static Span source_of(const char *value, Span *options) {
    static const char *const endings[] = {".c", ".cpp", ".cc", ".cxx"};
    for (const char *dot = strchr(value, '.'); dot; dot = strchr(dot + 1, '.'))
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            Span ending = {dot, strchrnul(dot, ':')};
            if (span_is(ending, endings[i])) {
                *options = span_of(ending.end + (*ending.end == ':'));
                return (Span){value, ending.end};
            }
        }
    *options = span_of("");
    return *options;
}

bool is_user_queue(const char *value) {
    Span options;
    return span_length(source_of(value, &options)) > 0;
}

static bool is_name_option(Span option) {
    return span_length(option) > 5 && strncmp(option.at, "name=", 5) == 0;
}

const char *user_queue_name(const char *value) {
    Span options;
    char *name = lasting(
        path_with_ending(path_base_name(lasting(span_copy(source_of(value, &options)))), ""));
    while (span_length(options) > 0) {
        Span option = span_take_until(&options, ',');
        if (is_name_option(option))
            name = lasting(span_copy((Span){option.at + 5, option.end}));
    }
    name = lasting(valid_text(name));
    return queue_type_named(name) || strcmp(name, queue_of_floor.name) == 0
               ? lasting(format_text("%s-file", name))
               : name;
}

/* Splits as a shell would, but runs nothing. */
static bool add_words(TextList *command, const char *variable, const char *otherwise) {
    const char *text = variable ? getenv(variable) : NULL;
    text = text && *text ? text : otherwise;
    wordexp_t words;
    if (wordexp(text, &words, WRDE_NOCMD) != 0)
        return FAIL("cannot split '%s' into words", text);
    for (size_t i = 0; i < words.we_wordc; i++)
        LIST_APPEND(*command, format_text("%s", words.we_wordv[i]));
    wordfree(&words);
    return true;
}

/* The words of the commands that compile and link one queue. */
typedef struct {
    TextList compiler; /* with our flags */
    TextList flags;    /* the user's */
    TextList unit;     /* what is compiled */
    TextList libraries;
    uint64_t checksum;
} Recipe;

static bool write_recipe(Recipe *recipe, const char *value) {
    Span options;
    char *given = lasting(span_copy(source_of(value, &options))), *source = realpath(given, NULL);
    if (!source)
        return FAIL("%s: %m", given);
    if (strpbrk(lasting(source), "\"\n"))
        return FAIL("%s: the path of a queue's file cannot hold a quotation mark or a line break",
                    given);
    bool is_c = path_has_ending(given, ".c");
    if (!add_words(&recipe->compiler, is_c ? "CC" : "CXX",
                   is_c ? BUILD_C_COMMAND : BUILD_CXX_COMMAND) ||
        !add_words(&recipe->compiler, NULL,
                   is_c ? "-std=gnu17 -Werror=implicit-function-declaration " BUILD_FLAGS
                        : "-std=gnu++17 " BUILD_FLAGS) ||
        !add_words(&recipe->flags, is_c ? "CFLAGS" : "CXXFLAGS", "") ||
        !add_words(&recipe->libraries, "LDLIBS", ""))
        return false;
    while (span_length(options) > 0) {
        Span option = span_take_until(&options, ',');
        if (!is_name_option(option) && (span_length(option) == 0 || *option.at != '-'))
            return FAIL("%s: '%.*s' is neither name=NAME nor a compiler flag", given,
                        SPAN_SHOWN(option));
        if (!is_name_option(option))
            LIST_APPEND(recipe->flags, span_copy(option));
    }
    TextList *unit = &recipe->unit;
    const char *headers = shared_path("source");
    LIST_APPEND(*unit, format_text("-I%s", headers));
    LIST_APPEND(*unit, format_text("-I%s/include", headers));
    LIST_APPEND(*unit, format_text("-DQUEUE_FILE=\"%s\"", source));
    bool done = add_words(unit, NULL, is_c ? "-x c" : "-x c++");
    LIST_APPEND(*unit, format_text("%s/kernels/search/unit.c", headers));
    recipe->checksum = checksum_file(0, source);
    return done && add_words(unit, NULL, "-DQUEUE_SYMBOL=user_queue '-DQUEUE_NAME=\"user\"'");
}

static void add_all(TextList *command, const TextList *words) {
    for (size_t i = 0; i < words->count; i++)
        LIST_APPEND(*command, words->at[i]);
}

/* Compiles the unit; or, given its object, links that. `last` ends with NULL. */
static bool run_compiler(const Recipe *recipe, char *object, char *const *last, Bytes *output) {
    TextList command = {0};
    add_all(&command, &recipe->compiler);
    if (object)
        LIST_APPEND(command, object);
    add_all(&command, &recipe->flags);
    add_all(&command, object ? &recipe->libraries : &recipe->unit);
    do
        LIST_APPEND(command, *last);
    while (*last++);
    int status = process_run(command.at, output, NULL);
    free(command.at);
    if (status > 0)
        error_set("it does not %s; see the compiler's messages above", object ? "link" : "compile");
    return status == 0;
}

static uint64_t checksum_words(uint64_t sum, const TextList *words) {
    for (size_t i = 0; i < words->count; i++)
        sum = checksum_text(sum, words->at[i]);
    return sum;
}

/* The system's files and ours differ from host to host, and are not what the user is testing. */
static void add_if_users(Recipe *recipe, Names *seen, Span path) {
    const char *const others[] = {"/usr/include/", "/usr/lib", "/lib", shared_path("source")};
    char *file = span_copy(path);
    const size_t known = seen->count;
    bool is_users = names_add(seen, file) == known;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        is_users &= strncmp(file, others[i], strlen(others[i])) != 0;
    if (is_users)
        recipe->checksum = checksum_file(recipe->checksum, file);
    free(file);
}

/* The preprocessor marks each file that it enters with a line such as `# 1 "path" 1`. */
static void add_users_headers(Recipe *recipe, Bytes preprocessed) {
    Names seen = {0};
    Lines lines = lines_of(preprocessed);
    for (Span line; lines_next(&lines, &line);)
        if (strncmp(line.at, "# 1 \"", 5) == 0) {
            line.at += 5;
            const Span path = span_take_until(&line, '"');
            if (span_is(span_take_word(&line), "1"))
                add_if_users(recipe, &seen, path);
        }
    names_free(&seen);
}

/* The linker's trace has a line for each file that it read, however it was named. */
static void add_users_libraries(Recipe *recipe, const char *object, Bytes trace) {
    Names seen = {0};
    names_add(&seen, object);
    Lines lines = lines_of(trace);
    for (Span line; lines_next_filled(&lines, &line);) {
        const char *member = line.end[-1] == ')' ? memrchr(line.at, '(', span_length(line)) : NULL;
        add_if_users(recipe, &seen, (Span){line.at, member ? member : line.end});
    }
    for (size_t i = 0; i < recipe->libraries.count; i++) /* a source file, which it never sees */
        add_if_users(recipe, &seen, span_of(recipe->libraries.at[i]));
    names_free(&seen);
}

static const char *cache_folder(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const char *folder =
        lasting(cache && *cache ? format_text("%s/mazebench", cache)
                                : format_text("%s/.cache/mazebench", home ? home : "."));
    return folder_create(folder) ||
                   FAIL("%s; set XDG_CACHE_HOME to a folder that can be written", error_message())
               ? folder
               : NULL;
}

static char *partial_path(const char *folder) {
    return lasting(format_text("%s/partial-%ld-%d", folder, gethostid(), getpid()));
}

static char *keep_as(const char *partial, const char *folder, uint64_t key, const char *ending) {
    char *path = lasting(format_text("%s/%s.%s", folder, checksum_shown(key).text, ending));
    if (!partial || rename(partial, path) == 0)
        return path;
    error_set("cannot write %s: %m", path);
    return NULL;
}

/* The object is cached. The preprocessed source covers every header, and its macros the compiler
 * and the processor. */
static char *compile(Recipe *recipe, const char *value, const char *folder) {
    Bytes preprocessed = {0};
    const bool is_valid =
        run_compiler(recipe, NULL, (char *[]){"-E", "-dD", "-w", NULL}, &preprocessed);
    uint64_t key = checksum_bytes(checksum_text(0, topology()->processor), preprocessed.at,
                                  preprocessed.count);
    key = checksum_words(checksum_words(key, &recipe->compiler), &recipe->flags);
    if (is_valid)
        add_users_headers(recipe, preprocessed);
    free(preprocessed.at);
    char *object = keep_as(NULL, folder, key, "o"), *partial = partial_path(folder);
    if (!is_valid || file_exists(object))
        return is_valid ? object : NULL;
    tell("compiling %s", value);
    return run_compiler(recipe, NULL, (char *[]){"-c", "-o", partial, NULL}, NULL)
               ? keep_as(partial, folder, key, "o")
               : NULL;
}

/* Linking is quick and never cached, so that a library which was rebuilt is always taken afresh. */
static char *link_library(Recipe *recipe, char *object, const char *folder) {
    char *partial = partial_path(folder);
    Bytes trace = {0};
    const bool is_linked = run_compiler(
        recipe, object, (char *[]){"-lm", "-shared", "-Wl,--trace", "-o", partial, NULL}, &trace);
    if (is_linked)
        add_users_libraries(recipe, object, trace);
    free(trace.at);
    return is_linked ? keep_as(partial, folder, checksum_file(0, partial), "so") : NULL;
}

const char *user_queue_build(const char *value, uint64_t *checksum) {
    Recipe recipe = {0};
    char *library = NULL;
    if (write_recipe(&recipe, value)) {
        const char *folder = cache_folder();
        char *object = folder ? compile(&recipe, value, folder) : NULL;
        library = object ? link_library(&recipe, object, folder) : NULL;
        if (!library)
            error_locate("%s", value);
    }
    *checksum = checksum_words(recipe.checksum, &recipe.flags);
    text_list_free(&recipe.compiler);
    text_list_free(&recipe.flags);
    text_list_free(&recipe.unit);
    text_list_free(&recipe.libraries);
    return library;
}

const QueueType *user_queue_load(const char *library) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    const QueueType *type = handle ? dlsym(handle, "user_queue") : NULL;
    if (!type)
        error_set("cannot be loaded (is a library missing from LDLIBS?): %s", dlerror());
    return type;
}
