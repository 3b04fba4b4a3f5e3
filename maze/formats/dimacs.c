#include "maze/formats/dimacs.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "core/numbers.h"
#include "core/usage.h"
#include "maze/formats/formats.h"

enum { SHORTEST_LINE = sizeof "a 1 1 0" - 1 };

bool dimacs_next(Lines *lines, Span *line) {
    while (lines_next_filled(lines, line))
        if ((*line->at | 32) != 'c')
            return true;
    return false;
}

bool dimacs_expect(Span *line, const char *words) {
    const Span whole = *line;
    for (Span rest = span_of(words); rest.at < rest.end;) {
        Span wanted = span_take_word(&rest), word = span_take_word(line);
        if (span_length(word) != span_length(wanted) ||
            strncasecmp(word.at, wanted.at, span_length(word)) != 0)
            return FAIL("expected a line that starts '%s', not '%.*s'", words, SPAN_SHOWN(whole));
    }
    return true;
}

bool dimacs_take(Span *line, const char *what, uint64_t least, uint64_t most, uint64_t *value) {
    return parse_whole(span_take_word(line), what, least, most, value);
}

/* A line of a graph or of its coordinates is a letter and three numbers. */
typedef struct {
    const char *letter;
    struct {
        const char *what;
        uint64_t least, most; /* of its size */
        bool is_signed;
    } fields[3];
} LineForm;

/* Takes a line of exactly the form "a 1 2 3\n", as nearly all are, without looking at it twice.
 * Anything else is left for the careful reader. The NUL after the text ends every loop. */
ALWAYS_INLINE bool take_plain_line(Lines *lines, const LineForm *form, int64_t numbers[3]) {
    const char *at = lines->rest.at;
    if (*at++ != *form->letter)
        return false;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        if (*at++ != ' ')
            return false;
        const bool is_negative = form->fields[i].is_signed && *at == '-';
        const char *first = at += is_negative;
        uint64_t size = 0;
        for (; (unsigned)(*at - '0') < 10; at++)
            size = 10 * size + (*at - '0');
        if (at == first || at - first > 10 || size < form->fields[i].least ||
            size > form->fields[i].most)
            return false;
        numbers[i] = is_negative ? -(int64_t)size : (int64_t)size;
    }
    at += *at == '\r';
    if (*at != '\n')
        return false;
    lines->rest.at = at + 1;
    lines->number++;
    return true;
}

static bool read_carefully(Span line, const LineForm *form, int64_t numbers[3]) {
    if (!dimacs_expect(&line, form->letter))
        return false;
    for (int i = 0; i < 3; i++) {
        Span word = span_take_word(&line);
        const bool is_negative = form->fields[i].is_signed && word.at < word.end && *word.at == '-';
        word.at += is_negative;
        uint64_t size;
        if (!parse_whole(word, form->fields[i].what, form->fields[i].least, form->fields[i].most,
                         &size))
            return false;
        numbers[i] = is_negative ? -(int64_t)size : (int64_t)size;
    }
    return span_expect_end(line);
}

static bool read_arcs(Lines *lines, const Network *network, uint32_t *tails, NetworkArc *arcs) {
    const LineForm form = {"a",
                           {{"the arc's tail", 1, network->node_count, false},
                            {"the arc's head", 1, network->node_count, false},
                            {"the weight", 0, UINT32_MAX, false}}};
    Span line;
    for (uint32_t i = 0; i < network->arc_count; i++) {
        int64_t numbers[3];
        if (!take_plain_line(lines, &form, numbers)) {
            if (!dimacs_next(lines, &line))
                return FAIL(
                    "the file is cut short: it has %u of the %u arcs that its header promises", i,
                    network->arc_count);
            if (!read_carefully(line, &form, numbers))
                return false;
        }
        tails[i] = numbers[0] - 1;
        arcs[i] = (NetworkArc){numbers[1] - 1, numbers[2]};
    }
    return !dimacs_next(lines, &line) ||
           FAIL("there is more here than the %u arcs that the header promises", network->arc_count);
}

static bool read_graph(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    (void)options;
    Maze *maze = &drawing->maze;
    Lines lines = lines_of(bytes);
    Span line;
    uint64_t nodes, arc_count;
    if (!dimacs_next(&lines, &line))
        return FAIL("there is no 'p sp NODES ARCS' line");
    if (!dimacs_expect(&line, "p sp") ||
        !dimacs_take(&line, "the number of nodes", 1, NETWORK_MOST_NODES, &nodes) ||
        !dimacs_take(&line, "the number of arcs", 0, INT32_MAX, &arc_count) ||
        !span_expect_end(line))
        return lines_fail(&lines);
    if (arc_count * SHORTEST_LINE > span_length(lines.rest))
        return FAIL("the file is cut short: its header promises %" PRIu64
                    " arcs, more than it holds",
                    arc_count);
    if (!usage_require(4.0 * (double)nodes + 20.0 * (double)arc_count, "the graph"))
        return false;
    Network network = {.node_count = nodes, .arc_count = arc_count, .first_id = 1};
    uint32_t *tails = ALLOCATE(uint32_t, arc_count);
    NetworkArc *arcs = ALLOCATE(NetworkArc, arc_count);
    bool done = read_arcs(&lines, &network, tails, arcs) || lines_fail(&lines);
    if (done) {
        network.forward = adjacency_from_arcs(nodes, arc_count, tails, arcs);
        maze->network = network;
        drawing_describe_walls(drawing, "a DIMACS graph, with one-way arcs");
    }
    free(tails);
    free(arcs);
    return done;
}

