/* What a command is made of. Each has its own file, and its own struct of options. */
#pragma once

#include "bench/flags.h"
#include "bench/system.h"

typedef struct {
    char *const *words; /* as typed, from the command's name on */
    TextList arguments; /* that are not flags */
    GivenFlags given;   /* in order, even where the value is the default */
} Invocation;

typedef struct {
    const char *name, *usage, *summary;
    size_t fewest_arguments, most_arguments;
    size_t options_size;
    /* Is given zeroed options. Sets their defaults, and binds the flags to them. */
    void (*declare)(Bindings *bindings, void *options);
    Status (*run)(const Invocation *call, const void *options);
} Command;

extern const Command gen_command, solve_command, edit_command, run_command, compare_command,
    report_command, convert_command, trace_command, merge_command, list_command;

#define DEFAULT_THRESHOLD 0.05
#define THRESHOLD_FLAG(type, member)                                                               \
    {"threshold", "PERCENT", "the change that counts as a regression (default 5%)",                \
     take_percentage, FIELD(type, member)}
