/* What differs from one run of a command to the next. */
#ifndef CORBEL_TUI_CLI_VARIABLE_H
#define CORBEL_TUI_CLI_VARIABLE_H

#include "src/api/film.h"

struct variant_value {
    const char *text;       /* for names and labels; empty if it is left to the default */
    const char *expression; /* NULL if it sets no input */
    bool is_number;
};

/* One thing that varies. */
struct variable {
    const char *name;
    size_t count;
    size_t stride;                /* the runs for which it stays the same */
    struct variant_value *values; /* NULL for a range */
    struct frame_range range;
    bool is_file;
};

typedef ARRAY(struct variable) variable_list;

#endif
