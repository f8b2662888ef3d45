/* Tables with a line of headings, under any title, and with any of the usual separators. */
#ifndef CORBEL_IO_TABLE_H
#define CORBEL_IO_TABLE_H

#include "src/io/records.h"

/* Errors are in its scanner, with their line. A copy reads on by itself. */
struct text_table {
    struct scanner scanner;
    char separator;
    struct record headings;
    const char *first_row;
    const char *row_start;
    struct record row;
};

/* The headings are the widest line near the top that has one of the `wanted` names. False after an
 * error, which lists the headings that there seem to be. */
bool table_open(struct text_table *table, struct scanner scanner, const char *const *wanted,
                size_t wanted_count);

/* In either case, and with a space, a hyphen and an underscore all alike. */
bool heading_is(struct word heading, const char *name);

/* False after an error, if there is no such column or more than one. */
bool table_find_column(struct text_table *table, const char *name, size_t *column);

/* Goes to the next row that is neither empty nor a comment. False at the end, or after an error. */
bool table_next_row(struct text_table *table);

/* Records an error on the current row, about one of its cells, and returns false. */
bool table_fail_cell(struct text_table *table, size_t column, const char *complaint);

#endif
