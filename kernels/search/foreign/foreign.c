#include "kernels/search/foreign/foreign.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/usage.h"

static_assert(sizeof(SearchArc) == sizeof(NetworkArc) && sizeof(SearchPoint) == sizeof(Coordinate),
              "the public header sees our arrays as they are");
static_assert(GRID_GUARD_ROWS == 2, "search_node_at() skips them");

typedef struct {
    const SearchType *type;
    SearchGraph graph;
    Network network;
    Adjacency reversed;
    Grid grid; /* a copy, where it stands for the graph, so that it counts as that memory */
} Form;

static SearchRows rows_of(Adjacency adjacency) {
    return (SearchRows){adjacency.first_out, (const SearchArc *)adjacency.arcs};
}

static SearchGraph outline_of(const Graph *graph) {
    const Maze *maze = graph->maze;
    return (SearchGraph){.node_count = graph->id_count,
                         .is_two_way = maze_is_two_way(maze),
                         .bits = graph->grid.words,
                         .width = graph->grid.width,
                         .height = graph->grid.height,
                         .pitch = 64 * graph->grid.stride,
                         .is_grid = graph->level == LEVEL_GRID && !maze_is_network(maze),
                         .has_diagonals = maze->diagonals,
                         .straight_cost = maze->diagonals ? OCTILE_STRAIGHT_COST : 1,
                         .diagonal_cost = maze->diagonals ? OCTILE_DIAGONAL_COST : 2,
                         .cost_per_distance = graph->cost_per_distance,
                         .threads = 1};
}

static bool copy_bitmap(Form *form, const Graph *graph) {
    if (graph->id_count > UINT32_MAX)
        return FAIL("the maze is too large for 32-bit ids");
    if (!grid_copy(&form->grid, &graph->grid))
        return false;
    form->graph.bits = form->grid.words;
    return true;
}

static bool copy_rows(Form *form, const Graph *graph) {
    const SearchTraits *traits = &form->type->traits;
    SearchGraph *seen = &form->graph;
    if (!graph_to_network(graph, traits->has_positions, &form->network))
        return false;
    const bool needs_reversing = traits->is_backward && !seen->is_two_way;
    if (!usage_require(24.0 * form->network.arc_count * (needs_reversing || form->type->convert),
                       "the search's own graph"))
        return false;
    if (needs_reversing)
        form->reversed = adjacency_reversed(&form->network);
    seen->arc_count = form->network.arc_count;
    seen->positions = (const SearchPoint *)form->network.coordinates;
    seen->out = rows_of(form->network.forward);
    seen->in =
        rows_of(traits->is_backward && !needs_reversing ? form->network.forward : form->reversed);
    return true;
}

static void release_form(void *context) {
    Form *form = context;
    if (form->graph.form)
        form->type->release_form(form->graph.form);
    network_free(&form->network);
    adjacency_free(&form->reversed);
    grid_free(&form->grid);
    free(form);
}

static bool convert_further(Form *form) {
    form->graph.form = form->type->convert(&form->graph);
    adjacency_free(&form->network.forward);
    adjacency_free(&form->reversed);
    form->graph.out = form->graph.in = (SearchRows){};
    return form->graph.form || FAIL("search_convert returned NULL");
}

static void *convert(const SearchSetup *setup) {
    const SearchType *type = setup->kernel->foreign;
    Form *form = ALLOCATE(Form, 1);
    *form = (Form){.type = type, .graph = outline_of(setup->graph)};
    if ((type->traits.is_bitmap_only ? copy_bitmap : copy_rows)(form, setup->graph) &&
        (!type->convert || convert_further(form)))
        return form;
    release_form(form);
    return nullptr;
}

static bool accepts(const SearchSetup *setup) {
    const SearchType *type = setup->kernel->foreign;
    const char *reason = type->objection ? type->objection(&((Form *)setup->form)->graph) : nullptr;
    return !reason || FAIL("%s", reason);
}

/* The graph that a step is given lasts as long as what the step makes. */
typedef struct {
    const SearchType *type;
    SearchGraph graph;
} Index;

static void *prepare(const SearchSetup *setup) {
    Index *index = ALLOCATE(Index, 1);
    *index = (Index){setup->kernel->foreign, ((Form *)setup->form)->graph};
    index->graph.threads = parallel_lend(setup->kernel->prepares_in_parallel ? setup->threads : 1);
    index->graph.index = index->type->prepare(&index->graph);
    if (index->graph.index)
        return index;
    free(index);
    error_set("search_prepare returned NULL");
    return nullptr;
}

static void release_index(void *context) {
    Index *index = context;
    index->type->release_index(index->graph.index);
    free(index);
}

typedef struct {
    SearchAnswer answer; /* first, so that its callbacks find the rest */
    const SearchType *type;
    SearchSetup setup;
    SearchGraph graph;
    Search *search;
    Account passing, queue; /* what an observed query allocates, before and after it starts that */
} State;

