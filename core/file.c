#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "core/error.h"
#include "core/host.h"
#include "core/memory.h"
#include "core/usage.h"

const char standard_input[] = "standard input", standard_output[] = "standard output";

/* The descriptor that a path stands for, or -1. */
static int stream_of(const char *path) {
    return path == standard_input ? STDIN_FILENO : path == standard_output ? STDOUT_FILENO : -1;
}

static bool status_of(const char *path, struct stat *status) {
    return (stream_of(path) >= 0 ? fstat(stream_of(path), status) : stat(path, status)) == 0;
}

static bool read_all(gzFile file, size_t expected, Bytes *bytes) {
    size_t capacity = 0;
    for (int got = 1; got > 0; bytes->count += got > 0 ? got : 0) {
        if (bytes->count == capacity) {
            capacity = greater_of(2 * capacity, expected + 4096);
            if (!usage_require((double)capacity, "reading the file"))
                return false;
            bytes->at = memory_resize(bytes->at, capacity + 1, 1);
        }
        got = gzread(file, bytes->at + bytes->count, lesser_of(capacity - bytes->count, INT_MAX));
    }
    bytes->at[bytes->count] = '\0';
    int status;
    gzerror(file, &status);
    return status == Z_OK ||
           FAIL("%s",
                status == Z_ERRNO ? strerror(errno) : "the gzip data is damaged or cut short");
}

bool file_read(const char *path, Bytes *bytes) {
    *bytes = (Bytes){};
    struct stat status;
    gzFile file = !status_of(path, &status) ? nullptr
                  : path == standard_input  ? gzdopen(dup(STDIN_FILENO), "rb")
                                            : gzopen(path, "rbe");
    if (!file)
        return FAIL("%s: %s", path, strerror(errno));
    gzbuffer(file, 1 << 16);
    bool done = read_all(file, status.st_size, bytes);
    gzclose(file);
    if (done)
        return true;
    free(bytes->at);
    *bytes = (Bytes){};
    return FAIL_IN("%s", path);
}

bool file_read_start(const char *path, Bytes *bytes) {
    enum { ENOUGH = 1 << 16 };
    *bytes = (Bytes){ALLOCATE_ZEROED(char, ENOUGH + 1), 0};
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return FAIL("%s: %m", path);
    bytes->count = gzfread(bytes->at, 1, ENOUGH, file);
    gzclose(file);
    return true;
}

double read_figure(const char *folder, const char *name, const char *label) {
    char line[PATH_MAX + 64];
    snprintf(line, sizeof line, "%s/%s", folder, name);
    FILE *file = fopen(line, "re");
    if (!file)
        return NAN;
    double figure = NAN;
    while (isnan(figure) && fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) != 0)
            continue;
        char *end;
        double value = strtod(line + strlen(label), &end);
        if (end != line + strlen(label))
            figure = value;
    }
    fclose(file);
    return figure;
}

