/* Loads what plugin.c built. The user's code runs from here on, so the caller must be a process
 * that may crash. */
#pragma once

#include "kernels/search/foreign/foreign.h"

const QueueType *load_queue(const char *library);
bool load_kernel(const char *library, Kernel *kernel);

/* Of a kernel that was loaded. */
SearchTraits traits_of(const Kernel *kernel);
