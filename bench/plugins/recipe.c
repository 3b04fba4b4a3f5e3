#include "bench/plugins/recipe.h"

#include <glob.h>
#include <wordexp.h>

#include "build_info.h"
#include "core/error.h"

Span recipe_file(const char *value, Span *options) {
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

Span recipe_name_in(Span option) {
    const size_t prefix = strlen("name=");
    return span_length(option) > prefix && strncmp(option.at, "name=", prefix) == 0
               ? (Span){option.at + prefix, option.end}
               : span_of("");
}

/* Splits as a shell would, but runs nothing. */
static bool add_words(TextList *command, const char *variable, const char *otherwise) {
    const char *text = variable ? getenv(variable) : nullptr;
    text = text && *text ? text : otherwise;
    wordexp_t words;
    if (wordexp(text, &words, WRDE_NOCMD) != 0)
        return FAIL("cannot split '%s' into words", text);
    for (size_t i = 0; i < words.we_wordc; i++)
        LIST_APPEND(*command, copy_text(words.we_wordv[i]));
    wordfree(&words);
    return true;
}

/* So that a shared library is found again when the plugin is loaded. */
static void remember_folder(Recipe *recipe, const char *folder) {
    char *absolute = realpath(folder, nullptr);
    if (!absolute)
        return;
    LIST_APPEND(recipe->libraries, copy_text("-Xlinker"));
    LIST_APPEND(recipe->libraries, format_text("-rpath=%s", absolute));
    free(absolute);
}

static bool add_file(Recipe *recipe, const char *given) {
    char *path = realpath(given, nullptr);
    if (!path)
        return FAIL("%s: %m", given);
    Span options;
    if (span_length(recipe_file(given, &options)) > 0) {
        bool is_new = true;
        for (size_t i = 0; i < recipe->sources.count; i++)
            is_new &= strcmp(recipe->sources.at[i].path, path) != 0;
        if (is_new)
            LIST_APPEND(recipe->sources, (Source){path, path_has_ending(given, ".c")});
        else
            free(path);
        return true;
    }
    LIST_APPEND(recipe->libraries, copy_text(path));
    *strrchr(path, '/') = '\0';
    remember_folder(recipe, path);
    free(path);
    return true;
}

static bool add_matching_files(Recipe *recipe, const char *pattern) {
    glob_t found;
    bool valid = glob(pattern, 0, nullptr, &found) == 0 && is_regular_file(found.gl_pathv[0]);
    if (!valid)
        error_set("'%s' is neither name=NAME, a compiler flag, nor a file", pattern);
    for (size_t i = 0; valid && i < found.gl_pathc; i++)
        valid = add_file(recipe, found.gl_pathv[i]);
    globfree(&found);
    return valid;
}

static bool add_option(Recipe *recipe, const char *option) {
    if (span_length(recipe_name_in(span_of(option))) > 0)
        return true;
    if (*option != '-')
        return (is_regular_file(option) ? add_file : add_matching_files)(recipe, option);
    if (option[1] == 'L')
        remember_folder(recipe, option + 2);
    if (option[1] == 'L' || option[1] == 'l') {
        LIST_APPEND(recipe->libraries, copy_text(option));
    } else {
        LIST_APPEND(recipe->c.flags, copy_text(option));
        LIST_APPEND(recipe->cpp.flags, copy_text(option));
    }
    return true;
}

static bool read_toolchain(Toolchain *tools, const char *variable, const char *command,
                           const char *flags_variable) {
    return add_words(&tools->compiler, variable, command) &&
           add_words(&tools->compiler, nullptr, tools->standard) &&
           add_words(&tools->compiler, nullptr, BUILD_FLAGS) &&
           add_words(&tools->flags, flags_variable, "");
}

static bool read_toolchains(Recipe *recipe) {
    recipe->c.standard = "-std=gnu23";
    recipe->cpp.standard = "-std=gnu++23";
    return read_toolchain(&recipe->c, "CC", BUILD_C_COMMAND, "CFLAGS") &&
           read_toolchain(&recipe->cpp, "CXX", BUILD_CXX_COMMAND, "CXXFLAGS");
}

bool recipe_read(const char *value, Recipe *recipe) {
    *recipe = (Recipe){};
    Span options;
    char *file = span_copy(recipe_file(value, &options));
    bool valid = read_toolchains(recipe) && add_file(recipe, file);
    while (valid && span_length(options) > 0) {
        char *option = span_copy(span_take_until(&options, ','));
        valid = add_option(recipe, option);
        if (!valid)
            error_locate("%s", file);
        free(option);
    }
    free(file);
    return valid && add_words(&recipe->libraries, "LDLIBS", "");
}

void recipe_free(Recipe *recipe) {
    for (size_t i = 0; i < recipe->sources.count; i++)
        free(recipe->sources.at[i].path);
    free(recipe->sources.at);
    text_list_free(&recipe->libraries);
    text_list_free(&recipe->c.compiler);
    text_list_free(&recipe->c.flags);
    text_list_free(&recipe->cpp.compiler);
    text_list_free(&recipe->cpp.flags);
}
