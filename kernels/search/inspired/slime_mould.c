/* The Physarum model. Returns the path along the strongest flow.
 *
 * Every arc is a tube. One unit of fluid enters at the start and leaves at the goal, and
 * Kirchhoff's laws give the pressures. Each tube's conductivity then moves towards its flow, so
 * the tubes that carry flow thicken and the rest wither. In the limit only shortest paths remain;
 * a finite run promises nothing. A step of the budget is one visit to a tube.
 */
#include <math.h>

#include "kernels/search/search.h"

enum { MOST_GENERATIONS = 60, STEPS_NEEDED_PER_NODE = 2000 };

typedef struct {
    uint32_t from, to; /* indices into `nodes`; each tube is listed from both ends */
    double length, conductivity;
} Tube;

typedef struct {
    WordList nodes; /* those connected to the start, which is the first */
    LIST(Tube) tubes;
    uint32_t sink;
    uint64_t steps;
    double *pressure, *residual, *direction, *product, *diagonal;
} Mould;

/* Returns false if the budget could never cover a mould of this size. */
static bool spread(Mould *mould, const SearchSetup *setup, NodeId start, NodeId goal) {
    const Graph *graph = setup->graph;
    const uint64_t most_nodes = lesser_of(setup->options.budget / STEPS_NEEDED_PER_NODE, INT32_MAX);
    uint32_t *number = ALLOCATE_ZEROED(uint32_t, graph->id_count); /* the index, plus 1 */
    LIST_APPEND(mould->nodes, start);
    number[start] = 1;
    for (uint32_t i = 0; i < mould->nodes.count && mould->nodes.count <= most_nodes; i++) {
        uint64_t arcs[2 * 9];
        observe(setup, EVENT_SETTLE, FORWARD, mould->nodes.at[i], i, UINT64_MAX, 0);
        const VisitWord *end = list_arcs(graph, mould->nodes.at[i], arcs);
        FOR_EACH_VISIT (graph->view, arc, arcs, end) {
            NodeId node = visit_node(graph->view, arc);
            if (!number[node]) {
                LIST_APPEND(mould->nodes, node);
                number[node] = mould->nodes.count;
            }
            LIST_APPEND(mould->tubes,
                        (Tube){i, number[node] - 1, (double)visit_read(graph->view, arc).cost, 1});
        }
    }
    mould->sink = number[goal] - 1;
    free(number);
    return mould->nodes.count <= most_nodes;
}

static double flow_in(const Tube *tube, const double *pressure) {
    return tube->conductivity / tube->length * (pressure[tube->from] - pressure[tube->to]);
}

/* The net flow out of each node under these pressures. The sink is held at 0 and takes any flow. */
static void find_outflow(Mould *mould, const double *pressure) {
    for (size_t i = 0; i < mould->nodes.count; i++)
        mould->product[i] = 0;
    for (const Tube *tube = mould->tubes.at; tube < mould->tubes.at + mould->tubes.count; tube++)
        mould->product[tube->from] += flow_in(tube, pressure);
    mould->product[mould->sink] = 0;
    mould->steps += mould->tubes.count;
}

/* Conjugate gradients, scaled by the diagonal and started from the last pressures. */
static void solve_pressures(Mould *mould, uint64_t budget) {
    const size_t count = mould->nodes.count;
    find_outflow(mould, mould->pressure);
    for (size_t i = 0; i < count; i++) {
        mould->residual[i] = (i == 0) - mould->product[i];
        mould->direction[i] = mould->diagonal[i] = 0;
    }
    for (const Tube *tube = mould->tubes.at; tube < mould->tubes.at + mould->tubes.count; tube++)
        mould->diagonal[tube->from] += tube->conductivity / tube->length;
    for (double last_error = 1; mould->steps < budget;) {
        double error = 0, curvature = 0;
        for (size_t i = 0; i < count; i++)
            error += mould->residual[i] * mould->residual[i] / mould->diagonal[i];
        if (error <= 1e-12 * mould->pressure[0])
            return;
        for (size_t i = 0; i < count; i++)
            mould->direction[i] =
                mould->residual[i] / mould->diagonal[i] + error / last_error * mould->direction[i];
        find_outflow(mould, mould->direction);
        for (size_t i = 0; i < count; i++)
            curvature += mould->direction[i] * mould->product[i];
        for (size_t i = 0; i < count; i++) {
            mould->pressure[i] += error / curvature * mould->direction[i];
            mould->residual[i] -= error / curvature * mould->product[i];
        }
        last_error = error;
    }
}

