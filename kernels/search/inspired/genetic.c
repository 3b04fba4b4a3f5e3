/* A genetic algorithm. Returns the shortest route that any generation found.
 *
 * A genome holds a liking for each node. Its route always takes the best-liked new neighbour,
 * backs out of dead ends, and ends at the goal or after a fixed number of moves. Routes that
 * arrive are fitter the shorter they are, and the rest the nearer they came. Parents are drawn in
 * proportion to fitness, crossed at one point and mutated, and the fittest genome lives on.
 */
#include <string.h>

#include "kernels/graph/route.h"
#include "kernels/search/search.h"

enum {
    POPULATION = 48,
    MOST_GENES = 8192,
    MOST_MOVES = 16384,
    PATIENCE = 40,
    MUTATIONS_PER_1024 = 12
};

typedef struct {
    SearchSetup setup;
    size_t genes;
    uint8_t *genomes, *offspring, *visited;
    WordList route, seen;
    VisitWord *arcs;
    uint64_t random;
} Genetic;

static void *create(const SearchSetup *setup) {
    Genetic *search = ALLOCATE(Genetic, 1);
    size_t genes = lesser_of(setup->graph->id_count, MOST_GENES - 1);
    *search = (Genetic){.setup = *setup,
                        .genes = genes,
                        .genomes = ALLOCATE(uint8_t, POPULATION *genes),
                        .offspring = ALLOCATE(uint8_t, POPULATION *genes),
                        .visited = ALLOCATE_ZEROED(uint8_t, setup->graph->id_count),
                        .arcs = ALLOCATE(uint64_t, successors_room(setup->graph, 1))};
    return search;
}

static void destroy(void *context) {
    Genetic *search = context;
    free(search->genomes);
    free(search->offspring);
    free(search->visited);
    free(search->route.at);
    free(search->seen.at);
    free(search->arcs);
    free(search);
}

static void visit(Genetic *search, NodeId node) {
    search->visited[node] = true;
    LIST_APPEND(search->seen, node);
    LIST_APPEND(search->route, node);
    observe(&search->setup, EVENT_SETTLE, FORWARD, node, search->route.count, UINT64_MAX, 0);
}

/* Walks a genome's route and returns its fitness. Keeps the route in `answer` if it is the best
 * yet. */
static double evaluate(Genetic *search, const uint8_t *genome, NodeId start, NodeId goal,
                       Answer *answer) {
    const Graph *graph = search->setup.graph;
    const ViewKind view = graph->view;
    WordList *route = &search->route;
    uint64_t nearest = UINT64_MAX;
    route->count = 0;
    visit(search, start);
    for (int moves = 0; moves < MOST_MOVES && route->count > 0 && !search->visited[goal]; moves++) {
        uint64_t node = route->at[route->count - 1], liked = UINT64_MAX;
        nearest = lesser_of(nearest, view_estimate(view, graph, view_position(view, graph, node),
                                                   view_position(view, graph, goal)));
        const VisitWord *end = list_arcs(graph, node, search->arcs);
        FOR_EACH_VISIT (view, arc, search->arcs, end) {
            NodeId candidate = visit_node(view, arc);
            if (!search->visited[candidate] &&
                (liked == UINT64_MAX ||
                 genome[candidate % search->genes] > genome[liked % search->genes]))
                liked = candidate;
        }
        if (liked == UINT64_MAX)
            route->count--;
        else
            visit(search, liked);
    }
    bool arrived = search->visited[goal];
    answer->settled += search->seen.count;
    while (search->seen.count > 0)
        search->visited[search->seen.at[--search->seen.count]] = false;
    if (route->count == 0)
        answer->outcome = OUTCOME_NO_PATH; /* it backed out of everything that it could reach */
    if (!arrived)
        return 0x1p-64 / (1 + (double)nearest);
    uint64_t length = graph_path_cost(graph, route);
    if (answer->outcome != OUTCOME_FOUND || length < answer->length) {
        WordList old = answer->path;
        *answer = (Answer){OUTCOME_FOUND, length, answer->settled, *route};
        *route = old;
    }
    return 1 / (1 + (double)length);
}

static const uint8_t *draw_parent(Genetic *search, const double *fitness, double total) {
    double ticket = total * (double)(random_next(&search->random) >> 11) * 0x1p-53;
    size_t i = 0;
    while (i + 1 < POPULATION && (ticket -= fitness[i]) > 0)
        i++;
    return search->genomes + i * search->genes;
}

static void breed(Genetic *search, const double *fitness) {
    const size_t genes = search->genes;
    size_t fittest = 0;
    double total = 0;
    for (size_t i = 0; i < POPULATION; i++) {
        total += fitness[i];
        fittest = fitness[i] > fitness[fittest] ? i : fittest;
    }
    memcpy(search->offspring, search->genomes + fittest * genes, genes);
    for (uint8_t *child = search->offspring + genes; child < search->offspring + POPULATION * genes;
         child += genes) {
        size_t cut = random_below(&search->random, genes);
        memcpy(child, draw_parent(search, fitness, total), cut);
        memcpy(child + cut, draw_parent(search, fitness, total) + cut, genes - cut);
        for (size_t i = 0; i <= genes * MUTATIONS_PER_1024 / 1024; i++) {
            uint64_t bits = random_next(&search->random);
            child[random_scale(bits, genes)] = (uint8_t)bits;
        }
    }
    memcpy(search->genomes, search->offspring, POPULATION * genes);
}

static void evolve(Genetic *search, NodeId start, NodeId goal, Answer *answer) {
    search->random = random_stream(search->setup.options.seed, STREAM_SEARCH);
    for (size_t i = 0; i < POPULATION * search->genes; i++)
        search->genomes[i] = (uint8_t)random_next(&search->random);
    answer->outcome = OUTCOME_GAVE_UP;
    for (int stale = 0; stale < PATIENCE; stale += answer->outcome == OUTCOME_FOUND) {
        double fitness[POPULATION];
        uint64_t best = answer->length;
        observe(&search->setup, EVENT_RESTART, FORWARD, start, 0, 0, 0);
        for (size_t i = 0; i < POPULATION; i++) {
            fitness[i] = evaluate(search, search->genomes + i * search->genes, start, goal, answer);
            if (answer->outcome == OUTCOME_NO_PATH ||
                answer->settled >= search->setup.options.budget)
                return;
        }
        stale = answer->length == best ? stale : 0;
        breed(search, fitness);
    }
}

static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    Genetic *search = context;
    evolve(search, start->anchors[0].node, goal->anchors[0].node, answer);
    answer_fit_to_terminals(answer, search->setup.graph, start, goal);
}

const Kernel genetic_kernel = {
    .name = "genetic",
    .summary = "evolves routes by selection, crossover and mutation",
    .paper = "Holland, Adaptation in Natural and Artificial Systems (1975)",
    .is_seeded = true,
    .default_budget = 30000000,
    .bytes_per_node = 1,
    .create = create,
    .run = run,
    .destroy = destroy,
};
