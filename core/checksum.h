/* Checksums of content, by which inputs are known. Start from 0, which also stands for none. */
#pragma once

#include "core/base.h"

uint64_t checksum_bytes(uint64_t sum, const void *bytes, size_t count);
uint64_t checksum_text(uint64_t sum, const char *text);

/* A file that cannot be read adds nothing. */
uint64_t checksum_file(uint64_t sum, const char *path);

typedef struct {
    char text[17];
} ChecksumText;

/* Sixteen hexadecimal digits. */
ChecksumText checksum_shown(uint64_t sum);
