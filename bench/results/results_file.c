/* The lock is on the file itself, so that none is left behind by a kill. Each save replaces the
 * file, and so locks the new one before it takes the name. */
#include "bench/results/results_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/system.h"
#include "core/error.h"

static bool still_has_name(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

static void unlock(ResultsFile *file) {
    if (file->lock >= 0)
        close(file->lock);
    file->lock = -1;
}

static bool lock(ResultsFile *file) {
    do {
        unlock(file);
        file->lock = open(file->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (file->lock < 0)
            return FAIL("cannot write %s: %m", file->name);
        if (flock(file->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            unlock(file);
            return FAIL("another run is writing %s; give this one a file of its own", file->name);
        }
    } while (!still_has_name(file->lock, file->path));
    return true;
}

static bool move_aside(const ResultsFile *file) {
    char *aside = nullptr;
    struct stat status;
    for (int number = 1; !aside || lstat(aside, &status) == 0; number++) {
        free(aside);
        aside = format_text("%s.%d.bak", file->path, number);
    }
    const bool moved = rename(file->path, aside) == 0;
    if (moved)
        tell("the earlier %s is now %s", file->name, aside);
    else
        error_set("cannot move the earlier %s aside: %m", file->name);
    free(aside);
    return moved;
}

bool results_file_is_empty(const ResultsFile *file) {
    struct stat status;
    return fstat(file->lock, &status) != 0 || status.st_size == 0;
}

bool results_file_claim(ResultsFile *file, const char *name, bool continues_it) {
    *file = (ResultsFile){name, path_past_links(name), -1};
    if (!output_check(name))
        return false;
    if (file_exists(name) && !is_regular_file(name))
        return true;
    while (lock(file)) {
        if (continues_it || results_file_is_empty(file))
            return true;
        if (!move_aside(file))
            return false;
    }
    return false;
}

bool results_file_save(ResultsFile *file, const Results *results, Reporter report) {
    Output output;
    if (!output_open(&output, file->lock >= 0 ? file->path : file->name))
        return false;
    report(output.stream, results);
    if (file->lock < 0)
        return output_close(&output, true);
    const int next_lock = fcntl(fileno(output.stream), F_DUPFD_CLOEXEC, 0);
    flock(next_lock, LOCK_EX | LOCK_NB);
    const bool saved = output_close(&output, true);
    close(saved ? file->lock : next_lock);
    file->lock = saved ? next_lock : file->lock;
    return saved;
}

void results_file_release(ResultsFile *file) {
    if (!file->path)
        return;
    if (file->lock >= 0 && results_file_is_empty(file))
        unlink(file->path);
    unlock(file);
    free(file->path);
    file->path = nullptr;
}
