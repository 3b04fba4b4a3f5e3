/* Works out every statistic here, and hands them to scripts/report/ to be drawn. */
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/cli/commands.h"
#include "bench/maze_choice.h"
#include "bench/results/axes.h"
#include "bench/results/comparison.h"
#include "bench/results/history.h"
#include "bench/results/identity.h"
#include "bench/results/join.h"
#include "bench/results/json.h"
#include "bench/results/payback.h"
#include "bench/results/ranking.h"
#include "bench/results/results_json.h"
#include "bench/results/typical_time.h"
#include "bench/search_flags.h"
#include "core/error.h"
#include "core/parallel.h"

typedef struct {
    const char *output, *baseline, *filter, *width;
    TextList renames;
    double threshold;
} ReportOptions;

static const Flag flags[] = {
    OUTPUT_FLAG(ReportOptions, output, true),
    {"baseline", "FILE|NAME", "older results to compare with, or the rival that ratios are to",
     take_text, FIELD(ReportOptions, baseline)},
    THRESHOLD_FLAG(ReportOptions, threshold),
    {"filter", "REGEX", "only benchmarks whose names match", take_text,
     FIELD(ReportOptions, filter)},
    {"rename", "OLD=NEW", "another label for a queue, kernel or maze; may repeat", add_to_list,
     FIELD(ReportOptions, renames)},
    {"width", "LENGTH", "of the figures and the LaTeX tables, such as 3.3in or 84mm", take_text,
     FIELD(ReportOptions, width)},
    {},
};

static void declare(Bindings *bindings, void *options) {
    ((ReportOptions *)options)->threshold = DEFAULT_THRESHOLD;
    bind_flags(bindings, flags, options);
}

/* Those that a benchmark's name may hold, and that `solve` needs to draw its picture. */
static void add_solve_flags(json_t *analysis) {
    Bindings bindings = {};
    bind_flags(&bindings, maze_flags, &(MazeOptions){});
    bind_search_flags(&bindings, &(SearchOptions){});
    for (size_t i = 0; i < bindings.count; i++)
        json_array_append_new(member_of(analysis, "solve_flags", json_array),
                              json_string(bindings.at[i].flag->name));
    free(bindings.at);
}

static void add_payback(Payback payback, json_t *summary) {
    if (payback.preparing)
        set_real(summary, "prepare_time", record_time_quantile(payback.preparing, 0.5));
    if (isnan(payback.queries))
        return;
    set_real(summary, "pays_after", payback.queries);
    set_text(summary, "pays_against", payback.plain->label.kernel);
}

static void add_benchmarks(const Results *results, json_t *analysis) {
    json_t *measured = member_of(analysis, "benchmarks", json_array),
           *others = member_of(analysis, "not_measured", json_array);
    for (size_t i = 0; i < results->records.count; i++) {
        const Record *record = &results->records.at[i];
        json_t *summary = record_to_json(record);
        json_array_append_new(record->samples.count ? measured : others, summary);
        if (record->samples.count == 0)
            continue;
        set_count(summary, "repetitions", record->samples.count);
        set_real(summary, "median", record_time_quantile(record, 0.5));
        set_real(summary, "margin", expm1(margin_of(typical_time(record), 0.05)));
        set_flag(summary, "memory_unknown", record_memory_is_unknown(record));
        add_payback(payback_of(results, record), summary);
    }
}

static bool parse_width(const char *text, double *inches) {
    static const double per_inch[] = {1, 2.54, 25.4, 72.27};
    Span number = span_of(text),
         unit = {number.end - lesser_of(2, span_length(number)), number.end};
    int index;
    if (!parse_choice(unit, "unit of --width", (const char *[]){"in", "cm", "mm", "pt", nullptr},
                      &index) ||
        !parse_real((Span){number.at, unit.at}, "--width", 1.5 * per_inch[index],
                    40 * per_inch[index], inches))
        return false;
    *inches /= per_inch[index];
    return true;
}

/* A spec has '=' in it too, so take the last that leaves a name in the results, or else the first.
 */
static const char *split_of_rename(const char *text, const json_t *benchmarks) {
    const char *equals = strchr(text, '='), *key;
    json_t *row, *value;
    size_t index;
    json_array_foreach (benchmarks, index, row)
        json_object_foreach (row, key, value)
            if (json_is_string(value) &&
                strncmp(text, json_string_value(value), json_string_length(value)) == 0 &&
                text[json_string_length(value)] == '=' && text + json_string_length(value) > equals)
                equals = text + json_string_length(value);
    return equals;
}

static bool add_options(const ReportOptions *options, json_t *analysis) {
    json_t *renames = member_of(analysis, "renames", json_object);
    for (size_t i = 0; i < options->renames.count; i++) {
        if (!strchr(options->renames.at[i], '='))
            return FAIL("--rename needs OLD=NEW, not '%s'", options->renames.at[i]);
        char *text = valid_text(options->renames.at[i]);
        const size_t length = split_of_rename(text, json_object_get(analysis, "benchmarks")) - text;
        text[length] = '\0';
        set_text(renames, text, text + length + 1);
        free(text);
    }
    double inches = NAN;
    bool valid = !options->width || parse_width(options->width, &inches);
    set_real(analysis, "width", inches);
    set_count(analysis, "processes", parallel_usable_cpus());
    return valid;
}

