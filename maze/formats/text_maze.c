/* A maze drawn in text. text_layout.c finds its cells, and text_alphabet.c what each stands for.
 *
 * A short line is open to its right, as editors strip trailing blanks. A cell's place counts the
 * margin, so that it is the line and the column that an editor shows, from 0.
 */
#include "core/error.h"
#include "maze/formats/characters.h"
#include "maze/formats/formats.h"
#include "maze/formats/text_alphabet.h"
#include "maze/reading/rim.h"

enum { PLENTY = 1000, AT_ONCE = 4 }; /* match_characters() takes four */

typedef struct {
    TextLayout layout;
    Census census;
    Alphabet alphabet;
    Box bounds;
    WordList bits; /* for one row */
} Text;

/* A row that has only characters of which there are plenty is not counted one by one. */
static void count_row(Text *text, Span cells, uint32_t y, char plenty[AT_ONCE],
                      size_t *plenty_count) {
    Census *census = &text->census;
    LIST_RESERVE(text->bits, span_length(cells) / 64 + 2);
    if (*plenty_count > 0 && match_characters(cells, plenty, text->bits.at) == span_length(cells))
        return;
    for (size_t x = 0; x < span_length(cells); x++) {
        const uint8_t cell = cells.at[x];
        census->last[cell] = (Point){text->bounds.left + x, y};
        if (census->counts[cell]++ == 0)
            census->first[cell] = census->last[cell];
        if (census->counts[cell] == PLENTY && *plenty_count < AT_ONCE) {
            memset(plenty + *plenty_count, cell, AT_ONCE - *plenty_count);
            ++*plenty_count;
        }
    }
}

static bool take_census(Text *text, size_t file_bytes) {
    TextLayout *layout = &text->layout;
    const uint64_t left = layout->split ? 0 : layout->indent, top = layout->first_line - 1,
                   bottom = top + layout->rows.count;
    char plenty[AT_ONCE];
    size_t plenty_count = 0, width = 0, shortest = SIZE_MAX;
    text->bounds.left = left;
    for (size_t row = 0; row < layout->rows.count; row++) {
        Span cells;
        if (!layout_cells(layout, row, &cells))
            return FAIL_IN("line %zu", row + layout->first_line);
        count_row(text, cells, top + row, plenty, &plenty_count);
        width = greater_of(width, span_length(cells));
        shortest = lesser_of(shortest, span_length(cells));
    }
    if (width == 0 || (double)(left + width) * (double)bottom > 1e6 + 1e3 * (double)file_bytes ||
        greater_of(left + width, bottom) > GRID_LONGEST_SIDE)
        return FAIL("the lines are too long, or too uneven in length, to be a maze");
    if (shortest < width && text->census.counts['0'] && text->census.counts['1'])
        return FAIL("its rows of digits have from %zu to %zu cells, and must all have as many",
                    shortest, width);
    text->bounds = (Box){left, top, left + width, bottom};
    return true;
}

static void fill_walls(Text *text, Grid *grid) {
    char walls[256 + AT_ONCE];
    size_t count = 0;
    for (unsigned cell = 0; cell < 256; cell++)
        if (text->alphabet.is_wall[cell])
            memset(walls + count++, (int)cell, AT_ONCE);
    memset(grid->words, 0, grid_index_count(grid) / 8);
    const size_t first_word = text->bounds.left / 64, shift = text->bounds.left % 64;
    for (size_t row = 0; row < text->layout.rows.count; row++) {
        Span cells;
        layout_cells(&text->layout, row, &cells);
        uint64_t *words = grid_row(grid, (int64_t)(text->bounds.top + row)) + first_word;
        for (size_t done = 0; done < count; done += AT_ONCE) {
            match_characters(cells, walls + done, text->bits.at);
            for (size_t i = 0; i < divide_up(span_length(cells), 64); i++) {
                words[i] |= text->bits.at[i] << shift;
                words[i + 1] |= text->bits.at[i] >> 1 >> (63 - shift);
            }
        }
    }
    grid_invert(grid);
}

