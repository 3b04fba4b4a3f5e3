/* What a search did, in the form that page/recording.js reads. */
#pragma once

#include "bench/pictures/pictures.h"

/* A node's time in the search with one set of scores. Step n is the nth settling, with whatever it
 * opens. */
typedef struct {
    double key, cost, estimate; /* a cost that is not known is -1 */
    uint32_t place;             /* twice its pixel's number, plus its side */
    uint32_t opened, settled, gone;
} Stay;

typedef struct {
    const Graph *graph;
    LIST(Stay) stays;
    uint32_t *latest;             /* by place: 1 more than the number of its last stay */
    uint32_t steps, restarted_at; /* the second is the number of stays before the last restart */
    bool is_cut;
} Recording;

Recording recording_create(const Graph *graph);
void recording_free(Recording *recording);

/* For an Observer, whose context is the recording. */
void recording_note(void *recording, SearchEvent event);

/* `fault` says what is wrong with the answer, or is NULL. */
void recording_write(const Recording *recording, const Solution *solution, const char *fault,
                     FILE *stream);
