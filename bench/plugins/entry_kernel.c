/* The competition runs PreprocessMap in one process and the rest in another, each on one map, so an
 * entry may keep anything in globals and need free nothing. Here each of those gets a fresh copy
 * of the entry's library, which is loaded outside the clock.
 */
#include "bench/plugins/entry_kernel.h"

#include <dlfcn.h>

#include "core/error.h"
#include "core/file.h"

typedef struct MazebenchEntry Entry;

typedef struct {
    void *handle;
    const Entry *entry;
} Copy;

typedef struct Form Form;

/* The two processes that the competition would run, and the folder that they share. */
typedef struct {
    Form *form;
    char *folder;
    Copy preprocessing, searching;
} Runs;

struct Form {
    const char *library;
    const Grid *grid;
    Runs *spare; /* for the next index */
};

static bool load_copy(const Runs *runs, const char *name, Copy *copy) {
    const Grid *grid = runs->form->grid;
    char *path = format_text("%s/%s.so", runs->folder, name);
    if (file_copy(runs->form->library, path) &&
        !(copy->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL)))
        error_set("%s", dlerror());
    free(path);
    if (!copy->handle)
        return false;
    copy->entry = dlsym(copy->handle, "mazebench_users_entry");
    copy->entry->take_map(grid_row(grid, 0), grid->stride, (int)grid->width, (int)grid->height);
    return true;
}

static void runs_close(Runs *runs) {
    if (!runs)
        return;
    if (runs->preprocessing.handle)
        dlclose(runs->preprocessing.handle);
    if (runs->searching.handle)
        dlclose(runs->searching.handle);
    folder_remove(runs->folder);
    free(runs->folder);
    free(runs);
}

static bool load_spare(Form *form) {
    if (form->spare)
        return true;
    Runs *runs = ALLOCATE(Runs, 1);
    *runs = (Runs){form, .folder = path_with_ending(form->library, "-XXXXXX")};
    if (!mkdtemp(runs->folder))
        error_set("cannot make the folder %s: %m", runs->folder);
    else if (load_copy(runs, "preprocessing", &runs->preprocessing) &&
             load_copy(runs, "searching", &runs->searching))
        form->spare = runs;
    if (!form->spare)
        runs_close(runs);
    return form->spare;
}

static void release_form(void *context) {
    runs_close(((Form *)context)->spare);
    free(context);
}

static void *convert(const SearchSetup *setup) {
    const Grid *grid = &setup->graph->maze->grid;
    if (greater_of(grid->width, grid->height) > INT16_MAX) {
        error_set("an entry's coordinates are 16 bits, so a side may be %d pixels", INT16_MAX);
        return nullptr;
    }
    Dl_info loaded;
    dladdr(setup->kernel->foreign, &loaded);
    Form *form = ALLOCATE(Form, 1);
    *form = (Form){loaded.dli_fname, grid, nullptr};
    if (load_spare(form))
        return form;
    free(form);
    return nullptr;
}

static void *prepare(const SearchSetup *setup) {
    Form *form = setup->form;
    if (!load_spare(form))
        return nullptr;
    Runs *runs = form->spare;
    form->spare = nullptr;
    char *file = format_text("%s/index", runs->folder);
    /* What it still holds at its end would go with its process, so it is no part of the index. */
    Account preprocessing = {}, *outer = meter_charge(&preprocessing);
    runs->preprocessing.entry->preprocess(file);
    meter_charge(outer);
    if (outer)
        account_add(outer, (Account){.peak = preprocessing.peak});
    runs->searching.entry->prepare(file);
    free(file);
    return runs;
}

static void release_index(void *runs) {
    Form *form = ((Runs *)runs)->form;
    runs_close(runs);
    load_spare(form);
}

typedef struct {
    const Entry *entry;
    const Grid *grid;
    Point start;
    size_t waypoints;
} State;

static void *create(const SearchSetup *setup) {
    State *state = ALLOCATE(State, 1);
    *state = (State){((Runs *)setup->index)->searching.entry, .grid = &setup->graph->grid};
    return state;
}

/* The path stays in the entry's own vector, so for now its size stands in for its length. */
static void run(void *context, const Terminal *start, const Terminal *goal, Answer *answer) {
    State *state = context;
    const Point from = state->start = start->point, to = goal->point;
    answer->length = state->waypoints =
        state->entry->find_path((int)from.x, (int)from.y, (int)to.x, (int)to.y);
    answer->outcome =
        state->waypoints > 1 || point_equals(from, to) ? OUTCOME_FOUND : OUTCOME_NO_PATH;
}

static void collect(void *context, Answer *answer) {
    const State *state = context;
    Point last = state->start;
    answer->length = 0;
    if (state->waypoints == 0)
        LIST_APPEND(answer->path, grid_index(state->grid, last));
    for (size_t i = 0; i < state->waypoints; i++) {
        int x, y;
        state->entry->waypoint(i, &x, &y);
        const Point next = {x, y};
        LIST_APPEND(answer->path,
                    grid_is_open(state->grid, next) ? grid_index(state->grid, next) : NO_NODE);
        answer->length += search_octile_cost((int64_t)gap_between(last.x, next.x),
                                             (int64_t)gap_between(last.y, next.y),
                                             OCTILE_STRAIGHT_COST, OCTILE_DIAGONAL_COST);
        last = next;
    }
}

Kernel entry_kernel(const Entry *entry) {
    return (Kernel){.name = entry->name(),
                    .summary = "",
                    .paper = "",
                    .is_complete = true,
                    .optimal = entry->is_exact ? PROMISE_ALWAYS : PROMISE_NEVER,
                    .needs_bitmap = true,
                    .needs_moves = 8,
                    .foreign = entry,
                    .never_frees = true,
                    .convert = convert,
                    .prepare = prepare,
                    .create = create,
                    .run = run,
                    .collect = collect,
                    .destroy = free,
                    .release_index = release_index,
                    .release_form = release_form};
}
