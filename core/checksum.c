#include "core/checksum.h"

#include <inttypes.h>
#include <isa-l/crc64.h>
#include <stdio.h>
#include <string.h>

uint64_t checksum_bytes(uint64_t sum, const void *bytes, size_t count) {
    return crc64_ecma_refl(sum, bytes, count);
}

uint64_t checksum_text(uint64_t sum, const char *text) {
    return checksum_bytes(sum, text, strlen(text) + 1);
}

uint64_t checksum_file(uint64_t sum, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return sum;
    char block[1 << 16];
    for (size_t count;
         !feof(file) && !ferror(file) && (count = fread(block, 1, sizeof block, file)) > 0;)
        sum = checksum_bytes(sum, block, count);
    fclose(file);
    return sum;
}

ChecksumText checksum_shown(uint64_t sum) {
    ChecksumText shown;
    snprintf(shown.text, sizeof shown.text, "%016" PRIx64, sum);
    return shown;
}
