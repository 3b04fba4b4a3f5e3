#include "bench/cli/streams.h"

#include <unistd.h>

#include "core/error.h"

static bool take_ending(const Flag *flag, void *field, char *value) {
    static const char *const endings[] = {".png", ".pbm", ".txt", ".map", ".gr"};
    int index;
    if (!parse_choice(span_of(value), flag->name, flag->choices, &index))
        return false;
    *(const char **)field = endings[index];
    return true;
}

const Flag destination_flags[] = {
    OUTPUT_FLAG(Destination, path, true),
    {"format", "NAME",
     "as an ending, such as txt; for -o -, which is standard output (default png)", take_ending,
     FIELD(Destination, ending),
     .choices = (const char *const[]){"png", "pbm", "txt", "map", "gr", nullptr}},
    {},
};

const char *input_path(const char *typed) {
    return typed && strcmp(typed, "-") == 0 ? standard_input : typed;
}

const char *output_path(const char *typed) {
    return typed && strcmp(typed, "-") == 0 ? standard_output : typed;
}

const char *name_for_format(const Destination *destination) {
    if (destination->ending)
        return destination->ending;
    if (output_path(destination->path) != standard_output)
        return destination->path;
    return isatty(STDOUT_FILENO) ? ".txt" : ".png";
}

bool check_takes_binary(const char *output) {
    return output != standard_output || !isatty(STDOUT_FILENO) ||
           FAIL("a terminal cannot show a picture's bytes; send them to a file or a pipe");
}
