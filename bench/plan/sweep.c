#include "bench/plan/sweep.h"

#include <math.h>

#include "api/load.h"
#include "bench/synthetic.h"
#include "core/error.h"
#include "core/names.h"

enum { MOST_POINTS = 10000 };

static bool check_count(size_t points) {
    return points <= MOST_POINTS || FAIL("a sweep may have %d points", MOST_POINTS);
}

/* "FIRST..LASTxFACTOR". It ends with the last value that is not past LAST. */
static bool add_range(Span key, Span text, const char *dots, Names *values) {
    Span factor_text = {dots + 2, text.end};
    const Span last_text = span_take_until(&factor_text, 'x');
    if (span_length(factor_text) == 0)
        return FAIL("a range needs a factor, as in size=1000..1000000x10, or write a list, as in "
                    "braid=0/0.1/1");
    double first, last, factor;
    if (!parse_real((Span){text.at, dots}, "the start of a geometric range", 1e-9, 1e15, &first) ||
        !parse_real(last_text, "the end of the range", first, 1e15, &last) ||
        !parse_real(factor_text, "the range's factor", 1.01, 1e15, &factor))
        return false;
    const bool is_whole = !span_is(key, "braid");
    const int steps = (int)(log(last / first) / log(factor) + 1e-9);
    for (int step = 0; step <= steps; step++)
        names_add_formatted(values, is_whole ? "%.0f" : "%.10g", first * pow(factor, step));
    return true;
}

static bool add_values(Span key, Span list, Names *values) {
    do {
        const Span item = span_trimmed(span_take_until(&list, '/'));
        const char *dots = memmem(item.at, span_length(item), "..", 2);
        const bool is_every_seed = span_is(key, "seed") && !memchr(item.at, 'x', span_length(item));
        if (!dots || is_every_seed)
            names_add_formatted(values, "%.*s", (int)span_length(item), item.at);
        else if (!add_range(key, item, dots, values))
            return false;
    } while (span_length(list) > 0);
    return true;
}

static void multiply(TextList *points, Span key, const Names *values) {
    TextList longer = {};
    for (size_t i = 0; i < points->count; i++)
        for (size_t j = 0; j < values->count; j++)
            LIST_APPEND(longer, format_text("%s%s%.*s=%s", points->at[i],
                                            strchr(points->at[i], ':') ? "," : ":",
                                            (int)span_length(key), key.at, values->at[j]));
    text_list_free(points);
    *points = longer;
}

bool sweep_expand(const char *text, TextList *points, bool *is_sweep) {
    *is_sweep = false;
    const bool has_several = strchr(text, '/') || strstr(text, "..");
    if (!has_several || !(names_a_spec(text) || names_a_synthetic(text))) {
        LIST_APPEND(*points, copy_text(text));
        return true;
    }
    Span rest = span_of(text);
    LIST_APPEND(*points, span_copy(span_take_until(&rest, ':')));
    bool valid = true;
    while (valid && span_length(span_trimmed(rest)) > 0) {
        Span list = span_take_until(&rest, ',');
        const Span key = span_trimmed(span_take_until(&list, '='));
        Names values = {};
        valid = add_values(key, list, &values) && check_count(points->count * values.count);
        if (valid)
            multiply(points, key, &values);
        *is_sweep |= values.count > 1 && !span_is(key, "seed");
        names_free(&values);
    }
    return valid || FAIL_IN("%s", text);
}
