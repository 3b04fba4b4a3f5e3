#include "bench/plan/suite.h"

#include <glob.h>

#include "bench/plugins/user_queue.h"
#include "bench/system.h"
#include "core/error.h"

#define EACH_LIST(settings)                                                                        \
    {                                                                                              \
        &(settings)->mazes, &(settings)->traces, &(settings)->kernels, &(settings)->queues,        \
            &(settings)->graphs, &(settings)->threads, &(settings)->stages                         \
    }

static Settings copy_of(Settings settings) {
    TextList *lists[] = EACH_LIST(&settings);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        TextList shared = *lists[i];
        *lists[i] = (TextList){0};
        for (size_t j = 0; j < shared.count; j++)
            LIST_APPEND(*lists[i], shared.at[j]);
    }
    return settings;
}

static void free_lists(Settings *settings) {
    TextList *lists[] = EACH_LIST(settings);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]->at);
}

void suite_free(Suite *suite) {
    for (size_t i = 0; i < suite->count; i++)
        free_lists(&suite->at[i]);
    free(suite->at);
    *suite = (Suite){0};
}

static Span without_comment(Span line) {
    for (const char *at = line.at; at < line.end; at++)
        if (*at == '#' && (at == line.at || is_blank(at[-1])))
            return span_trimmed((Span){line.at, at});
    return line;
}

static bool set_value(const Flag *flag, Span value, const char *folder, Settings *block) {
    bool is_path = strcmp(flag->name, "maze") == 0 || strcmp(flag->name, "trace") == 0 ||
                   strcmp(flag->name, "scen") == 0;
    char *text = lasting(span_copy(value));
    if (is_path || (strcmp(flag->name, "queue") == 0 && is_user_queue(text))) {
        char *beside = lasting(format_text("%s%s", folder, text));
        return flag->set(flag, block,
                         *text && *text != '/' && (!is_path || file_exists(beside)) ? beside
                                                                                    : text);
    }
    if (span_length(value) == 0)
        return flag->set(flag, block, flag->value ? text : NULL);
    if (!flag_repeats(flag))
        return flag->set(flag, block, text);
    for (char *rest, *word = strtok_r(text, " \t,", &rest); word;
         word = strtok_r(NULL, " \t,", &rest))
        if (!flag->set(flag, block, word))
            return false;
    return true;
}

static bool read_setting(Span line, const char *folder, Settings *block) {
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
    for (const Flag *flag = flags; flag->name; flag++)
        if (flag->scopes & FOR_SUITE && span_is(key, flag->name))
            return set_value(flag, value, folder, block);
    return FAIL("'%.*s' is not a setting of a suite", SPAN_SHOWN(key));
}

bool suite_parse(Bytes bytes, const char *folder, Suite *suite) {
    *suite = (Suite){0};
    Settings common = settings_default();
    Lines lines = lines_of(bytes);
    bool valid = text_check(bytes);
    for (Span line; valid && lines_next_filled(&lines, &line);) {
        line = without_comment(line);
        if (span_length(line) > 0 && *line.at == '[')
            LIST_APPEND(*suite, copy_of(common));
        else if (span_length(line) > 0)
            valid =
                read_setting(line, folder, suite->count ? &suite->at[suite->count - 1] : &common) ||
                lines_fail(&lines);
    }
    if (suite->count == 0)
        LIST_APPEND(*suite, copy_of(common));
    free_lists(&common);
    return valid;
}

static char *shipped_path(const char *name) {
    return lasting(format_text("%s/%s.suite", shared_path("suites"), name));
}

TextList suite_names(void) {
    TextList names = {0};
    glob_t found;
    if (glob(shipped_path("*"), 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            LIST_APPEND(names, path_with_ending(path_base_name(found.gl_pathv[i]), ""));
    globfree(&found);
    return names;
}

const char *suite_summary(const char *name) {
    Bytes bytes;
    if (!file_read(shipped_path(name), &bytes))
        return "";
    char *text = lasting(bytes.at);
    text[strcspn(text, "\n")] = '\0';
    return text + strspn(text, "# ");
}

bool suite_load(const char *name, Suite *suite) {
    const char *path =
        !strchr(name, '/') && file_exists(shipped_path(name)) ? shipped_path(name) : name;
    Bytes bytes;
    if (!file_exists(path))
        return FAIL("%s is neither a file nor one of the suites that `mazebench list` shows", name);
    if (!file_read(path, &bytes))
        return false;
    bool valid =
        suite_parse(bytes, lasting(span_copy((Span){path, path_base_name(path)})), suite) ||
        FAIL_IN("%s", path);
    free(bytes.at);
    return valid;
}
