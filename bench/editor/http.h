/* A web server for one person: on loopback, and only for requests that have its token.
 *
 * It is a library of its own that `edit` loads, since libmicrohttpd brings in a dozen others, which
 * would slow the start of every command.
 */
#pragma once

#include <stdio.h>

enum { HTTP_MOST_BODY_BYTES = 1 << 20 };

typedef struct {
    const char *method, *path;
    const char *body;
    size_t body_bytes;
} HttpRequest;

typedef struct {
    unsigned status;
    const char *content_type;
} HttpReply;

/* Writes the reply's body to the stream. It is called on the serving thread, the only one. */
typedef HttpReply (*HttpHandler)(void *context, const HttpRequest *request, FILE *stream);

/* Prints its address on standard output, and serves until the process ends. Port 0 is any free one.
 * Returns, with errno set, only if it cannot listen. */
typedef void HttpServe(unsigned port, HttpHandler handle, void *context);
__attribute__((visibility("default"))) HttpServe http_serve;
