#include "bench/plan/suite.h"

#include <glob.h>

#include "bench/plugins/plugin.h"
#include "bench/system.h"
#include "core/error.h"

void suite_free(Suite *suite) {
    for (size_t i = 0; i < suite->blocks.count; i++)
        block_free(&suite->blocks.at[i]);
    free(suite->blocks.at);
    text_list_free(&suite->texts);
    *suite = (Suite){};
}

static Span without_comment(Span line) {
    for (const char *at = line.at; at < line.end; at++)
        if (*at == '#' && (at == line.at || is_blank(at[-1])))
            return span_trimmed((Span){line.at, at});
    return line;
}

static bool set_value(Binding binding, Span value, const char *folder, TextList *texts) {
    const Flag *flag = binding.flag;
    char *text = text_list_keep(texts, span_copy(value));
    if (flag->kind == VALUE_MAY_BE_FILE || (flag->kind == VALUE_MAY_BE_PLUGIN && is_plugin(text))) {
        char *beside = text_list_keep(texts, format_text("%s%s", folder, text));
        const bool is_beside =
            *text && *text != '/' && (flag->kind == VALUE_MAY_BE_PLUGIN || file_exists(beside));
        return flag->set(flag, binding.field, is_beside ? beside : text);
    }
    if (span_length(value) == 0)
        return flag->set(flag, binding.field, flag->value ? text : nullptr);
    if (!flag_repeats(flag))
        return flag->set(flag, binding.field, text);
    for (char *rest, *word = strtok_r(text, " \t,", &rest); word;
         word = strtok_r(nullptr, " \t,", &rest))
        if (!flag->set(flag, binding.field, word))
            return false;
    return true;
}

static bool read_setting(Span line, const char *folder, TextList *texts, Block *block) {
    while (line.at < line.end && *line.at == '-')
        line.at++;
    Span key = {line.at, line.at};
    while (key.end < line.end && !is_blank(*key.end) && *key.end != '=' && *key.end != ':')
        key.end++;
    Span value = span_trimmed((Span){key.end, line.end});
    value.at += value.at < value.end && (*value.at == '=' || *value.at == ':');
    value = span_trimmed(value);
    if (span_length(value) >= 2 && (*value.at == '"' || *value.at == '\'') &&
        value.end[-1] == *value.at)
        value = (Span){value.at + 1, value.end - 1};
    Bindings bindings = {};
    bind_block(&bindings, block);
    const Binding *binding = binding_named(&bindings, key);
    const bool valid = binding ? set_value(*binding, value, folder, texts)
                               : FAIL("'%.*s' is not a setting of a suite", SPAN_SHOWN(key));
    free(bindings.at);
    return valid;
}

bool suite_parse(Bytes bytes, const char *folder, Suite *suite) {
    *suite = (Suite){};
    Block common = block_default(), *current = &common;
    Lines lines = lines_of(bytes);
    bool valid = text_check(bytes);
    for (Span line; valid && lines_next_filled(&lines, &line);) {
        line = without_comment(line);
        if (span_length(line) > 0 && *line.at == '[') {
            LIST_APPEND(suite->blocks, block_copy(&common));
            current = &suite->blocks.at[suite->blocks.count - 1];
        } else if (span_length(line) > 0 && !read_setting(line, folder, &suite->texts, current)) {
            valid = lines_fail(&lines);
        }
    }
    if (suite->blocks.count == 0)
        LIST_APPEND(suite->blocks, block_copy(&common));
    block_free(&common);
    return valid;
}

/* The caller frees it. */
static char *shipped_path(const char *name) {
    char *path = shared_path("suites");
    append_text(&path, "/%s.suite", name);
    return path;
}

TextList suite_names() {
    TextList names = {};
    char *pattern = shipped_path("*");
    glob_t found;
    if (glob(pattern, 0, nullptr, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            LIST_APPEND(names, path_with_ending(path_base_name(found.gl_pathv[i]), ""));
    globfree(&found);
    free(pattern);
    return names;
}

char *suite_summary(const char *name) {
    char *path = shipped_path(name);
    Bytes bytes;
    const char *text = file_read(path, &bytes) ? bytes.at + strspn(bytes.at, "# ") : "";
    char *summary = span_copy((Span){text, strchrnul(text, '\n')});
    free(bytes.at);
    free(path);
    return summary;
}

static bool load_path(const char *path, Suite *suite) {
    Bytes bytes;
    if (!file_exists(path))
        return FAIL("%s is neither a file nor one of the suites that `mazebench list` shows", path);
    if (!file_read(path, &bytes))
        return false;
    char *folder = span_copy((Span){path, path_base_name(path)});
    const bool valid = suite_parse(bytes, folder, suite);
    free(folder);
    free(bytes.at);
    return valid || FAIL_IN("%s", path);
}

bool suite_load(const char *name, Suite *suite) {
    char *shipped = shipped_path(name);
    const bool valid =
        load_path(!strchr(name, '/') && file_exists(shipped) ? shipped : name, suite);
    free(shipped);
    return valid;
}