static void add_comparison(const ReportOptions *options, Results *old, const Results *new,
                           const NameFilter *filter, json_t *analysis) {
    results_keep_matching(old, filter);
    Comparison comparison = compare_results(old, new, options->threshold, old == new->against);
    json_object_set_new(analysis, "comparison", comparison_to_json(&comparison));
    comparison_free(&comparison);
}

static bool add_rankings(const Results *results, const char *baseline, json_t *analysis) {
    Rankings rankings = rank_results(results, baseline), points = rank_each_workload(results);
    json_object_set_new(analysis, "rankings", rankings_to_json(&rankings));
    json_object_set_new(analysis, "points", rankings_to_json(&points));
    set_text(analysis, "baseline", baseline);
    rankings_free(&points);
    bool is_known = !baseline;
    for (const Ranking *ranking = rankings.at; baseline && ranking < rankings.at + rankings.count;
         ranking++)
        is_known |=
            strncmp(ranking->placings.at[ranking->baseline].name, baseline, strlen(baseline)) == 0;
    rankings_free(&rankings);
    return is_known ||
           FAIL("--baseline %s is neither a results file nor a rival in any ranking", baseline);
}

static bool add_baseline(const ReportOptions *options, const Results *results,
                         const NameFilter *filter, json_t *analysis) {
    const char *baseline = options->baseline;
    if (!baseline || !file_exists(baseline)) {
        if (results->against)
            add_comparison(options, results->against, results, filter, analysis);
        return add_rankings(results, baseline, analysis);
    }
    Results old;
    const bool is_loaded = results_load(baseline, &old);
    if (is_loaded) {
        note_missing_checksums(&old, baseline);
        add_comparison(options, &old, results, filter, analysis);
    }
    results_free(&old);
    return is_loaded && add_rankings(results, nullptr, analysis);
}

/* Where benchmarks recur, the rest of the report is of their latest results. */
static bool load_runs(const TextList *files, const ReportOptions *options, Results *results,
                      const NameFilter *filter, json_t *analysis) {
    StoredRuns runs = {};
    Names repeated = {};
    bool valid = runs_load(files, &runs);
    if (valid) {
        runs_sort_by_date(&runs);
        for (size_t i = 0; i < runs.count; i++)
            results_keep_matching(&runs.at[i].results, filter);
        json_t *history = history_to_json(&runs, options->threshold);
        json_object_set_new(analysis, "history", history ? history : json_array());
        valid = results_join(&runs, history != nullptr, results, &repeated);
    }
    names_free(&repeated);
    runs_free(&runs);
    return valid;
}

static bool analyse(const TextList *files, const ReportOptions *options, Results *results,
                    const NameFilter *filter, json_t *analysis) {
    if (!load_runs(files, options, results, filter, analysis))
        return false;
    results_find_sweeps(results);
    if (results->records.count == 0)
        return FAIL("there is no benchmark to report%s",
                    options->filter ? " that matches the filter" : "");
    json_object_set(analysis, "context", results->context);
    add_benchmarks(results, analysis);
    add_solve_flags(analysis);
    return add_options(options, analysis) && add_baseline(options, results, filter, analysis);
}

/* Debian's matplotlib belongs to the system's Python, which may not be the first on PATH. */
static char *find_python() {
    char *candidates[] = {getenv("MAZEBENCH_PYTHON"), "/usr/bin/python3", "python3"};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] &&
            process_run(
                (char *[]){
                    candidates[i], "-c",
                    "import importlib.util as u, sys; sys.exit(not u.find_spec('matplotlib'))",
                    nullptr},
                nullptr, nullptr) == 0)
            return candidates[i];
    error_set("the report needs Python with matplotlib (python3-matplotlib); MAZEBENCH_PYTHON can "
              "name one");
    return nullptr;
}

static bool draw(const json_t *analysis, const char *folder) {
    char *python = find_python();
    if (!python || !folder_create(folder))
        return false;
    int handed = memfd_create("analysis", 0);
    char *text = json_dumps(analysis, JSON_COMPACT), path[32];
    dprintf(handed, "%s", text);
    free(text);
    snprintf(path, sizeof path, "/proc/self/fd/%d", handed);
    show_progress("drawing the figures");
    char *script = shared_path("report");
    int status = process_run(
        (char *[]){python, "-B", script, path, (char *)folder, (char *)own_program(), nullptr},
        nullptr, nullptr);
    free(script);
    close(handed);
    return status == 0 || FAIL("the report could not be made");
}

static Status run(const Invocation *call, const void *context) {
    const ReportOptions *options = context;
    NameFilter filter;
    if (!name_filter_create(&filter, options->filter))
        return refuse();
    json_t *analysis = json_object();
    Results results = {};
    bool done = analyse(&call->arguments, options, &results, &filter, analysis) &&
                draw(analysis, options->output);
    results_free(&results);
    json_decref(analysis);
    name_filter_free(&filter);
    clear_progress();
    if (done)
        printf("%s/index.html\n", options->output);
    return done ? STATUS_DONE : refuse();
}

const Command report_command = {.name = "report",
                                .usage = "RESULTS... -o DIR",
                                .summary = "make a page of findings, figures and tables",
                                .fewest_arguments = 1,
                                .most_arguments = SIZE_MAX,
                                .options_size = sizeof(ReportOptions),
                                .declare = declare,
                                .run = run};
