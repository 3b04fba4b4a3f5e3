#include "bench/cli/invoke.h"

#include <ctype.h>
#include <getopt.h>

#include "bench/results/table.h"
#include "core/error.h"

typedef struct {
    const Command *command;
    Bindings bindings;
    Invocation call;
    TextList texts; /* from the environment */
    bool wants_help;
} Parser;

enum { ARGUMENT = 1, FIRST_FLAG = 256 }; /* codes from getopt */

static void print_help(const Parser *parser) {
    const Command *command = parser->command;
    printf("Usage: mazebench %s %s%s[FLAGS]\n\n%c%s.\n\n", command->name, command->usage,
           *command->usage ? " " : "", command->summary[0] - 'a' + 'A', command->summary + 1);
    Table table = table_create("<Flags:|<");
    for (size_t i = 0; i < parser->bindings.count; i++) {
        const Flag *flag = parser->bindings.at[i].flag;
        table_cell(&table, "  --%s %s", flag->name, flag->value ? flag->value : "");
        table_cell(&table, "%s", flag->help);
    }
    table_print(&table, stdout);
}

/* The caller frees them. */
static struct option *long_options(const Bindings *bindings) {
    LIST(struct option) options = {};
    for (size_t i = 0; i < bindings->count; i++) {
        const Flag *flag = bindings->at[i].flag;
        LIST_APPEND(options,
                    (struct option){flag->name, flag->value ? required_argument : optional_argument,
                                    nullptr, FIRST_FLAG + (int)i});
    }
    LIST_APPEND(options, (struct option){"help", no_argument, nullptr, 'h'});
    LIST_APPEND(options, (struct option){});
    return options.at;
}

static const Binding *binding_for(const Bindings *bindings, int code) {
    for (size_t i = 0; i < bindings->count; i++)
        if (code == FIRST_FLAG + (int)i || (code == 'o' && bindings->at[i].flag->is_dash_o))
            return &bindings->at[i];
    return nullptr;
}

static bool take_word(Parser *parser, int code, const char *typed) {
    const Binding *binding = binding_for(&parser->bindings, code);
    if (binding) {
        LIST_APPEND(parser->call.given, (GivenFlag){.flag = binding->flag, .value = optarg});
        return binding->flag->set(binding->flag, binding->field, optarg);
    }
    if (code == ARGUMENT)
        LIST_APPEND(parser->call.arguments, optarg);
    else if (code == 'h')
        parser->wants_help = true;
    else
        return FAIL(code == ':' ? "%s needs a value; see mazebench %s --help"
                                : "unknown flag %s; see mazebench %s --help",
                    code == 'o' ? "-o" : typed, parser->command->name);
    return true;
}

/* As in Google Benchmark, BENCHMARK_FILTER gives the default of --benchmark_filter, and so on.
 * Each is then removed, since the programs that we start are told their flags. */
static bool take_variable(Parser *parser, const Binding *binding) {
    const Flag *flag = binding->flag;
    char *name = text_list_keep(&parser->texts, copy_text(flag->name));
    for (char *at = name; *at; at++)
        *at = (char)toupper(*at);
    const char *found = strncmp(name, "BENCHMARK_", strlen("BENCHMARK_")) == 0 ? getenv(name) : "";
    if (!found || !*found)
        return true;
    char *value = text_list_keep(&parser->texts, copy_text(found));
    unsetenv(name);
    LIST_APPEND(parser->call.given, (GivenFlag){flag, value, .is_from_environment = true});
    return flag->set(flag, binding->field, value) || FAIL_IN("%s", name);
}

static bool lacks_a_flag(const Parser *parser) {
    for (size_t i = 0; i < parser->bindings.count; i++) {
        bool is_lacking = parser->bindings.at[i].flag->is_needed;
        for (size_t j = 0; j < parser->call.given.count; j++)
            is_lacking &= parser->call.given.at[j].flag != parser->bindings.at[i].flag;
        if (is_lacking)
            return true;
    }
    return false;
}

static bool parse(Parser *parser, int count, char **words) {
    const Command *command = parser->command;
    TextList *arguments = &parser->call.arguments;
    struct option *options = long_options(&parser->bindings);
    bool valid = true;
    for (size_t i = 0; valid && i < parser->bindings.count; i++)
        valid = take_variable(parser, &parser->bindings.at[i]);
    for (int code, at = 1;
         valid && (code = getopt_long(count, words, "-:ho:", options, nullptr)) != -1; at = optind)
        valid = take_word(parser, code, words[at]);
    free(options);
    while (valid && optind < count)
        LIST_APPEND(*arguments, words[optind++]);
    if (!valid || parser->wants_help)
        return valid;
    if (arguments->count > command->most_arguments)
        return FAIL("unexpected argument '%s'; see mazebench %s --help",
                    arguments->at[command->most_arguments], command->name);
    if (arguments->count < command->fewest_arguments || lacks_a_flag(parser))
        return FAIL("usage: mazebench %s %s", command->name, command->usage);
    return true;
}

Status invoke(const Command *command, int count, char **words) {
    Parser parser = {command, .call.words = words};
    void *options = memory_zeroed(1, command->options_size);
    command->declare(&parser.bindings, options);
    Status status = STATUS_DONE;
    if (!parse(&parser, count, words))
        status = refuse();
    else if (parser.wants_help)
        print_help(&parser);
    else
        status = command->run(&parser.call, options);
    for (size_t i = 0; i < parser.bindings.count; i++)
        if (flag_repeats(parser.bindings.at[i].flag))
            free(((TextList *)parser.bindings.at[i].field)->at);
    free(parser.bindings.at);
    free(parser.call.arguments.at);
    free(parser.call.given.at);
    text_list_free(&parser.texts);
    free(options);
    return status;
}
