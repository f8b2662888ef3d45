/* The numbers in a table, with a decimal point or comma, and perhaps with their thousands marked.
 * Where one such as 1,200 could be either, the others in its column decide, or else the whole
 * table. */
#ifndef CORBEL_IO_TABLE_NUMBERS_H
#define CORBEL_IO_TABLE_NUMBERS_H

#include "src/io/table.h"

/* Set the index and zero the rest. */
struct number_column {
    size_t index;
    bool is_judged;
    char decimal_mark; /* 0 if nothing tells */
};

enum cell_reading {
    CELL_IS_NUMBER,
    CELL_IS_OTHER,
    CELL_IS_UNCLEAR, /* after an error in the table */
};

/* Of the table's current row. */
enum cell_reading table_number(struct text_table *table, struct number_column *column,
                               double *number);

#endif