/* A loop of parents would append for ever. Past any sane length the path starts again, so that it
 * hangs in bounded memory. */
static void grow_path(SearchAnswer *answer) {
    State *state = (State *)answer;
    if (answer->count > 16 * (size_t)state->graph.node_count + 1024) {
        answer->count = 0;
        return;
    }
    Observer *observer = state->setup.observer;
    Account *outer = observer ? meter_charge(&observer->state) : nullptr;
    answer->nodes = list_grown(answer->nodes, &answer->capacity, answer->count + 1, sizeof(NodeId));
    if (observer)
        meter_charge(outer);
}

static void watch(SearchAnswer *answer, SearchStep step, bool is_backward, uint32_t node,
                  uint64_t key, uint64_t cost) {
    State *state = (State *)answer;
    const Graph *graph = state->setup.graph;
    if (step == SEARCH_STARTS_QUEUE)
        meter_charge(&state->queue);
    else if (node < graph->id_count && graph_has_node(graph, node))
        observe(&state->setup, step == SEARCH_OPENS ? EVENT_OPEN : EVENT_SETTLE,
                is_backward ? BACKWARD : FORWARD, node, key, cost, key > cost ? key - cost : 0);
}

static void *create(const SearchSetup *setup) {
    State *state = ALLOCATE(State, 1);
    *state = (State){
        .type = setup->kernel->foreign, .setup = *setup, .graph = ((Form *)setup->form)->graph};
    state->graph.index = setup->index ? ((Index *)setup->index)->graph.index : nullptr;
    state->graph.threads = parallel_lend(setup->kernel->is_parallel ? search_team_size(setup) : 1);
    state->search = state->type->create(&state->graph);
    return state;
}

static void destroy(void *context) {
    State *state = context;
    state->type->destroy(state->search);
    free(state);
}

/* A block may be freed under another account than it was taken under, so only the sum is kept. */
static void run_observed(State *state, const SearchEnd *start, const SearchEnd *goal) {
    Account *own = &state->setup.observer->state, *queue = &state->setup.observer->queue;
    state->passing = state->queue = (Account){};
    state->answer.watch = watch;
    Account *outer = meter_charge(&state->passing);
    state->type->run(state->search, start, goal, &state->answer);
    meter_charge(outer);
    account_add(own, (Account){state->passing.held + state->queue.held, state->passing.peak,
                               state->passing.mapped + state->queue.mapped,
                               state->passing.peak_mapped + state->queue.peak_mapped});
    account_add(queue, (Account){.peak = state->queue.peak});
}

static SearchEnd end_of(const Terminal *terminal) {
    const Anchor *anchors = terminal->anchors;
    return (SearchEnd){{(int32_t)terminal->position.x, (int32_t)terminal->position.y},
                       terminal->anchor_count,
                       {{anchors[0].node, anchors[0].cost}, {anchors[1].node, anchors[1].cost}}};
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    State *state = context;
    const SearchEnd from = end_of(start), to = end_of(goal);
    SearchAnswer *given = &state->answer;
    *given = (SearchAnswer){.length = SEARCH_NO_PATH,
                            .nodes = answer->path.at,
                            .capacity = answer->path.capacity,
                            .grow = grow_path};
    if (state->setup.observer)
        run_observed(state, &from, &to);
    else
        state->type->run(state->search, &from, &to, given);
    const bool is_found = given->length != SEARCH_NO_PATH;
    *answer = (Answer){is_found         ? OUTCOME_FOUND
                       : given->gave_up ? OUTCOME_GAVE_UP
                                        : OUTCOME_NO_PATH,
                       is_found ? given->length : 0,
                       given->settled,
                       {given->nodes, given->count, given->capacity}};
}

Kernel foreign_outline(const char *name, SearchTraits traits) {
    return (Kernel){.name = name,
                    .summary = "",
                    .paper = "",
                    .is_complete = traits.is_exact,
                    .optimal = traits.is_exact ? PROMISE_ALWAYS : PROMISE_NEVER,
                    .is_parallel = traits.is_parallel,
                    .prepares_in_parallel = traits.prepares_in_parallel,
                    .needs_bitmap = traits.is_bitmap_only,
                    .needs_moves = traits.moves,
                    .bytes_per_node = traits.bytes_per_node,
                    .convert = convert,
                    .accepts = accepts,
                    .prepare = traits.prepares ? prepare : nullptr,
                    .create = create,
                    .run = run,
                    .destroy = destroy,
                    .release_index = release_index,
                    .release_form = release_form};
}

Kernel foreign_kernel(const SearchType *type) {
    Kernel kernel = foreign_outline(type->name, type->traits);
    kernel.foreign = type;
    kernel.summary = type->summary;
    kernel.paper = type->paper;
    kernel.peer_of = type->peer_of;
    kernel.form_name = type->form_name;
    return kernel;
}
