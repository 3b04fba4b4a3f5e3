/* The pages that the process holds, as the system counts them. */
#pragma once

#include "core/base.h"

uint64_t resident_peak_bytes();

/* Returns free pages to the system and restarts the peak. Gives the bytes still resident. */
uint64_t resident_restart_peak();
