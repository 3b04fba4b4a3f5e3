/* Graphs as lines of FROM TO [WEIGHT]: SNAP's and GAP's edge lists, and Matrix Market. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "core/usage.h"
#include "maze/formats/formats.h"

typedef struct {
    Lines lines;
    size_t columns;
    uint64_t first_id, last_id; /* that are allowed */
    bool is_two_way;

    uint32_t *tails;
    NetworkArc *arcs;
    uint64_t edge_count, arc_count, largest_id;
} EdgeList;

static bool is_comment(Span line) {
    return *line.at == '#' || *line.at == '%';
}

static bool is_separator(char c) {
    return is_blank(c) || c == ',' || c == ';';
}

static Span take_field(Span *line) {
    while (line->at < line->end && is_separator(*line->at))
        line->at++;
    Span field = {line->at, line->at};
    while (field.end < line->end && !is_separator(*field.end))
        field.end++;
    line->at = field.end;
    return field;
}

static size_t count_fields(Span line) {
    size_t count = 0;
    while (span_length(take_field(&line)) > 0)
        count++;
    return count;
}

static bool span_has(Span text, const char *word) {
    for (; span_length(text) >= strlen(word); text.at++)
        if (strncasecmp(text.at, word, strlen(word)) == 0)
            return true;
    return false;
}

/* Takes a line of small whole numbers, as nearly all are, without looking at it twice. Anything
 * else is left for the careful reader. The NUL after the text ends every loop. */
static bool take_plain_edge(EdgeList *list, uint64_t numbers[3]) {
    const char *at = list->lines.rest.at;
    for (size_t i = 0; i < list->columns; i++) {
        if (i > 0 && !is_separator(*at++))
            return false;
        const char *first = at;
        uint64_t number = 0;
        for (; (unsigned)(*at - '0') < 10; at++)
            number = 10 * number + (*at - '0');
        if (at == first || at - first > 9 ||
            (i < 2 && (number < list->first_id || number > list->last_id)))
            return false;
        numbers[i] = number;
    }
    at += *at == '\r';
    if (*at != '\n')
        return false;
    list->lines.rest.at = at + 1;
    list->lines.number++;
    return true;
}

static bool read_edge(const EdgeList *list, Span line, uint64_t numbers[3]) {
    if (count_fields(line) != list->columns)
        return FAIL("expected %zu numbers, as on the first edge's line, not '%.*s'", list->columns,
                    SPAN_SHOWN(line));
    double weight = 1;
    if (!parse_whole(take_field(&line), "a node's id", list->first_id, list->last_id,
                     &numbers[0]) ||
        !parse_whole(take_field(&line), "a node's id", list->first_id, list->last_id,
                     &numbers[1]) ||
        (list->columns > 2 &&
         !parse_real(take_field(&line), "the weight", -INFINITY, INFINITY, &weight)))
        return false;
    if (weight < 0 || weight > UINT32_MAX || weight != floor(weight))
        return FAIL("the weight %g is %s; weights are whole numbers from 0 to %u", weight,
                    weight < 0            ? "negative"
                    : weight > UINT32_MAX ? "too large"
                                          : "not whole",
                    UINT32_MAX);
    numbers[2] = (uint64_t)weight;
    return true;
}

static void add_arc(EdgeList *list, uint64_t tail, uint64_t head, uint64_t cost) {
    list->tails[list->arc_count] = tail - list->first_id;
    list->arcs[list->arc_count++] = (NetworkArc){head - list->first_id, cost};
}

static bool read_edges(EdgeList *list) {
    for (uint64_t numbers[3] = {0, 0, 1};; list->edge_count++) {
        if (!take_plain_edge(list, numbers)) {
            Span line;
            do
                if (!lines_next_filled(&list->lines, &line))
                    return true;
            while (is_comment(line));
            if (!read_edge(list, line, numbers))
                return lines_fail(&list->lines);
        }
        add_arc(list, numbers[0], numbers[1], numbers[2]);
        if (list->is_two_way && numbers[0] != numbers[1])
            add_arc(list, numbers[1], numbers[0], numbers[2]);
        list->largest_id = greater_of(list->largest_id, greater_of(numbers[0], numbers[1]));
    }
}

