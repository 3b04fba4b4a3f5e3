#include "bench/cli/path_file.h"

#include "core/numbers.h"

typedef struct {
    const Route *route;
    Point at;
} Walk;

static void format_pixels(void *context, uint64_t first, uint64_t end, TextBlock *text) {
    Walk *walk = context;
    LIST_RESERVE(*text, (end - first) * 2 * LONGEST_NUMBER);
    char *out = text->at + text->count;
    Point at = walk->at;
    for (uint64_t i = first; i < end; i++) {
        if (i > 0)
            at = point_step(at, walk->route->headings[i - 1]);
        out = put_number(out, at.x);
        *out++ = ',';
        out = put_number(out, at.y);
        *out++ = '\n';
    }
    walk->at = at;
    text->count = out - text->at;
}

static void format_nodes(void *context, uint64_t first, uint64_t end, TextBlock *text) {
    const Solution *solution = context;
    const NodeId *nodes = solution->answer->path.at,
                 first_id = solution->searcher->setup.graph->maze->network.first_id;
    LIST_RESERVE(*text, (end - first) * LONGEST_NUMBER);
    char *out = text->at + text->count;
    for (uint64_t i = first; i < end; i++) {
        out = put_number(out, nodes[i] + first_id);
        *out++ = '\n';
    }
    text->count = out - text->at;
}

bool path_file_write(const Solution *solution, const char *path) {
    const bool is_network = maze_is_network(solution->searcher->setup.graph->maze),
               is_found = solution->answer->outcome == OUTCOME_FOUND;
    const Route *route = &solution->route;
    Output output;
    if (!output_open(&output, path))
        return false;
    fputs(is_network ? "node\n" : "x,y\n", output.stream);
    /* On one thread, since each block walks on from where the last one stopped. */
    if (is_found && !is_network)
        write_blocks(output.stream, 1, route->steps + 1, format_pixels,
                     &(Walk){route, route->start});
    if (is_found && is_network)
        write_blocks(output.stream, 1, solution->answer->path.count, format_nodes,
                     (void *)solution);
    return output_close(&output, true);
}
