#include "bench/results/axes.h"

#include "bench/results/json.h"
#include "bench/synthetic.h"
#include "gen/spec.h"

/* Results spell every spec with its size first. */
static bool is_spelled_as_spec(const Label *label) {
    return !*label->source && strstr(label->instance_of, ":size=");
}

static void set_maze_axes(json_t *row, const MazeSpec *spec, const char *options) {
    const char *weights = strstr(options, "/weights:");
    set_text(row, "generator", spec->generator->name);
    set_count(row, "size", spec->width);
    set_count(row, "height", spec->height);
    set_count(row, "cells", (spec->width - 1) / 2);
    set_real(row, "braid", spec->braid);
    set_count(row, "weights",
              weights ? strtoull(strchr(weights, ':') + 1, nullptr, 10) : spec->weights);
}

/* JSON's integers have a sign, so the largest seeds are rounded. */
static void set_seed(json_t *row, uint64_t seed) {
    json_object_set_new(
        row, "seed", seed <= INT64_MAX ? json_integer((json_int_t)seed) : json_real((double)seed));
}

void set_axes(json_t *row, const Label *label) {
    const char *name = *label->maze ? label->maze : label->workload;
    MazeSpec maze;
    SyntheticSpec synthetic;
    if (!is_spelled_as_spec(label))
        return;
    if (is_spec(name) && spec_parse(name, &maze)) {
        set_maze_axes(row, &maze, label->maze_options);
        set_seed(row, maze.seed);
    } else if (is_synthetic(name) && synthetic_parse(name, &synthetic)) {
        set_count(row, "size", synthetic.size);
        set_seed(row, synthetic.seed);
    }
}

static const struct {
    const char *name, *if_unsaid;
} keys[] = {{"size", ""}, {"braid", "0"}, {"weights", "1"}};

/* The mazes of one generator, or the workloads of one kind. */
typedef struct {
    Names points, values[COUNT_OF(keys)];
    char *sweep;
} Kin;

static size_t kin_number(Names *kinds, const Label *label) {
    return names_add_formatted(kinds, "%d %.*s", *label->maze != '\0',
                               (int)strcspn(label->instance_of, ":"), label->instance_of);
}

static void add_point(Kin *kin, const char *point) {
    names_add(&kin->points, point);
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        const char *setting = strstr(point, keys[key].name),
                   *value = setting ? setting + strcspn(setting, "=") + 1 : keys[key].if_unsaid;
        names_add_formatted(&kin->values[key], "%.*s", (int)strcspn(value, ","), value);
    }
}

/* NULL unless they are a sweep. The caller frees it. */
static char *spell_sweep(const Kin *kin) {
    size_t combinations = 1;
    for (size_t key = 0; key < COUNT_OF(keys); key++)
        combinations *= kin->values[key].count;
    if (kin->points.count < 3 || kin->points.count != combinations)
        return nullptr;
    char *text = format_text("%.*s", (int)strcspn(kin->points.at[0], ":"), kin->points.at[0]);
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        const Names *values = &kin->values[key];
        if (values->count == 1 && strcmp(values->at[0], keys[key].if_unsaid) == 0)
            continue;
        append_text(&text, "%c%s=", key == 0 ? ':' : ',', keys[key].name);
        for (size_t i = 0; i < values->count; i++)
            append_text(&text, "%s%s", i > 0 ? "/" : "", values->at[i]);
    }
    return text;
}

void results_find_sweeps(Results *results) {
    LIST(Label *) loose = {};
    for (size_t i = 0; i < results->records.count; i++) {
        Label *label = &results->records.at[i].label;
        if (!*label->sweep && is_spelled_as_spec(label))
            LIST_APPEND(loose, label);
    }
    Names kinds = {};
    Kin *kin = ALLOCATE_ZEROED(Kin, loose.count + 1);
    for (size_t i = 0; i < loose.count; i++)
        add_point(&kin[kin_number(&kinds, loose.at[i])], loose.at[i]->instance_of);
    for (size_t i = 0; i < kinds.count; i++)
        kin[i].sweep = spell_sweep(&kin[i]);
    for (size_t i = 0; i < loose.count; i++) {
        const char *sweep = kin[kin_number(&kinds, loose.at[i])].sweep;
        append_text((char **)&loose.at[i]->sweep, "%s", sweep ? sweep : "");
    }
    for (size_t i = 0; i < kinds.count; i++) {
        names_free(&kin[i].points);
        for (size_t key = 0; key < COUNT_OF(keys); key++)
            names_free(&kin[i].values[key]);
        free(kin[i].sweep);
    }
    free(kin);
    names_free(&kinds);
    free(loose.at);
}
