/* A block's lists of names, resolved to the things that they name. */
#pragma once

#include "bench/plan/plan.h"

typedef struct {
    const char *name;      /* NULL for each kernel's default */
    const char *identity;  /* what a worker is told: the name, or a library's path */
    const QueueType *type; /* NULL for a user's, which only a worker may load */
    QueueTraits traits;
    uint64_t checksum; /* of a user's files */
    const char *fault; /* what the sanitizers found in it, or NULL */
} QueueChoice;

QueueChoice built_in_queue(const QueueType *type);

typedef struct {
    LIST(const Kernel *) kernels;
    LIST(QueueChoice) queues;
    LIST(int) levels;
    LIST(int) threads;
    unsigned stages; /* a bit for each Stage */
} Choices;

/* The caller frees the choices, even on failure. */
bool choices_resolve(const Settings *block, Choices *choices);
void choices_free(Choices *choices);
