#include "api/export.h"
#include "core/error.h"
#include "core/usage.h"
#include "maze/formats/dimacs.h"

bool names_a_graph(const char *name) {
    return path_has_ending(name, ".gr") && !path_is_gzip(name);
}

typedef struct {
    LIST(uint32_t) tails;
    LIST(NetworkArc) arcs;
} ArcList;

static void join(ArcList *list, uint32_t a, uint32_t b, uint32_t cost) {
    LIST_APPEND(list->tails, a);
    LIST_APPEND(list->arcs, (NetworkArc){b, cost});
    LIST_APPEND(list->tails, b);
    LIST_APPEND(list->arcs, (NetworkArc){a, cost});
}

/* Its corridor keeps the arcs that pass it by, which changes no length. */
static NodeId node_for(const Terminal *terminal, Network *network, ArcList *list) {
    if (terminal->is_node)
        return terminal->anchors[0].node;
    const uint32_t node = network->node_count++;
    network->coordinates =
        memory_resize(network->coordinates, network->node_count, sizeof(Coordinate));
    network->coordinates[node] =
        (Coordinate){(int32_t)terminal->point.x, (int32_t)terminal->point.y};
    for (unsigned i = 0; i < terminal->anchor_count; i++)
        join(list, node, terminal->anchors[i].node, terminal->anchors[i].cost);
    return node;
}

static bool add_ends(const Graph *graph, Network *network, NodeId ends[2]) {
    AttachedQuery query;
    graph_attach(graph, graph->maze->ends, &query);
    const bool are_nodes = query.start.is_node && query.goal.is_node;
    if (!are_nodes && !usage_require(20.0 * network->arc_count + 12.0 * network->node_count,
                                     "adding the ends to the graph"))
        return false;
    ArcList list = {};
    LIST_RESERVE(list.tails, are_nodes ? 0 : network->arc_count + 10);
    LIST_RESERVE(list.arcs, are_nodes ? 0 : network->arc_count + 10);
    const Adjacency forward = network->forward;
    for (uint32_t node = 0; !are_nodes && node < network->node_count; node++)
        for (uint32_t i = forward.first_out[node]; i < forward.first_out[node + 1]; i++) {
            LIST_APPEND(list.tails, node);
            LIST_APPEND(list.arcs, forward.arcs[i]);
        }
    ends[0] = node_for(&query.start, network, &list);
    ends[1] = query.direct_cost == 0 ? ends[0] : node_for(&query.goal, network, &list);
    if (query.direct_cost > 0 && query.direct_cost <= UINT32_MAX)
        join(&list, ends[0], ends[1], query.direct_cost);
    if (!are_nodes) {
        adjacency_free(&network->forward);
        network->arc_count = list.arcs.count;
        network->forward = adjacency_from_arcs(network->node_count, network->arc_count,
                                               list.tails.at, list.arcs.at);
    }
    free(list.tails.at);
    free(list.arcs.at);
    return query.direct_cost == NO_PATH || query.direct_cost <= UINT32_MAX ||
           FAIL("a corridor costs more than an arc holds; use the grid graph");
}

/* The grid's ids count walls too. Closes the gaps, and renumbers `ends`. */
static void drop_walls(const Graph *graph, Network *network, NodeId ends[2]) {
    uint32_t *new_id = ALLOCATE_ZEROED(uint32_t, network->node_count), count = 0;
    for (uint32_t id = 0; id < network->node_count; id++) {
        if (!graph_has_node(graph, id))
            continue;
        network->forward.first_out[count] = network->forward.first_out[id];
        network->coordinates[count] = network->coordinates[id];
        new_id[id] = count++;
    }
    network->forward.first_out[network->node_count = count] = network->arc_count;
    for (uint32_t i = 0; i < network->arc_count; i++)
        network->forward.arcs[i].head = new_id[network->forward.arcs[i].head];
    ends[0] = new_id[ends[0]];
    ends[1] = new_id[ends[1]];
    free(new_id);
}

/* The user named only the graph. So the coordinates beside it are replaced only if convert wrote
 * them, for the graph that is being replaced. */
static bool check_places(const char *graph_path, const char *places_path, const char *source,
                         bool has_places) {
    if (!has_places) {
        char *beside = coordinates_path(graph_path);
        const bool is_alone = !beside;
        if (beside)
            error_set("%s would be read as this graph's coordinates; give the output another name",
                      beside);
        free(beside);
        return is_alone;
    }
    if (!check_output(places_path, source))
        return false;
    if (file_exists(places_path) &&
        !(file_exists(graph_path) && dimacs_coordinates_are_ours(places_path)))
        return FAIL(
            "%s would be replaced by this graph's coordinates; remove it, or give the output "
            "another name",
            places_path);
    return true;
}

/* Neither file is replaced until both are written. */
static bool write_network(const Network *network, const char *comment, const GraphExport *request,
                          bool has_places) {
    const char *path = request->path, *source = request->source;
    char *places_path = path_with_ending(path, ".co");
    Output graph, places;
    if (!check_places(path, places_path, source, has_places) || !output_open(&graph, path)) {
        free(places_path);
        return false;
    }
    dimacs_write_graph(graph.stream, network, comment, request->threads);
    bool written = true;
    if (has_places && fflush(graph.stream) == 0 && !ferror(graph.stream) &&
        (written = output_open(&places, places_path))) {
        dimacs_write_coordinates(places.stream, network, request->threads);
        written = output_close(&places, true);
    }
    free(places_path);
    return output_close(&graph, written);
}

static bool write_graph(const Graph *graph, Network *network, const GraphExport *request,
                        ExportedGraph *exported) {
    const Maze *maze = graph->maze;
    NodeId ends[2] = {};
    if (maze->has_ends && !add_ends(graph, network, ends))
        return false;
    drop_walls(graph, network, ends);
    if (network->node_count == 0)
        return FAIL("%s: the graph has no nodes",
                    request->source ? request->source : request->path);
    *exported = (ExportedGraph){network->node_count, network->arc_count, ends[0] + 1, ends[1] + 1};
    char comment[64] = "written by mazebench";
    if (maze->has_ends)
        snprintf(comment, sizeof comment, "start %u goal %u", exported->start, exported->goal);
    return write_network(network, comment, request,
                         request->path != standard_output &&
                             (!maze_is_network(maze) || maze->network.coordinates));
}

bool export_graph(const Maze *maze, const GraphExport *request, ExportedGraph *exported) {
    Graph graph;
    Network network = {};
    if (!graph_build(&graph, maze,
                     (GraphRequest){level_or_smallest(request->level, maze), request->threads,
                                    .forward_only = true}))
        return false;
    const bool is_written = graph_to_network(&graph, true, &network) &&
                            write_graph(&graph, &network, request, exported);
    network_free(&network);
    graph_free(&graph);
    return is_written;
}
