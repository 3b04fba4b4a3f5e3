/* What `edit` answers. A request holds a drawing and some names, and never a path or a flag. */
#pragma once

#include <jansson.h>

#include "bench/editor/http.h"
#include "bench/plugins/plugin.h"
#include "kernels/search/search.h"

typedef struct {
    json_t *data; /* that the page starts from */
    SearchOptions options;
    LIST(Plugin) plugins;
} Editor;

/* Adds what the page may choose among, users' files first. */
void editor_list_choices(Editor *editor);

/* An HttpHandler, whose context is the editor. */
HttpReply editor_answer(void *editor, const HttpRequest *request, FILE *stream);

/* Searches a drawing in a process of its own, which writes the recording. */
bool editor_search(const Editor *editor, json_t *request, FILE *stream);
