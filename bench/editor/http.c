#include "http.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TOKEN_DIGITS = 32, IDLE_SECONDS = 60 };

typedef struct {
    HttpHandler handle;
    void *context;
    unsigned port;
    char token[TOKEN_DIGITS + 1];
} Server;

typedef struct {
    size_t count;
    char bytes[HTTP_MOST_BODY_BYTES];
} Body;

static enum MHD_Result send_reply(struct MHD_Connection *connection, HttpReply reply,
                                  struct MHD_Response *response) {
    const char *const headers[][2] = {{"Content-Type", reply.content_type},
                                      {"Cache-Control", "no-store"},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"Content-Security-Policy",
                                       "default-src 'none'; connect-src 'self'; img-src data:; "
                                       "script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
                                       "frame-ancestors 'none'"}};
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    const enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why) {
    return send_reply(
        connection, (HttpReply){status, "text/plain; charset=utf-8"},
        MHD_create_response_from_buffer(strlen(why), (void *)why, MHD_RESPMEM_PERSISTENT));
}

static bool is_our_address(const Server *server, const char *scheme, const char *text) {
    char by_number[32], by_name[32];
    snprintf(by_number, sizeof by_number, "%s127.0.0.1:%u", scheme, server->port);
    snprintf(by_name, sizeof by_name, "%slocalhost:%u", scheme, server->port);
    return text && (strcmp(text, by_number) == 0 || strcmp(text, by_name) == 0);
}

/* It takes the same time however many digits are right. */
static bool is_our_token(const Server *server, const char *text) {
    if (!text || strlen(text) != TOKEN_DIGITS)
        return false;
    int difference = 0;
    for (size_t i = 0; i < TOKEN_DIGITS; i++)
        difference |= text[i] ^ server->token[i];
    return difference == 0;
}

static const char *header_of(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result admit(const Server *server, struct MHD_Connection *connection, Body **body) {
    const char *origin = header_of(connection, "Origin"),
               *length = header_of(connection, "Content-Length");
    if (!is_our_address(server, "", header_of(connection, "Host")) ||
        (origin && !is_our_address(server, "http://", origin)))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "This request is from another site.\n");
    if (!is_our_token(server,
                      MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token")))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "Use the whole address that mazebench edit printed, with its token.\n");
    if (header_of(connection, "Transfer-Encoding"))
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED, "A request must give its length.\n");
    if (length && strtoull(length, nullptr, 10) > HTTP_MOST_BODY_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "A request may have 1 MiB.\n");
    if (!(*body = malloc(sizeof **body)))
        return MHD_NO;
    (*body)->count = 0;
    return MHD_YES;
}

/* The reply goes through a file, so that a child process can write it. */
static enum MHD_Result answer(const Server *server, struct MHD_Connection *connection,
                              const HttpRequest *request) {
    FILE *stream = fdopen(memfd_create("reply", MFD_CLOEXEC), "w");
    if (!stream)
        return MHD_NO;
    const HttpReply reply = server->handle(server->context, request, stream);
    const int file = dup(fileno(stream));
    struct stat status;
    if (fclose(stream) != 0 || file < 0 || fstat(file, &status) != 0) {
        if (file >= 0)
            close(file);
        return MHD_NO;
    }
    return send_reply(connection, reply, MHD_create_response_from_fd64(status.st_size, file));
}

/* Called once with the headers, then with each piece of the body, and then once more. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_bytes, void **kept) {
    (void)version;
    Body *body = *kept;
    if (!body)
        return admit(server, connection, (Body **)kept);
    if (*piece_bytes == 0)
        return answer(server, connection, &(HttpRequest){method, path, body->bytes, body->count});
    if (*piece_bytes > sizeof body->bytes - body->count)
        return MHD_NO;
    memcpy(body->bytes + body->count, piece, *piece_bytes);
    body->count += *piece_bytes;
    *piece_bytes = 0;
    return MHD_YES;
}

static void on_completion(void *server, struct MHD_Connection *connection, void **kept,
                          enum MHD_RequestTerminationCode why) {
    (void)server;
    (void)connection;
    (void)why;
    free(*kept);
    *kept = nullptr;
}

void http_serve(unsigned port, HttpHandler handle, void *context) {
    Server server = {.handle = handle, .context = context};
    uint8_t secret[TOKEN_DIGITS / 2];
    if (getentropy(secret, sizeof secret) != 0)
        return;
    for (size_t i = 0; i < sizeof secret; i++)
        snprintf(server.token + 2 * i, 3, "%02x", secret[i]);
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_AUTO, port, nullptr, nullptr, on_request, &server, MHD_OPTION_SOCK_ADDR, &loopback,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, nullptr, MHD_OPTION_CONNECTION_TIMEOUT,
        IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon)
        return;
    server.port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    printf("http://127.0.0.1:%u/?token=%s\n", server.port, server.token);
    fflush(stdout);
    while (MHD_run_wait(daemon, -1) == MHD_YES)
        continue;
    MHD_stop_daemon(daemon);
}
