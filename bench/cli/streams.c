#include "bench/cli/streams.h"

#include <unistd.h>

#include "core/error.h"

const char *input_path(const char *typed) {
    return typed && strcmp(typed, "-") == 0 ? standard_input : typed;
}

const char *output_path(const char *typed) {
    return typed && strcmp(typed, "-") == 0 ? standard_output : typed;
}

const char *name_for_format(const Settings *settings) {
    if (settings->ending)
        return settings->ending;
    if (output_path(settings->output) != standard_output)
        return settings->output;
    return isatty(STDOUT_FILENO) ? ".txt" : ".png";
}

bool check_takes_binary(const char *output) {
    return output != standard_output || !isatty(STDOUT_FILENO) ||
           FAIL("a terminal cannot show a picture's bytes; send them to a file or a pipe");
}
