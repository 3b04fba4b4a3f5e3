/* A block's lists of names, resolved to the things that they name. */
#pragma once

#include "bench/plan/plan.h"

typedef struct {
    const Kernel *kernel; /* an outline for a user's, which only a worker may load */
    const Plugin *plugin; /* NULL for a built-in */
} KernelChoice;

/* With neither, it stands for each kernel's default. */
typedef struct {
    const QueueType *type;
    const Plugin *plugin;
} QueueChoice;

/* NULL for the default. */
const char *queue_choice_name(QueueChoice queue);

typedef struct {
    LIST(KernelChoice) kernels;
    LIST(QueueChoice) all_queues; /* of full width, and those of a form like a user's queue's */
    LIST(QueueChoice) queues;
    LIST(int) levels;
    LIST(int) threads;
    unsigned stages; /* a bit for each Stage */
    unsigned moves;  /* that some kernel needs, or 0 */
} Choices;

/* Users' files are built into the plan. The caller frees the choices, even on failure. */
bool choices_resolve(Plan *plan, const Block *block, bool sanitizes, Choices *choices);
void choices_free(Choices *choices);
