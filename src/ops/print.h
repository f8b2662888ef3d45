/* Values as text. */
#ifndef CORBEL_OPS_PRINT_H
#define CORBEL_OPS_PRINT_H

#include "src/base/stop.h"
#include "src/base/text.h"
#include "src/ops/value.h"

enum print_style {
    PRINT_JSON,
    PRINT_PLAIN, /* as written in a file, where the type can be */
    PRINT_BRIEF, /* the same with six digits */
};

/* Stops once `out` is longer than `limit`, and then returns false. */
bool value_print(struct text *out, struct type type, const void *value, enum print_style style,
                 size_t limit);

/* The same, but it also gives up when it is stopped. `stop` may be NULL. */
bool value_print_until(struct text *out, struct type type, const void *value,
                       enum print_style style, size_t limit, struct stop *stop);

#endif