static bool is_walled_round(const Grid *grid, Box bounds) {
    bool is_walled;
    Openings rim = rim_read(grid, bounds, &is_walled);
    is_walled &= rim.middles.count <= 4;
    openings_free(&rim);
    return is_walled;
}

static bool is_given_on_wall(const Grid *grid, Place place) {
    return place.is_given && place.has_y && place.x < grid->width && place.y < grid->height &&
           !grid_is_open(grid, (Point){place.x, place.y});
}

static void swap_digits(Text *text, Grid *grid) {
    text->alphabet.is_wall['0'] ^= true;
    text->alphabet.is_wall['1'] ^= true;
    fill_walls(text, grid);
}

/* 1 is the wall, unless the ends were given on it, or 0 makes a maze of thin walls with an outer
 * one. */
static void choose_digit(Text *text, const ReadOptions *options, Drawing *drawing) {
    Grid *grid = &drawing->maze.grid;
    if (is_walled_round(grid, text->bounds))
        return;
    const bool are_ends_on_ones =
        is_given_on_wall(grid, options->start) && is_given_on_wall(grid, options->goal);
    swap_digits(text, grid);
    bool is_maze_of_zeros = is_walled_round(grid, text->bounds) &&
                            !is_given_on_wall(grid, options->start) &&
                            lesser_of(box_width(text->bounds), box_height(text->bounds)) >= 7;
    grid_invert(grid);
    is_maze_of_zeros &= !grid_has_open_square(grid);
    grid_invert(grid);
    if (are_ends_on_ones || is_maze_of_zeros)
        return;
    swap_digits(text, grid);
    drawing->may_be_inverted = true;
}

static void describe(const Text *text, bool is_inverted, Drawing *drawing) {
    char *walls = copy_text(is_inverted ? "all but" : "");
    for (unsigned cell = 0, count = 0; cell < 256; cell++)
        if (text->alphabet.is_wall[cell] && count++ < 4)
            append_text(&walls, "%s%s", *walls ? " " : "",
                        count < 4 || cell < 128
                            ? character_shown(layout_character(&text->layout, cell)).text
                            : "...");
    drawing_describe_walls(drawing, "%s%s", *walls ? walls : "none",
                           text->layout.split ? ", in split cells" : "");
    free(walls);
}

static bool read_text(Text *text, Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    if (!text_check(bytes) || !layout_find(bytes, options->walls, &text->layout) ||
        !take_census(text, bytes.count))
        return false;
    if (!alphabet_choose(&text->layout, &text->census, options->walls, &text->alphabet)) {
        drawing->remedy = text->census.counts['\t'] ? REMEDY_NONE : REMEDY_WALLS;
        return false;
    }
    if (!grid_create(&drawing->maze.grid, text->bounds.right, text->bounds.bottom))
        return false;
    fill_walls(text, &drawing->maze.grid);
    if (text->alphabet.is_binary && !options->invert)
        choose_digit(text, options, drawing);
    describe(text, options->invert, drawing);
    memcpy(drawing->has_mark, text->alphabet.has_mark, sizeof drawing->has_mark);
    memcpy(drawing->marks, text->alphabet.marks, sizeof drawing->marks);
    drawing->bounds = text->bounds;
    drawing->has_blank_floor = text->alphabet.has_blank_floor && !options->invert;
    return true;
}

static bool read_text_maze(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    Text *text = ALLOCATE_ZEROED(Text, 1);
    const bool done = read_text(text, bytes, options, drawing);
    layout_free(&text->layout);
    free(text->bits.at);
    free(text);
    return done;
}

static void write_with_blanks(FILE *stream, const GridRows *rows, const Grid *water) {
    (void)water;
    write_character_rows(stream, rows, '#', ' ', nullptr);
}

static void write_with_dots(FILE *stream, const GridRows *rows, const Grid *water) {
    (void)water;
    write_character_rows(stream, rows, '#', '.', nullptr);
}

const MazeFormat text_maze_format = {.ending = ".txt",
                                     .page = PAGE_TEXT,
                                     .read = read_text_maze,
                                     .write = write_with_blanks},
                 dotted_text_format = {.page = PAGE_TEXT, .write = write_with_dots};
