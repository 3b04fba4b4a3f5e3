#include "bench/search_flags.h"

#include <inttypes.h>

#include "core/error.h"
#include "kernels/search/built_in.h"
#include "kernels/search/heuristic.h"

typedef struct {
    Flag flag;
    bool (*applies)(const Kernel *kernel, const SearchOptions *options);
    bool may_be_idle; /* on another kernel, without a word */
} SearchFlag;

static bool is_informed(const Kernel *kernel, const SearchOptions *options) {
    (void)options;
    return kernel->is_informed;
}

static bool takes_depth(const Kernel *kernel, const SearchOptions *options) {
    (void)options;
    return kernel->takes_depth;
}

static bool has_budget(const Kernel *kernel, const SearchOptions *options) {
    (void)options;
    return kernel->default_budget > 0;
}

static bool is_seeded(const Kernel *kernel, const SearchOptions *options) {
    return kernel->is_seeded || options->heuristic == HEURISTIC_LINE_PROBE;
}

static bool take_limit(const Flag *flag, void *field, char *value) {
    Limit *limit = field;
    limit->is_set = true;
    return take_whole(flag, &limit->most, value);
}

static char *show_limit(const Flag *flag, const void *field) {
    (void)flag;
    const Limit *limit = field;
    return limit->is_set ? format_text("%" PRIu64, limit->most) : nullptr;
}

static char *show_heuristic(const Flag *flag, const void *field) {
    const HeuristicKind kind = *(const HeuristicKind *)field;
    return kind != HEURISTIC_DEFAULT ? copy_text(flag->choices[kind]) : nullptr;
}

static char *show_weight(const Flag *flag, const void *field) {
    return *(const double *)field != 1 ? show_real(flag, field) : nullptr;
}

static char *show_seed(const Flag *flag, const void *field) {
    (void)flag;
    const uint64_t seed = *(const uint64_t *)field;
    return seed != 1 ? format_text("%" PRIu64, seed) : nullptr;
}

/* Benchmarks' names give these in this order. */
static const SearchFlag search_flags[] = {
    {{"heuristic", "NAME", "manhattan, euclidean, octile, zero or line-probe", take_choice,
      FIELD(SearchOptions, heuristic), .choices = heuristic_names, .show = show_heuristic},
     .applies = is_informed},
    {{"heuristic-weight", "W", "above 1, a path may not be the shortest", take_real,
      FIELD(SearchOptions, heuristic_weight), .least = 0.001, .most = 1000, .show = show_weight},
     .applies = is_informed},
    {{"depth", "N", "the most arcs, for depth-limited and iterative-deepening", take_limit,
      FIELD(SearchOptions, depth), .most = 1e18, .show = show_limit},
     .applies = takes_depth},
    {{"budget", "STEPS", "when a slow search gives up", take_whole, FIELD(SearchOptions, budget),
      .least = 1, .most = 1e18, .show = show_whole},
     .applies = has_budget,
     .may_be_idle = true},
    {{"seed", "N", "for genetic, line-probe and --queries (default 1)", take_whole,
      FIELD(SearchOptions, seed), .most = 1e18, .show = show_seed},
     .applies = is_seeded,
     .may_be_idle = true},
};

static const SearchFlag *const flags_end = search_flags + COUNT_OF(search_flags);

void bind_search_flags(Bindings *bindings, SearchOptions *options) {
    for (const SearchFlag *each = search_flags; each < flags_end; each++)
        bind_flag(bindings, &each->flag, options);
}

static void name_kernels_for(const SearchFlag *each, const Kernel *refuser,
                             const SearchOptions *options) {
    error_set("%s takes no --%s, which is for", refuser->name, each->flag.name);
    const char *separator = "";
    for (const Kernel *const *kernel = our_kernels; *kernel; kernel++)
        if (each->applies(*kernel, options)) {
            error_set("%s%s %s", error_message(), separator, (*kernel)->name);
            separator = ",";
        }
}

bool check_search_flags(const Kernel *kernel, const SearchOptions *options) {
    for (const SearchFlag *each = search_flags; each < flags_end; each++) {
        char *given = nullptr;
        append_flag(&given, &each->flag, options);
        const bool is_unheeded = given && !each->may_be_idle && !each->applies(kernel, options);
        free(given);
        if (is_unheeded) {
            name_kernels_for(each, kernel, options);
            return false;
        }
    }
    return true;
}

char *keep_search_flags(const Kernel *kernel, SearchOptions *options) {
    char *text = copy_text("");
    for (const SearchFlag *each = search_flags; each < flags_end; each++)
        if (each->applies(kernel, options))
            append_flag(&text, &each->flag, options);
        else
            memset((char *)options + each->flag.offset, 0, each->flag.size);
    return text;
}
