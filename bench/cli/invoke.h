#pragma once

#include "bench/cli/commands.h"

/* Reads the command's flags, and runs it or prints its help. The first word is its name. */
Status invoke(const Command *command, int count, char **words);
