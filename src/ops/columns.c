/* Operators that read a column of a table. */
#include "src/io/table_numbers.h"
#include "src/ops/convert.h"
#include "src/ops/table.h"

struct column_reading {
    struct text_table table;
    size_t column;
    struct block *list; /* the result, with room for every line */
};

/* False after op_fail, if the table has an error. */
static bool finish(struct op_call *call, const struct column_reading *reading)
{
    const char *error = reading->table.scanner.error;
    if (error)
        op_fail(call, "%s", error);
    arena_free(&call->scratch);
    return !error;
}

static size_t count_lines(const struct mesh_file *file)
{
    size_t lines = 1;
    for (const char *at = file->bytes; at < file->bytes + file->length; at++)
        lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return lines;
}

static bool begin(struct op_call *call, struct column_reading *reading)
{
    const struct mesh_file *file = pin_file(call, 0, FILE_AS_BYTES);
    if (!file)
        return false;
    const struct block *given = pin_list(call, 1);
    const char *heading = arena_string(&call->scratch, given->items, given->count);
    const struct scanner scanner =
        scanner_start(&call->scratch, file->path, file->bytes, file->length);
    if (!table_open(&reading->table, scanner, &heading, 1) ||
        !table_find_column(&reading->table, heading, &reading->column))
        return finish(call, reading);
    give_list(call, count_lines(file));
    reading->list = *(struct block **)op_result(call);
    reading->list->count = 0;
    call->fuel -= (int64_t)file->length;
    return true;
}

static bool load_numbers(struct op_call *call)
{
    const struct any *given = pin(call, 2);
    const bool has_default = given->type.depth == 0;
    double fallback = 0;
    struct column_reading reading;
    if ((has_default &&
         !value_convert(call, type_of(TYPE_ANY), given, type_of(TYPE_FLOAT), &fallback)) ||
        !begin(call, &reading))
        return false;
    struct number_column column = {.index = reading.column};
    while (table_next_row(&reading.table)) {
        double *number = (double *)reading.list->items + reading.list->count++;
        const bool is_other = table_number(&reading.table, &column, number) == CELL_IS_OTHER;
        if (is_other && !has_default)
            table_fail_cell(&reading.table, reading.column,
                            "is no number; to put one in its place, give a default");
        if (is_other)
            *number = fallback;
        if (!op_may_continue(call))
            return false;
    }
    return finish(call, &reading);
}

static bool load_texts(struct op_call *call)
{
    struct column_reading reading;
    if (!begin(call, &reading))
        return false;
    while (table_next_row(&reading.table)) {
        const struct word cell = record_cell(&reading.table.row, reading.column);
        struct block *string = block_new_string(&call->heap, op_scope(call), cell.length);
        memcpy(string->items, cell.text, cell.length);
        ((struct block **)reading.list->items)[reading.list->count++] = string;
        if (!op_may_continue(call))
            return false;
    }
    return finish(call, &reading);
}

static const struct op ops[] = {
    {"load_numbers", "(path: String, heading: String, default: Any = []) -> (numbers: [Float])",
     load_numbers,
     .help = "The column of a CSV or other text table under a heading, in either case. A cell that "
             "is no number is an error, unless the default is a number to put in its place.",
     .example = "load_numbers(\"site.csv\", \"height\")", .flags = OP_KNOWS_PLACE | OP_COSTLY,
     .words = "csv table column data import"},
    {"load_texts", "(path: String, heading: String) -> (texts: [String])", load_texts,
     .help = "The same column as it is written. Every column of a table has as many items.",
     .example = "load_texts(\"site.csv\", \"kind\")", .flags = OP_KNOWS_PLACE | OP_COSTLY,
     .words = "csv table column data import"},
};

const struct op_family column_ops = {"Tables", ops, COUNT_OF(ops)};