/* In blocks whose count fits a byte, so that a vector holds many. */
static uint64_t most_lines(Span text) {
    enum { BLOCK = 192 };
    uint64_t lines = 1;
    for (; span_length(text) > BLOCK; text.at += BLOCK) {
        uint8_t endings = 0;
        for (size_t i = 0; i < BLOCK; i++)
            endings += (text.at[i] == '\n') | ((text.at[i] == '\r') & (text.at[i + 1] != '\n'));
        lines += endings;
    }
    return lines + span_length(text);
}

/* `least_nodes` is what a header promises. */
static bool read_list(EdgeList *list, uint64_t least_nodes, const char *name, Drawing *drawing) {
    const uint64_t most_arcs = most_lines(list->lines.rest) * (1 + list->is_two_way);
    if (most_arcs > INT32_MAX)
        return FAIL("a graph may have %d arcs", INT32_MAX);
    if (!usage_require(20.0 * (double)most_arcs, "the graph"))
        return false;
    list->tails = ALLOCATE(uint32_t, most_arcs);
    list->arcs = ALLOCATE(NetworkArc, most_arcs);
    bool done = read_edges(list);
    const uint64_t nodes =
        greater_of(least_nodes, greater_of(list->largest_id, list->first_id) + 1 - list->first_id);
    done = done && usage_require(4.0 * (double)nodes + 8.0 * (double)list->arc_count, "the graph");
    if (done)
        drawing->maze.network =
            (Network){nodes, list->arc_count,
                      adjacency_from_arcs(nodes, list->arc_count, list->tails, list->arcs),
                      .first_id = list->first_id};
    drawing_describe_walls(drawing, "%s, with %s %s", name,
                           list->is_two_way ? "two-way edges" : "one-way arcs",
                           list->columns > 2 ? "and their weights" : "of cost 1");
    free(list->tails);
    free(list->arcs);
    return done;
}

typedef struct {
    Lines edges;
    Span first_edge;
    bool names_a_graph, is_two_way;
    uint64_t nodes;
} Preamble;

/* Comments, and a line that names the columns. */
static Preamble read_preamble(Bytes bytes) {
    Preamble preamble = {lines_of(bytes), .first_edge = span_of("")};
    Span line;
    for (Lines lines = preamble.edges; lines_next_filled(&lines, &line); preamble.edges = lines) {
        const bool names_columns =
            isalpha((uint8_t)*line.at) && count_fields(line) <= 3 &&
            (span_has(line, "from") || span_has(line, "source") || span_has(line, "src"));
        if (!is_comment(line) && !names_columns) {
            preamble.first_edge = line;
            break;
        }
        preamble.is_two_way |= span_has(line, "undirected") || span_has(line, " sym");
        preamble.names_a_graph |=
            names_columns || span_has(line, "directed") || span_has(line, "node");
        for (Span word; span_length(word = span_take_word(&line)) > 0;)
            if (span_is(word, "Nodes:"))
                preamble.nodes = lesser_of(strtoull(line.at, nullptr, 10), NETWORK_MOST_NODES);
    }
    return preamble;
}

/* Numbers of one digit could be a narrow grid too, and then the header or the ending decides. */
static bool is_edge_list(Bytes bytes, const char *path) {
    static const char *const endings[] = {".el", ".wel", ".edges", ".edgelist", ".snap"};
    enum { LINES_SAMPLED = 1000 };
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (path_has_ending(path, endings[i]))
            return true;
    Lines lines = lines_of(bytes);
    Span line;
    /* The rows of a maze are comments too, so do not wade through a large one. */
    if (!lines_next_filled(&lines, &line) || span_length(line) > LINES_SAMPLED)
        return false;
    Preamble preamble = read_preamble(bytes);
    const size_t columns = count_fields(preamble.first_edge);
    bool has_large_number = false;
    size_t count = 0;
    for (; count < LINES_SAMPLED && lines_next_filled(&preamble.edges, &line); count++) {
        if (!preamble.names_a_graph &&
            (count_fields(line) != columns || !isdigit((uint8_t)*line.at)))
            return false;
        for (int i = 0; i < 2; i++) {
            const Span id = take_field(&line);
            has_large_number |= count > 0 && span_length(id) > 1 && isdigit((uint8_t)id.at[1]);
        }
    }
    return columns >= 2 && (preamble.names_a_graph || (columns <= 3 && has_large_number));
}