static bool read_places(Lines *lines, Network *network, uint64_t *placed) {
    const LineForm form = {"v",
                           {{"the node", 1, network->node_count, false},
                            {"a coordinate's size", 0, INT32_MAX, true},
                            {"a coordinate's size", 0, INT32_MAX, true}}};
    Span line;
    for (uint32_t count = 0; count < network->node_count; count++) {
        int64_t numbers[3];
        if (!take_plain_line(lines, &form, numbers)) {
            if (!dimacs_next(lines, &line))
                return FAIL("the file is cut short: it places %u of %u nodes", count,
                            network->node_count);
            if (!read_carefully(line, &form, numbers))
                return false;
        }
        const uint64_t id = numbers[0];
        network->coordinates[id - 1] = (Coordinate){(int32_t)numbers[1], (int32_t)numbers[2]};
        if (bitmap_test(placed, id))
            return FAIL("node %" PRIu64 " is placed twice", id);
        bitmap_set(placed, id);
    }
    return !dimacs_next(lines, &line) || FAIL("there are more lines than nodes");
}

bool dimacs_read_coordinates(Bytes bytes, Network *network) {
    Lines lines = lines_of(bytes);
    Span line = span_of("");
    uint64_t nodes;
    if (!text_check(bytes))
        return false;
    dimacs_next(&lines, &line);
    if (!dimacs_expect(&line, "p aux sp co") ||
        !dimacs_take(&line, "the number of nodes", 1, NETWORK_MOST_NODES, &nodes))
        return lines_fail(&lines);
    if (nodes != network->node_count)
        return FAIL("it places %" PRIu64 " nodes, but the graph has %u", nodes,
                    network->node_count);
    if (nodes * SHORTEST_LINE > span_length(lines.rest))
        return FAIL("the file is cut short: its header promises more nodes than it holds");
    network->coordinates = ALLOCATE(Coordinate, nodes);
    uint64_t *placed = ALLOCATE_ZEROED(uint64_t, nodes / 64 + 1);
    bool done = read_places(&lines, network, placed) || lines_fail(&lines);
    free(placed);
    return done;
}

static void format_arcs(void *network, uint64_t first, uint64_t end, TextBlock *text) {
    const Adjacency forward = ((const Network *)network)->forward;
    for (uint32_t node = first; node < end; node++)
        for (uint32_t i = forward.first_out[node]; i < forward.first_out[node + 1]; i++)
            APPEND_NUMBERS(text, "a", node + 1, forward.arcs[i].head + 1, forward.arcs[i].cost);
}

void dimacs_write_graph(FILE *stream, const Network *network, const char *comment, int threads) {
    fprintf(stream, "c %s\np sp %u %u\n", comment, network->node_count, network->arc_count);
    write_blocks(stream, threads, network->node_count, format_arcs, (void *)network);
}

static void format_places(void *network, uint64_t first, uint64_t end, TextBlock *text) {
    const Coordinate *places = ((const Network *)network)->coordinates;
    for (uint32_t node = first; node < end; node++)
        APPEND_NUMBERS(text, "v", node + 1, places[node].x, places[node].y);
}

#define OUR_COORDINATES "c written by mazebench\np aux sp co "

bool dimacs_coordinates_are_ours(const char *path) {
    char start[sizeof OUR_COORDINATES] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    const bool is_long_enough = fread(start, sizeof start - 1, 1, file) == 1;
    fclose(file);
    return is_long_enough && strcmp(start, OUR_COORDINATES) == 0;
}

void dimacs_write_coordinates(FILE *stream, const Network *network, int threads) {
    fprintf(stream, OUR_COORDINATES "%u\n", network->node_count);
    write_blocks(stream, threads, network->node_count, format_places, (void *)network);
}

static bool recognises(Bytes bytes, const char *path) {
    (void)path;
    Lines lines = lines_of(bytes);
    Span line;
    if (!dimacs_next(&lines, &line))
        return false;
    Span word = span_take_word(&line);
    const Span next = span_take_word(&line);
    /* A row of a maze may start with such a mark, and go on with single characters. */
    return span_is(word, "p")
               ? span_length(next) > 1 && isalpha((uint8_t)*next.at) && next.at[0] != next.at[1]
               : *word.at == 'a' && span_length(word) == 1 && isdigit((uint8_t)*next.at) &&
                     *next.at != '0';
}

const MazeFormat dimacs_format = {.page = PAGE_EXACT, .recognises = recognises, .read = read_graph};
