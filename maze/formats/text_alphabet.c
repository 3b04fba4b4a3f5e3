#include "maze/formats/text_alphabet.h"

#include "core/error.h"

/* A text has walls of one kind. Where several are tied, the first here is taken. */
typedef enum {
    KIND_NONE,
    KIND_HASH,
    KIND_BLOCK,
    KIND_LINE,
    KIND_PERCENT,
    KIND_STAR,
    KIND_CROSS,
    KIND_AT,
    KIND_ONE,
    KIND_COUNT
} WallKind;

static bool is_among(uint32_t character, const char *characters) {
    for (Span rest = span_of(characters); span_length(rest) > 0;)
        if (span_take_character(&rest) == character)
            return true;
    return false;
}

static WallKind kind_of(uint32_t character, const Census *census) {
    enum { FIRST_BOX_DRAWING = 0x2500, LAST_BOX_DRAWING = 0x257f, BLOCK_OF_DOS = 0xdb };
    const uint64_t *counts = census->counts;
    if (is_among(character, "█▓▒■⬛") || character == BLOCK_OF_DOS)
        return KIND_BLOCK;
    if (is_among(character, counts['+'] || counts['|'] ? "+-|" : "") ||
        (character >= FIRST_BOX_DRAWING && character <= LAST_BOX_DRAWING))
        return KIND_LINE;
    switch (character) {
    case '#':
        return KIND_HASH;
    case '%':
        return KIND_PERCENT;
    case '*':
        return KIND_STAR;
    case 'X':
    case 'x':
        return KIND_CROSS;
    case '@':
        return KIND_AT;
    default:
        return character == '1' && (counts['0'] || counts[' '] || counts['.']) ? KIND_ONE
                                                                               : KIND_NONE;
    }
}

typedef struct {
    const TextLayout *layout;
    const Census *census;
    Alphabet *alphabet;
    bool is_placed[256];
    bool dot_is_goal; /* as in Pac-Man, where it may be the only one */
} Sorting;

static uint32_t character_at(const Sorting *sorting, unsigned cell) {
    return sorting->census->counts[cell] ? layout_character(sorting->layout, cell) : 0;
}

static void place_walls(Sorting *sorting, const char *walls) {
    uint64_t counts[KIND_COUNT] = {};
    for (unsigned cell = 0; cell < 256; cell++)
        counts[kind_of(character_at(sorting, cell), sorting->census)] +=
            sorting->census->counts[cell];
    WallKind commonest = KIND_HASH;
    for (WallKind kind = KIND_HASH; kind < KIND_COUNT; kind++)
        commonest = counts[kind] > counts[commonest] ? kind : commonest;
    for (unsigned cell = 0; cell < 256; cell++) {
        const uint32_t character = character_at(sorting, cell);
        sorting->is_placed[cell] = sorting->alphabet->is_wall[cell] =
            character && (*walls ? is_among(character, walls)
                                 : kind_of(character, sorting->census) == commonest);
    }
    sorting->alphabet->is_binary = !*walls && commonest == KIND_ONE && sorting->census->counts['0'];
}

/* Blanks and dots are floor, but not among 0 and 1. Where there are none, the commonest of a few
 * others is. */
static void place_floor(Sorting *sorting) {
    const uint64_t *counts = sorting->census->counts;
    unsigned other = 0;
    for (unsigned cell = 1; cell < 256; cell++) {
        const uint32_t character = character_at(sorting, cell);
        if (is_among(character, " .·"))
            sorting->is_placed[cell] |= !sorting->alphabet->is_binary;
        else if (!sorting->is_placed[cell] && is_among(character, "0Oo-_░□⬜") &&
                 counts[cell] > counts[other])
            other = cell;
    }
    const bool has_other =
        other && (counts[' '] + counts['.'] <= 2 || character_at(sorting, other) > 127);
    sorting->is_placed[other] |= has_other;
    sorting->dot_is_goal = counts['.'] == 1 && counts[' '] > 1 && !sorting->alphabet->is_wall['.'];
    sorting->alphabet->has_blank_floor = !has_other && counts['.'] <= sorting->dot_is_goal;
}

/* Below 0 for a start, and above for a goal. */
static int leaning(uint32_t character) {
    return is_among(character, "Ss")            ? -2
           : is_among(character, "Gg")          ? 3
           : is_among(character, "AaPp@2")      ? -1
           : is_among(character, "EeFfBbTt3.$") ? 2
                                                : 0;
}

static void place_marks(Sorting *sorting, unsigned first, unsigned second) {
    const Census *census = sorting->census;
    Alphabet *alphabet = sorting->alphabet;
    const int lean = leaning(character_at(sorting, first)),
              other_lean = leaning(character_at(sorting, second));
    const bool is_goal = second ? lean > other_lean : lean > 0;
    sorting->is_placed[first] = sorting->is_placed[second] = true;
    alphabet->has_mark[is_goal] = true;
    alphabet->marks[is_goal] = census->first[first];
    alphabet->has_mark[!is_goal] = second != 0;
    alphabet->marks[!is_goal] = census->last[second];
}

/* A mark appears once. Of more than two such, only the usual letters can be told for marks. */
static void find_marks(Sorting *sorting) {
    const uint64_t *counts = sorting->census->counts;
    unsigned singles[256], count = 0, usual[256], usual_count = 0, others = 0, twin = 0;
    for (unsigned cell = ' ' + 1; cell < 256; cell++) {
        if (sorting->is_placed[cell] || !counts[cell])
            continue;
        others++;
        twin = counts[cell] == 2 && is_among(cell, "OoAPE") ? cell : twin;
        if (counts[cell] == 1)
            singles[count++] = cell;
        if (counts[cell] == 1 && is_among(cell, "SsGgEe"))
            usual[usual_count++] = cell;
    }
    if (count == 2)
        place_marks(sorting, singles[0], singles[1]);
    else if (usual_count == 2)
        place_marks(sorting, usual[0], usual[1]);
    else if (count == 1 && (usual_count == 1 || sorting->dot_is_goal || leaning(singles[0]) != 0))
        place_marks(sorting, singles[0], sorting->dot_is_goal ? '.' : 0);
    else if (others == 1 && twin)
        place_marks(sorting, twin, twin);
}

bool alphabet_choose(const TextLayout *layout, const Census *census, const char *walls,
                     Alphabet *alphabet) {
    *alphabet = (Alphabet){};
    Sorting sorting = {layout, census, .alphabet = alphabet};
    place_walls(&sorting, walls);
    place_floor(&sorting);
    find_marks(&sorting);
    for (unsigned cell = 0; cell < 256; cell++) {
        const Point at = census->first[cell];
        const size_t line = at.y + 1, column = at.x + 1;
        if (!census->counts[cell] || sorting.is_placed[cell] || (*walls && cell != '\t'))
            continue;
        if (cell == '\t')
            return FAIL("line %zu: column %zu is a tab, whose width is unknown; use spaces", line,
                        column);
        return FAIL(
            "line %zu: %s %zu is %s, which is not its wall, its floor, or one of a pair of marks",
            line, layout->split ? "cell" : "column", column,
            character_shown(layout_character(layout, cell)).text);
    }
    return true;
}
