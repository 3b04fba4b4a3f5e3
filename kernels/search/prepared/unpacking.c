#include "kernels/search/prepared/unpacking.h"

#include "core/error.h"
#include "core/parallel.h"

ALWAYS_INLINE Leg leg_among(const UpLink *link, uint32_t holder, uint32_t head, Direction side) {
    while (link->head != head || !(link->ways >> side & 1))
        link++;
    return side == FORWARD ? (Leg){holder, head, link} : (Leg){head, holder, link};
}

Leg leg_above(const Hierarchy *hierarchy, uint32_t lower, uint32_t upper, Direction side) {
    return leg_among(hierarchy_links(hierarchy, lower), lower, upper, side);
}

/* Both ends hold the link, but only the copy at the lower id is expanded. */
Leg leg_in_summit(const Hierarchy *hierarchy, uint32_t from, uint32_t to) {
    const uint32_t lower = lesser_of(from, to), *nodes = hierarchy->summit_nodes;
    return leg_among(hierarchy_summit_links(hierarchy, lower), nodes[lower],
                     nodes[from ^ to ^ lower], from < to ? FORWARD : BACKWARD);
}

/* NULL if the link has none. */
static const Expansion *expansion_of(const Hierarchy *hierarchy, const UpLink *link) {
    const size_t index = link - hierarchy->links.at;
    if (index < hierarchy->top_link || !hierarchy->expansions)
        return nullptr;
    const Expansion *expansion = &hierarchy->expansions[index - hierarchy->top_link];
    return expansion->count > 0 ? expansion : nullptr;
}

static bool copy_expansion(const Hierarchy *hierarchy, Expansion expansion, Leg leg,
                           WordList *path) {
    const size_t count = expansion.count;
    if (!path_reserve(path, count))
        return false;
    const uint32_t *restrict nodes = hierarchy->expanded.at + expansion.first;
    uint64_t *restrict out = path->at + path->count;
    path->count += count;
    if (leg.link->head == leg.to)
        for (size_t i = 0; i < count; i++)
            out[i] = nodes[i];
    else
        for (size_t i = 0; i < count; i++)
            out[i] = nodes[count - 1 - i];
    return true;
}

bool unpack_legs(const Hierarchy *hierarchy, Legs *legs, WordList *path) {
    while (legs->count > 0) {
        Leg leg = legs->at[--legs->count];
        const Expansion *expansion = nullptr;
        for (uint32_t middle; (middle = leg.link->middle) != NO_MIDDLE &&
                              !(expansion = expansion_of(hierarchy, leg.link));) {
            const UpLink *links = hierarchy_links(hierarchy, middle);
            LIST_APPEND(*legs, leg_among(links, middle, leg.to, FORWARD));
            leg = leg_among(links, middle, leg.from, BACKWARD);
        }
        if ((expansion && !copy_expansion(hierarchy, *expansion, leg, path)) ||
            !path_append(path, leg.to))
            return false;
    }
    return true;
}

typedef struct {
    const Hierarchy *hierarchy;
    Legs legs;       /* to be expanded */
    WordList *paths; /* by part */
    size_t parts;
    Expansion *expansions; /* within its part's path, at first */
    bool is_short_of_memory;
} Expanding;

static Legs legs_under_the_top(const Hierarchy *hierarchy) {
    Legs legs = {};
    for (uint32_t node = 0; node < hierarchy->id_count; node++) {
        if (hierarchy->first[node] < hierarchy->top_link)
            continue;
        const bool in_summit = hierarchy_in_summit(hierarchy, node);
        FOR_EACH_UP_LINK (link, in_summit ? hierarchy_summit_links(
                                                hierarchy, hierarchy_summit_index(hierarchy, node))
                                          : hierarchy_links(hierarchy, node))
            if (link->middle != NO_MIDDLE && hierarchy->first[link->middle] < hierarchy->top_link &&
                (!in_summit || node < link->head))
                LIST_APPEND(legs, (Leg){node, link->head, link});
    }
    return legs;
}

static Expansion *expansion_for(const Expanding *job, size_t leg) {
    const Hierarchy *hierarchy = job->hierarchy;
    return &job->expansions[job->legs.at[leg].link - hierarchy->links.at - hierarchy->top_link];
}

static void expand_part(void *context, size_t part) {
    Expanding *job = context;
    Legs stack = {};
    WordList path = {};
    for (size_t i = part; i < job->legs.count; i += job->parts) {
        const size_t first = path.count;
        LIST_APPEND(stack, job->legs.at[i]);
        if (!unpack_legs(job->hierarchy, &stack, &path)) {
            __atomic_store_n(&job->is_short_of_memory, true, __ATOMIC_RELAXED);
            break;
        }
        *expansion_for(job, i) = (Expansion){first, --path.count - first};
    }
    job->paths[part] = path;
    free(stack.at);
}

static void join_parts(Hierarchy *hierarchy, const Expanding *job) {
    assert(job->parts > 0);
    for (size_t i = 0; i < job->legs.count; i++) {
        Expansion *expansion = expansion_for(job, i);
        const uint64_t *nodes = job->paths[i % job->parts].at + expansion->first;
        expansion->first = hierarchy->expanded.count;
        for (size_t j = 0; j < expansion->count; j++)
            hierarchy->expanded.at[expansion->first + j] = nodes[j];
        hierarchy->expanded.count += expansion->count;
    }
}

bool expand_top_links(Hierarchy *hierarchy, int threads) {
    if (!hierarchy->is_symmetric || !hierarchy->top_link)
        return true;
    Expanding job = {
        hierarchy, legs_under_the_top(hierarchy), ALLOCATE(WordList, threads), threads,
        .expansions = ALLOCATE_ZEROED(Expansion, hierarchy->links.count - hierarchy->top_link + 1)};
    parallel_parts(threads, job.parts, expand_part, &job);
    size_t total = 0;
    for (size_t part = 0; part < job.parts; part++)
        total += job.paths[part].count;
    const bool fits = !job.is_short_of_memory && total < UINT32_MAX;
    if (fits) {
        LIST_RESERVE(hierarchy->expanded, total);
        join_parts(hierarchy, &job);
    }
    hierarchy->expansions = job.expansions;
    for (size_t part = 0; part < job.parts; part++)
        free(job.paths[part].at);
    free(job.paths);
    free(job.legs.at);
    return fits || FAIL("there is no memory for the hierarchy");
}
