#include "core/quantity.h"

#include <math.h>
#include <stdio.h>

static Quantity in_thousands(double value, const char *const *units) {
    const char *const *unit = units;
    for (; value >= 999.5 && unit[1]; unit++)
        value /= 1000;
    bool whole = value >= 99.95 || (unit == units && value == floor(value));
    Quantity quantity;
    snprintf(quantity.text, sizeof quantity.text, "%.*f %s",
             whole            ? 0
             : value >= 9.995 ? 1
                              : 2,
             value, *unit);
    return quantity;
}

Quantity quantity_of_bytes(double bytes) {
    return in_thousands(bytes, (const char *[]){"B", "kB", "MB", "GB", "TB", "PB", nullptr});
}

Quantity quantity_of_seconds(double seconds) {
    return in_thousands(seconds * 1e9, (const char *[]){"ns", "us", "ms", "s", nullptr});
}
