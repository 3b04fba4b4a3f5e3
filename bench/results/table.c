#include "bench/results/table.h"

#include <math.h>
#include <stdarg.h>

#include "core/quantity.h"
#include "core/text.h"

Table table_create(const char *headings) {
    Table table = {};
    for (Span rest = span_of(headings); span_length(rest) > 0; table.columns++) {
        table.flush_left |= (uint32_t)(*rest.at == '<') << table.columns;
        rest.at += *rest.at == '<';
        LIST_APPEND(table.cells, span_copy(span_take_until(&rest, '|')));
    }
    return table;
}

void table_cell_if(Table *table, bool is_shown, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *at = text; *at; at++) /* a name must not steer the terminal */
        *at = (char)((uint8_t)*at < ' ' ? '?' : *at);
    LIST_APPEND(table->cells, format_text("%s", is_shown ? text : ""));
}

void table_time(Table *table, double nanoseconds) {
    table_cell(table, "%s", isnan(nanoseconds) ? "" : quantity_of_seconds(1e-9 * nanoseconds).text);
}

void table_bytes(Table *table, double bytes) {
    table_cell(table, "%s", bytes > 0 ? quantity_of_bytes(round(bytes)).text : "");
}

void table_number(Table *table, int decimals, double number) {
    table_cell_if(table, isfinite(number), "%.*f", decimals, number);
}

static int shown_width(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

void table_print(Table *table, FILE *stream) {
    int widths[32] = {};
    for (size_t i = table->cells.count; i-- > 0;) {
        int *width = &widths[i % table->columns];
        if (i >= table->columns || *width > 0)
            *width = (int)greater_of(*width, shown_width(table->cells.at[i]));
    }
    int owed = 0; /* spaces, held back so that no line ends in them */
    for (size_t i = 0; table->cells.count > table->columns && i < table->cells.count; i++) {
        const size_t column = i % table->columns;
        const char *text = table->cells.at[i];
        const int padding = widths[column] - shown_width(text),
                  is_left = (int)(table->flush_left >> column & 1);
        if (widths[column] > 0 && *text) {
            fprintf(stream, "%*s", owed + (is_left ? 0 : padding), "");
            if (table->is_coloured && column < 2 && i >= table->columns)
                fprintf(stream, "\033[%zum%s\033[m", 32 + column, text);
            else
                fputs(text, stream);
            owed = 2 + (is_left ? padding : 0);
        } else if (widths[column] > 0) {
            owed += padding + 2;
        }
        if (column + 1 == table->columns) {
            fputc('\n', stream);
            owed = 0;
        }
    }
    text_list_free(&table->cells);
}