/* Returns the largest change. A trace of every tube stays, so that no node is cut off. */
static double adapt_tubes(Mould *mould) {
    double change = 0;
    for (Tube *tube = mould->tubes.at; tube < mould->tubes.at + mould->tubes.count; tube++) {
        double adapted =
            fmax(1e-6, (tube->conductivity + fabs(flow_in(tube, mould->pressure))) / 2);
        change = fmax(change, fabs(adapted - tube->conductivity));
        tube->conductivity = adapted;
    }
    return change;
}

/* Pressure falls along a flow, so the walk cannot loop. */
static bool follow_flow(const Mould *mould, WordList *path) {
    const Tube **strongest = ALLOCATE_ZEROED(const Tube *, mould->nodes.count);
    for (const Tube *tube = mould->tubes.at; tube < mould->tubes.at + mould->tubes.count; tube++)
        if (flow_in(tube, mould->pressure) >
            (strongest[tube->from] ? flow_in(strongest[tube->from], mould->pressure) : 0))
            strongest[tube->from] = tube;
    uint32_t at = 0;
    for (LIST_APPEND(*path, mould->nodes.at[at]); at != mould->sink && strongest[at];
         LIST_APPEND(*path, mould->nodes.at[at]))
        at = strongest[at]->to;
    free(strongest);
    path->count = at == mould->sink ? path->count : 0;
    return at == mould->sink;
}

static Outcome grow(Mould *mould, uint64_t budget, Answer *answer) {
    const size_t count = mould->nodes.count;
    double *vectors = mould->pressure = ALLOCATE_ZEROED(double, 5 * count);
    mould->residual = vectors + count;
    mould->direction = vectors + 2 * count;
    mould->product = vectors + 3 * count;
    mould->diagonal = vectors + 4 * count;
    for (int generation = 1; mould->sink != 0; generation++) {
        solve_pressures(mould, budget);
        answer->settled += count;
        if (generation == MOST_GENERATIONS || mould->steps >= budget || adapt_tubes(mould) < 1e-4)
            break;
    }
    return follow_flow(mould, &answer->path) ? OUTCOME_FOUND : OUTCOME_GAVE_UP;
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    const SearchSetup *setup = context;
    Mould mould = {};
    bool fits = spread(&mould, setup, start->anchors[0].node, goal->anchors[0].node);
    answer->settled = mould.nodes.count;
    answer->outcome = !fits                      ? OUTCOME_GAVE_UP
                      : mould.sink == UINT32_MAX ? OUTCOME_NO_PATH
                                                 : grow(&mould, setup->options.budget, answer);
    answer_fit_to_terminals(answer, setup->graph, start, goal);
    free(mould.nodes.at);
    free(mould.tubes.at);
    free(mould.pressure);
}

static void *create(const SearchSetup *setup) {
    SearchSetup *copy = ALLOCATE(SearchSetup, 1);
    *copy = *setup;
    return copy;
}

const Kernel slime_mould_kernel = {
    .name = "slime-mould",
    .summary = "Physarum: tubes that carry flow thicken, and the rest wither",
    .paper = "Tero, Kobayashi and Nakagaki, A mathematical model for adaptive transport network in "
             "path finding by true slime mold, Journal of Theoretical Biology 244(4) (2007)",
    .needs_plane = true,
    .default_budget = 1000000000,
    .bytes_per_node = 4,
    .create = create,
    .run = run,
    .destroy = free,
};