bool bytes_start_with(Bytes bytes, const char *prefix) {
    return bytes.count >= strlen(prefix) && memcmp(bytes.at, prefix, strlen(prefix)) == 0;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool files_are_same(const char *a, const char *b) {
    struct stat first, second;
    /* A terminal or a socket may well be both standard input and standard output. */
    const bool has_stream = stream_of(a) >= 0 || stream_of(b) >= 0;
    return status_of(a, &first) && status_of(b, &second) &&
           (!has_stream || S_ISREG(first.st_mode)) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool paths_are_same(const char *a, const char *b) {
    if (stream_of(a) >= 0 || stream_of(b) >= 0)
        return a == b || files_are_same(a, b);
    char *paths[2] = {path_past_links(a), path_past_links(b)};
    const bool share_name = strcmp(path_base_name(paths[0]), path_base_name(paths[1])) == 0;
    for (int i = 0; i < 2; i++) {
        paths[i][path_base_name(paths[i]) - paths[i]] = '\0';
        append_text(&paths[i], ".");
    }
    const bool share_folder = files_are_same(paths[0], paths[1]);
    free(paths[0]);
    free(paths[1]);
    return share_name && share_folder;
}

static size_t length_without_gz(const char *path) {
    size_t length = strlen(path);
    return length > 3 && strcasecmp(path + length - 3, ".gz") == 0 ? length - 3 : length;
}

bool path_is_gzip(const char *path) {
    return path[length_without_gz(path)] != '\0';
}

bool path_has_ending(const char *path, const char *ending) {
    size_t length = length_without_gz(path), wanted = strlen(ending);
    return length >= wanted && strncasecmp(path + length - wanted, ending, wanted) == 0;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_with_ending(const char *path, const char *ending) {
    const char *end = path + length_without_gz(path), *base = path_base_name(path);
    const char *dot = end > base ? memrchr(base, '.', end - base) : nullptr;
    return format_text("%.*s%s", (int)((dot ? dot : end) - path), path, ending);
}

char *path_past_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char *current = copy_text(path), target[PATH_MAX];
    for (ssize_t length, links = 0;
         links < MOST_LINKS && (length = readlink(current, target, sizeof target)) > 0; links++) {
        current[*target == '/' ? 0 : path_base_name(current) - current] = '\0';
        append_text(&current, "%.*s", (int)length, target);
    }
    return current;
}

bool folder_create(const char *path) {
    char *partial = format_text("%s/", path);
    bool made = true;
    for (char *slash = strchr(partial + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = mkdir(partial, 0777) == 0 || errno == EEXIST ||
               FAIL("cannot make the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    free(partial);
    return made;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

enum { BUFFER_BYTES = 1 << 17 };

static void tell_host(const Output *output, bool is_opening) {
    if (output->temporary && host_policy.on_output)
        host_policy.on_output(output->temporary, is_opening);
}

static bool release(Output *output, bool result) {
    tell_host(output, false);
    free(output->path);
    free(output->temporary);
    free(output->buffer);
    *output = (Output){};
    return result;
}

static bool cannot_write(const char *path) {
    return FAIL("cannot write %s: %s", path, strerror(errno));
}

bool output_open(Output *output, const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *output = (Output){.path = path_past_links(path)};
    if (path == standard_output) {
        output->stream = fdopen(dup(STDOUT_FILENO), "wb");
    } else if (exists && !S_ISREG(status.st_mode)) { /* a device or a pipe cannot be replaced */
        output->stream = fopen(path, "wbe");
    } else if (!exists || access(path, W_OK) == 0) {
        int folder_length = (int)(path_base_name(output->path) - output->path);
        output->temporary = format_text("%.*s.mazebench-%d-%.0f", folder_length, output->path,
                                        gettid(), 1e9 * seconds_now());
        tell_host(output, true);
        output->stream = fopen(output->temporary, "wbxe");
        if (output->stream && exists)
            fchmod(fileno(output->stream), status.st_mode);
    }
    if (output->stream)
        setvbuf(output->stream, output->buffer = ALLOCATE(char, BUFFER_BYTES), _IOFBF,
                BUFFER_BYTES);
    return output->stream || release(output, cannot_write(path));
}

bool output_close(Output *output, bool keep) {
    bool written = !ferror(output->stream);
    written &= fclose(output->stream) == 0;
    if (keep && (!written || (output->temporary && rename(output->temporary, output->path) != 0)))
        keep = cannot_write(output->path);
    if (!keep && output->temporary)
        unlink(output->temporary);
    return release(output, keep);
}

bool output_check(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return true; /* opening and closing a pipe would end it for its reader */
    Output output;
    if (!output_open(&output, path))
        return false;
    output_close(&output, false);
    return true;
}

bool file_copy(const char *from, const char *to) {
    Bytes bytes;
    Output output;
    const bool is_open = file_read(from, &bytes) && output_open(&output, to);
    if (is_open)
        fwrite(bytes.at, 1, bytes.count, output.stream);
    free(bytes.at);
    return is_open && output_close(&output, true);
}