static bool read_edge_list(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    (void)options;
    if (!text_check(bytes))
        return false;
    const Preamble preamble = read_preamble(bytes);
    EdgeList list = {preamble.edges, count_fields(preamble.first_edge),
                     .last_id = NETWORK_MOST_NODES - 1, .is_two_way = preamble.is_two_way};
    if (list.columns < 2 || list.columns > 3)
        return FAIL("line %" PRIu64 ": an edge is FROM TO, or FROM TO WEIGHT, not '%.*s'",
                    list.lines.number + 1, SPAN_SHOWN(preamble.first_edge));
    return read_list(&list, preamble.nodes, "an edge list", drawing);
}

const MazeFormat edge_list_format = {
    .page = PAGE_EXACT, .recognises = is_edge_list, .read = read_edge_list};

static bool is_matrix_market(Bytes bytes, const char *path) {
    (void)path;
    return span_is(first_word_of(bytes), "%%MatrixMarket") ||
           span_is(first_word_of(bytes), "%MatrixMarket");
}

static bool read_banner(EdgeList *list) {
    Span line;
    int field, symmetry;
    lines_next_filled(&list->lines, &line);
    span_take_word(&line);
    if (!parse_choice(span_take_word(&line), "Matrix Market object",
                      (const char *[]){"matrix", nullptr}, &field) ||
        !parse_choice(span_take_word(&line), "Matrix Market format",
                      (const char *[]){"coordinate", nullptr}, &field) ||
        !parse_choice(span_take_word(&line), "Matrix Market field",
                      (const char *[]){"pattern", "integer", "real", "double", nullptr}, &field) ||
        !parse_choice(span_take_word(&line), "Matrix Market symmetry",
                      (const char *[]){"general", "symmetric", nullptr}, &symmetry))
        return false;
    list->columns = field == 0 ? 2 : 3;
    list->is_two_way = symmetry == 1;
    return true;
}

static bool read_size(EdgeList *list, uint64_t *entries) {
    Span line = span_of("%");
    uint64_t columns;
    while (is_comment(line))
        if (!lines_next_filled(&list->lines, &line))
            return FAIL("there is no line of ROWS COLUMNS ENTRIES");
    if (!parse_whole(span_take_word(&line), "the number of rows", 1, NETWORK_MOST_NODES,
                     &list->last_id) ||
        !parse_whole(span_take_word(&line), "the number of columns", 1, NETWORK_MOST_NODES,
                     &columns) ||
        !parse_whole(span_take_word(&line), "the number of entries", 0, INT32_MAX, entries) ||
        !span_expect_end(line))
        return false;
    return columns == list->last_id || FAIL("the matrix is not square, so it is no graph");
}

static bool read_matrix_market(Bytes bytes, const ReadOptions *options, Drawing *drawing) {
    (void)options;
    EdgeList list = {lines_of(bytes), .first_id = 1};
    uint64_t entries;
    if (!read_banner(&list) || !read_size(&list, &entries))
        return lines_fail(&list.lines);
    if (!read_list(&list, list.last_id, "a Matrix Market graph", drawing))
        return false;
    return list.edge_count == entries ||
           FAIL("the header promises %" PRIu64 " entries, but there are %" PRIu64, entries,
                list.edge_count);
}

const MazeFormat matrix_market_format = {
    .page = PAGE_EXACT, .recognises = is_matrix_market, .read = read_matrix_market};
