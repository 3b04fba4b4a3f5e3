#include "bench/cli/maze_request.h"

#include "core/error.h"
#include "core/parallel.h"

static bool take_level(const Flag *flag, void *field, char *value) {
    LevelChoice *choice = field;
    if (choice->is_given)
        return FAIL("this command takes one graph; run takes several");
    int level = 0;
    const bool valid = parse_choice(span_of(value), flag->name, graph_level_names, &level);
    *choice = (LevelChoice){true, level};
    return valid;
}

static const Flag flags[] = {
    {"graph", "LEVEL", "grid, corner or junction", take_level, FIELD(MazeRequest, level)},
    {"threads", "N", "how many threads (default all)", take_threads, FIELD(MazeRequest, threads)},
    {},
};

void bind_maze_request(Bindings *bindings, MazeRequest *request) {
    bind_flags(bindings, flags, request);
    bind_flags(bindings, maze_flags, &request->options);
}

int request_threads(const MazeRequest *request) {
    return request->threads ? request->threads : parallel_default_threads();
}

bool request_load(const MazeRequest *request, const char *source, LoadedMaze *loaded) {
    return load_as_told(source, &request->options, request_threads(request), loaded);
}
