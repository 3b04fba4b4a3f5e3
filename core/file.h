/* Whole files in, and files out that appear complete or not at all. */
#pragma once

#include <stdio.h>

#include "core/base.h"

typedef struct {
    char *at; /* owned; a NUL follows the last byte */
    size_t count;
} Bytes;

/* These stand for the streams where a path is taken. They are known by their addresses, so no file
 * is mistaken for one, and their texts serve in messages. */
extern const char standard_input[], standard_output[];

/* Reads a file or a pipe, unpacking it if it is gzipped. */
bool file_read(const char *path, Bytes *bytes);

/* Only as much as tells its format. */
bool file_read_start(const char *path, Bytes *bytes);

/* From one of the kernel's small files: the number after `label` on the first line that starts with
 * it, or NAN. */
double read_figure(const char *folder, const char *name, const char *label);

bool bytes_start_with(Bytes bytes, const char *prefix);
bool file_exists(const char *path);
bool is_regular_file(const char *path);
bool files_are_same(const char *a, const char *b);

/* Whether writing to both would write one file, which need not exist yet. */
bool paths_are_same(const char *a, const char *b);

bool path_is_gzip(const char *path);

/* Ignores case and a final ".gz". */
bool path_has_ending(const char *path, const char *ending);

/* The path with `ending` in place of its own and any ".gz". The caller frees it. */
char *path_with_ending(const char *path, const char *ending);
const char *path_base_name(const char *path);

/* Where a chain of symbolic links leads, even if nothing is there yet. The caller frees it. */
char *path_past_links(const char *path);

/* Makes the folder and any missing parents. */
bool folder_create(const char *path);

/* Removes a folder and all that is in it, without following links. */
void folder_remove(const char *path);

/* Writes go to a hidden file beside the target, which takes its place on success. A link is written
 * through, not over. The host is told of each hidden file, so that it can remove them if it is
 * killed. */
typedef struct {
    FILE *stream;
    char *path, *temporary, *buffer;
} Output;

bool output_open(Output *output, const char *path);

/* Commits the file if `keep` is set and every write succeeded. Returns whether it did. */
bool output_close(Output *output, bool keep);

bool file_copy(const char *from, const char *to);

/* Fails as output_open() would, so that long work can be refused before it starts. */
bool output_check(const char *path);
