#include <string.h>

#include "bench/results/json.h"
#include "bench/results/reporters.h"
#include "bench/results/results_json.h"

static void print_value(FILE *stream, const json_t *value) {
    if (json_is_number(value))
        fprintf(stream, "%.15g", json_number_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", stream);
    const char *text = json_string_value(value);
    if (!text)
        return;
    /* A spreadsheet would take these for the start of a formula. */
    fputs(*text && strchr("=+-@\t\r", *text) ? "\"'" : "\"", stream);
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "\"%c" : "%c", *text);
    fputc('"', stream);
}

static void print_row(FILE *stream, json_t *columns, const json_t *row) {
    const char *key, *separator = "";
    json_t *unused;
    json_object_foreach (columns, key, unused) {
        fputs(separator, stream);
        separator = ",";
        if (row)
            print_value(stream, json_object_get(row, key));
        else
            fputs(key, stream);
    }
    fputc('\n', stream);
}

void csv_print(FILE *stream, const Results *results) {
    json_t *document = results_to_json(results);
    json_t *columns = json_pack("{sn sn sn sn sn sn sn sn sn sn}", "name", "iterations",
                                "real_time", "cpu_time", "time_unit", "bytes_per_second",
                                "items_per_second", "label", "error_occurred", "error_message"),
           *row;
    size_t index;
    json_array_foreach (json_object_get(document, "benchmarks"), index, row)
        json_object_update_missing(columns, row);
    json_object_del(columns, "query_times");
    print_row(stream, columns, nullptr);
    json_array_foreach (json_object_get(document, "benchmarks"), index, row)
        print_row(stream, columns, row);
    json_array_foreach (json_object_get(document, "not_measured"), index, row) {
        const bool is_fault =
            strcmp(text_in(row, "status"), benchmark_status_names[BENCHMARK_NOT_APPLICABLE]) != 0;
        json_t *error = json_pack("{s:b, s:s}", "error_occurred", is_fault, "error_message",
                                  text_in(row, "reason"));
        json_object_update(error, row);
        print_row(stream, columns, error);
        json_decref(error);
    }
    json_decref(columns);
    json_decref(document);
}
