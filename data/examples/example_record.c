/* A small event simulator that records its queue's operations:
 *
 *     cc -O2 example_record.c -o simulate -lm && ./simulate calls.pq
 *     mazebench run --trace calls.pq
 *
 * Each caller asks a server, and sets a timer in case no reply comes. Most replies come in time,
 * and cancel their timers. Now and then the server asks for more time, which puts the timer off.
 */
#include <math.h>
#include <mazebench/record.h>
#include <stdlib.h>

enum { CALLERS = 500, EVENTS = 2 * CALLERS, STEPS = 100000 };

/* Event 2c is caller c's reply, and 2c + 1 its timer. This stands for your own heap. */
static double due[EVENTS];
static MazebenchRecord record;

static void schedule(int event, double time) {
    due[event] = time;
    mazebench_record_insert_double(&record, event, time);
}

static void reschedule(int event, double time) {
    due[event] = time;
    mazebench_record_change_double(&record, event, time);
}

static void cancel(int event) {
    due[event] = INFINITY;
    mazebench_record_cancel(&record, event);
}

static int take_next(double *now) {
    int next = 0;
    for (int event = 1; event < EVENTS; event++)
        next = due[event] < due[next] ? event : next;
    *now = due[next];
    due[next] = INFINITY;
    mazebench_record_pop(&record, next);
    return next;
}

static double delay(void) {
    return -log((rand() + 1.0) / (RAND_MAX + 1.0));
}

static void call(int caller, double now) {
    schedule(2 * caller, now + delay());
    schedule(2 * caller + 1, now + 3);
}

int main(int count, char **words) {
    if (count != 2) {
        fprintf(stderr, "usage: %s TRACE\n", words[0]);
        return 2;
    }
    if (!mazebench_record_open(&record, words[1])) {
        perror(words[1]);
        return 1;
    }
    double now = 0;
    for (int caller = 0; caller < CALLERS; caller++)
        call(caller, now);
    for (int step = 0; step < STEPS; step++) {
        const int event = take_next(&now), other = event ^ 1;
        if (event % 2 == 0 && rand() % 10 == 0) {
            schedule(event, now + delay());
            reschedule(other, now + 3);
        } else {
            cancel(other);
            call(event / 2, now);
        }
    }
    if (mazebench_record_close(&record))
        return 0;
    perror(words[1]);
    return 1;
}
