#include "bench/plugins/compiler.h"

#include <sys/stat.h>
#include <unistd.h>

#include "bench/machine/topology.h"
#include "bench/system.h"
#include "core/checksum.h"
#include "core/error.h"
#include "core/names.h"
#include "core/parallel.h"

/* An object that the cache lacks. */
typedef struct {
    const char *source, *object;
    TextList command;
    char *partial;
    pid_t process;
} Job;

static const char sanitizers[] = "-fsanitize=address,undefined";

typedef struct {
    Recipe recipe;
    const Unit *unit;
    bool sanitizes, is_clang, is_large;
    char *ours;    /* the folder of our headers and loops */
    char *cache;   /* a folder */
    char *partial; /* where the compiler writes, so that the cache holds only whole files */
    TextList objects;
    LIST(Job) jobs;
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
    TextList command = {};
    add_all(&command, first);
    add_each(&command, last);
    LIST_APPEND(command, nullptr);
    const int status = process_run(command.at, output, nullptr);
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
    Names seen = {};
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
    Names seen = {};
    for (size_t i = 0; i < build->objects.count; i++)
        names_add(&seen, build->objects.at[i]);
    Lines lines = lines_of(trace);
    for (Span line; lines_next_filled(&lines, &line);) {
        const char *member =
            line.end[-1] == ')' ? memrchr(line.at, '(', span_length(line)) : nullptr;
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

static bool keep_as(const char *partial, const char *path) {
    return rename(partial, path) == 0 || FAIL("cannot write %s: %m", path);
}

static void add_unit(TextList *command, const Build *build, const char *file,
                     const char *unit_file) {
    const Unit *unit = build->unit;
    LIST_APPEND(*command, format_text("-I%s", build->ours));
    LIST_APPEND(*command, format_text("-D%s_FILE=\"%s\"", unit->prefix, file));
    LIST_APPEND(*command, format_text("-D%s_SYMBOL=%s", unit->prefix, unit->symbol));
    LIST_APPEND(*command, format_text("-D%s_NAME=\"\"", unit->prefix));
    add_each(command, (const char *[]){unit->flag, nullptr});
    if (build->is_large)
        LIST_APPEND(*command, format_text("-D%s_IS_LARGE", unit->prefix));
    if (unit->files[1])
        LIST_APPEND(*command, copy_text("-flto"));
    LIST_APPEND(*command, format_text("%s/%s", build->ours, unit_file));
}

static const Toolchain *tools_for(const Build *build, const Source *source) {
    return source->is_c ? &build->recipe.c : &build->recipe.cpp;
}

/* `unit_file` is ours, to compile with the user's first source as its parameter; or NULL. */
static TextList command_for(const Build *build, const Source *source, const char *unit_file) {
    const Toolchain *tools = tools_for(build, source);
    TextList command = {};
    add_all(&command, &tools->compiler);
    add_all(&command, &tools->flags);
    if (unit_file &&
        unit_file == build->unit->files[1]) /* whatever the user's half is written in */
        LIST_APPEND(command, copy_text(tools->standard));
#ifdef __AVX2__
    if (build->unit->is_for_valgrind)
        add_each(&command, (const char *[]){"-march=x86-64-v3", "-mno-avx512f", nullptr});
#endif
    if (build->sanitizes)
        add_each(&command, (const char *[]){sanitizers, "-fno-sanitize-recover=all", "-O1", "-g",
                                            "-UNDEBUG", nullptr});
    LIST_APPEND(command, format_text("-I%s/include", build->ours));
    add_each(&command, (const char *[]){"-x", source->is_c ? "c" : "c++", nullptr});
    if (unit_file)
        add_unit(&command, build, source->path, unit_file);
    else
        LIST_APPEND(command, copy_text(source->path));
    return command;
}

/* Names the source's object by its preprocessed text, which covers every header, and by its macros
 * the compiler and the processor. Adds a job if the cache lacks that. */
static bool plan_object(Build *build, const Source *source, const char *unit_file) {
    Job job = {source->path, .command = command_for(build, source, unit_file)};
    Bytes text = {};
    const bool is_valid =
        run_compiler(&job.command, (const char *[]){"-E", "-dD", "-w", nullptr}, "compile", &text);
    if (is_valid) {
        const uint64_t key = checksum_words(checksum_text(0, topology()->processor), &job.command);
        job.object = text_list_keep(
            &build->objects, cached_path(build, checksum_bytes(key, text.at, text.count), "o"));
        add_users_headers(build, text);
        build->is_clang |= unit_file && strstr(text.at, "#define __clang__ ");
    }
    free(text.at);
    if (is_valid && !file_exists(job.object))
        LIST_APPEND(build->jobs, job);
    else
        text_list_free(&job.command);
    return is_valid;
}

static bool start_job(const Build *build, Job *job) {
    if (job == build->jobs.at || job->source != job[-1].source)
        tell("compiling %s", path_base_name(job->source));
    job->partial = format_text("%s-%td", build->partial, job - build->jobs.at);
    add_each(&job->command, (const char *[]){"-c", "-o", job->partial, nullptr});
    LIST_APPEND(job->command, nullptr);
    job->process = process_start(job->command.at, STDERR_FILENO, STDERR_FILENO);
    return job->process > 0;
}

static bool finish_job(const Job *job) {
    if (process_wait(job->process) != 0)
        return FAIL("it does not compile; see the compiler's messages above");
    return keep_as(job->partial, job->object);
}

/* On every CPU. */
static bool run_jobs(Build *build, size_t first) {
    bool valid = true;
    for (size_t started = first, finished = first;
         finished < started || (valid && started < build->jobs.count);)
        if (valid && started < lesser_of(build->jobs.count, finished + parallel_usable_cpus()))
            started += valid = start_job(build, &build->jobs.at[started]);
        else
            valid &= finish_job(&build->jobs.at[finished++]);
    return valid;
}

/* To inline all of a library into some twenty loops can take many minutes and gigabytes. So the
 * loops of a queue with over four times the code of Boost's Fibonacci heap are compiled again, to
 * inline only what the compiler would in the user's own program. */
static bool spare_large_queue(Build *build) {
    enum { LARGE_OBJECT_BYTES = 400000 };
    struct stat queue;
    build->is_large = stat(build->objects.at[0], &queue) == 0 && queue.st_size > LARGE_OBJECT_BYTES;
    if (!build->is_large)
        return true;
    const size_t first_job = build->jobs.count;
    if (!plan_object(build, build->recipe.sources.at, build->unit->files[1]) ||
        !run_jobs(build, first_job))
        return false;
    free(build->objects.at[1]);
    build->objects.at[1] = build->objects.at[--build->objects.count];
    return true;
}

/* Replaces the first two objects with an ordinary one that has both, as cmake/Queues.cmake does. */
static bool join_halves(Build *build) {
    char **halves = build->objects.at;
    char *joined = cached_path(build, checksum_text(checksum_text(0, halves[0]), halves[1]), "o");
    const Toolchain *tools = tools_for(build, build->recipe.sources.at);
    TextList command = {};
    add_all(&command, &tools->compiler);
    add_all(&command, &tools->flags);
    add_each(&command, (const char *[]){"-r", "-nostdlib", "-flto", "-Wl,--force-group-allocation",
                                        halves[0], halves[1], nullptr});
    if (build->is_clang)
        add_each(&command, (const char *[]){"-fno-sanitize=all", nullptr});
    else
        add_each(&command,
                 (const char *[]){"-flinker-output=nolto-rel", "-flto-partition=none", nullptr});
    const bool is_joined = file_exists(joined) ||
                           (run_compiler(&command, (const char *[]){"-o", build->partial, nullptr},
                                         "compile", nullptr) &&
                            keep_as(build->partial, joined));
    text_list_free(&command);
    free(halves[0]);
    free(halves[1]);
    halves[1] = joined;
    memmove(halves, halves + 1, --build->objects.count * sizeof *halves);
    return is_joined;
}

static const Toolchain *linking_tools(const Recipe *recipe) {
    for (size_t i = 0; i < recipe->sources.count; i++)
        if (!recipe->sources.at[i].is_c)
            return &recipe->cpp;
    return &recipe->c;
}

/* Returns the path of what was linked, or NULL. */
static char *link_with(Build *build, TextList *command, Bytes *trace) {
    char *path = nullptr;
    if (build->sanitizes)
        LIST_APPEND(*command, copy_text(sanitizers));
    if (run_compiler(command, (const char *[]){"-lm", "-Wl,--trace", "-o", build->partial, nullptr},
                     "link", trace))
        path = cached_path(build, checksum_file(0, build->partial), "linked");
    text_list_free(command);
    if (path && keep_as(build->partial, path))
        return path;
    free(path);
    return nullptr;
}

/* Linking is quick and never cached, so that a library which was rebuilt is always taken afresh. */
static char *link_library(Build *build) {
    const Toolchain *tools = linking_tools(&build->recipe);
    TextList command = {};
    add_all(&command, &tools->compiler);
    add_all(&command, &build->objects);
    add_all(&command, &tools->flags);
    add_all(&command, &build->recipe.libraries);
    if (!build->unit->is_for_valgrind)
        LIST_APPEND(command, copy_text("-shared"));
    Bytes trace = {};
    char *path = link_with(build, &command, &trace);
    if (path)
        add_users_libraries(build, trace);
    free(trace.at);
    return path;
}

/* All of its code is in a library of ours. Only the user's compiler knows its sanitizers' runtime.
 */
static char *link_checker(Build *build) {
    TextList command = {};
    add_all(&command, &linking_tools(&build->recipe)->compiler);
    LIST_APPEND(command, shared_path("../../lib/mazebench/libchecker.so"));
    return link_with(build, &command, nullptr);
}

static bool compile_and_link(Build *build, Built *built) {
    if (strpbrk(build->recipe.sources.at->path, "\"\n"))
        return FAIL("the file's path cannot hold a quotation mark or a line break");
    if (!open_cache(build))
        return false;
    const char *const *unit_files = build->unit->files;
    for (size_t i = 0; i < build->recipe.sources.count; i++) {
        const Source *source = &build->recipe.sources.at[i];
        build->checksum = checksum_words(checksum_file(build->checksum, source->path),
                                         &tools_for(build, source)->flags);
        if (!plan_object(build, source, i == 0 ? unit_files[0] : nullptr) ||
            (i == 0 && unit_files[1] && !plan_object(build, source, unit_files[1])))
            return false;
    }
    return run_jobs(build, 0) &&
           (!unit_files[1] || (spare_large_queue(build) && join_halves(build))) &&
           (built->library = link_library(build)) &&
           (!build->sanitizes || (built->checker = link_checker(build)));
}

bool compiler_build(const char *value, const Unit *unit, bool sanitizes, Built *built) {
    Build build = {.unit = unit, .sanitizes = sanitizes, .ours = shared_path("source")};
    *built = (Built){};
    const bool is_read = recipe_read(value, &build.recipe),
               is_built = is_read && compile_and_link(&build, built);
    if (is_read && !is_built)
        error_locate("%s", value);
    built->checksum = build.checksum;
    for (size_t i = 0; i < build.jobs.count; i++) {
        text_list_free(&build.jobs.at[i].command);
        free(build.jobs.at[i].partial);
    }
    free(build.jobs.at);
    recipe_free(&build.recipe);
    text_list_free(&build.objects);
    free(build.ours);
    free(build.cache);
    free(build.partial);
    return is_built;
}
