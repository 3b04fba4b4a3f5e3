#include "gen/generator.h"

#include <string.h>

extern const Generator backtracker_generator, kruskal_generator, wilson_generator, eller_generator;

const Generator *const generators[] = {
    &backtracker_generator, &kruskal_generator, &wilson_generator, &eller_generator, nullptr,
};

void passages_pack(uint64_t *bits, uint32_t count, const uint8_t *a, uint8_t a_value,
                   const uint8_t *b, uint8_t b_value) {
    for (size_t first = 0; first < count; first += 64) {
        uint8_t flags[64] = {};
        size_t here = lesser_of(64, count - first);
        for (size_t i = 0; i < here; i++)
            flags[i] = (a[first + i] == a_value) | (b[first + i] == b_value);
        bits[first / 64] = bitmap_word_of(flags);
    }
}
