/* A user's queue or search: one source file, compiled as a built-in one is, into a library that
 * only a worker loads. */
#pragma once

#include "kernels/search/foreign/foreign.h"

typedef enum { PLUGIN_QUEUE, PLUGIN_SEARCH } PluginKind;

/* What only a worker can find out about it. It holds no pointers. */
typedef struct {
    Account at_load; /* its static storage, and what it allocates before anything is created */
    bool pops_singly;
    QueueForm form;
    SearchTraits search;
    char own_name[64]; /* that a competition entry gives itself */
} PluginTraits;

typedef struct {
    PluginKind kind;
    char *value, *name, *library;
    char *folder;      /* in which it may write, until it is freed; or NULL */
    uint64_t checksum; /* of the user's part in it */
    char *fault;       /* what the sanitizers found in it, or NULL */
    PluginTraits traits;
    Kernel outline; /* of a search */
} Plugin;

/* Whether a value of --queue or --kernel names a source file. */
bool is_plugin(const char *value);

/* For "FILE[:name=NAME,FLAG,FILE,...]". Fails if it does not compile. Free it even then. */
bool plugin_build(Plugin *plugin, PluginKind kind, const char *value, bool sanitizes);
void plugin_free(Plugin *plugin);

/* The commit that is checked out where git tracks the file, with "-dirty" if anything tracked there
 * has changed since; or NULL. The caller frees it. */
char *plugin_commit(const Plugin *plugin);
