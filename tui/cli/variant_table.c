#include "tui/cli/variant_table.h"

#include "src/base/suggest.h"
#include "src/io/table_numbers.h"

struct variant_column {
    const char *name;
    const struct pin_decl *input; /* NULL if it only names the output */
    struct number_column numbers;
    ARRAY(struct variant_value) values;
};

typedef ARRAY(struct variant_column) variant_columns;

static const char *truth_of(struct word cell)
{
    static const char *const words[][2] = {{"false", "true"}, {"no", "yes"}, {"0", "1"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        for (int truth = 0; truth < 2; truth++)
            if (word_is(cell, words[i][truth]))
                return words[0][truth];
    return NULL;
}

static const char *number_text(struct arena *arena, double number)
{
    struct text out = {0};
    text_add_float(&out, number);
    const char *copy = arena_string(arena, out.bytes, out.length);
    text_free(&out);
    return copy;
}

/* A cell of any other type is an expression, as after -D. */
static struct variant_value value_of_cell(struct text_table *table, struct variant_column *column)
{
    struct arena *arena = table->scanner.arena;
    const struct word cell = record_cell(&table->row, column->numbers.index);
    const char *text = arena_string(arena, cell.text, cell.length);
    if (!column->input || cell.length == 0)
        return (struct variant_value){.text = text};
    const struct type type = column->input->type;
    if (type_is(type, TYPE_STRING))
        return (struct variant_value){text, arena_quoted(arena, text), false};
    if (type_is(type, TYPE_BOOL) && truth_of(cell))
        return (struct variant_value){truth_of(cell), truth_of(cell), false};
    if (!type_is(type, TYPE_INT) && !type_is(type, TYPE_FLOAT) && !type_is(type, TYPE_LENGTH))
        return (struct variant_value){text, text, false};
    if (strspn(text, "0123456789") == cell.length) /* a seed may be beyond a Float's digits */
        return (struct variant_value){text, text, text[0] != '0' || cell.length == 1};
    double number;
    if (table_number(table, &column->numbers, &number) == CELL_IS_NUMBER) {
        if (type_is(type, TYPE_INT) && number != floor(number))
            table_fail_cell(table, column->numbers.index, "is no whole number");
        return (struct variant_value){number_text(arena, number), number_text(arena, number), true};
    }
    if (!type_is(type, TYPE_LENGTH))
        table_fail_cell(table, column->numbers.index, "is no number");
    return (struct variant_value){text, text, false};
}

static const struct pin_decl *input_headed(const pin_decls *inputs, struct word heading)
{
    const struct pin_decl *alike = NULL;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *name = inputs->items[i].name.text;
        if (heading_is(heading, name) &&
            (!alike || strncmp(heading.text, name, heading.length) == 0))
            alike = &inputs->items[i];
    }
    return alike;
}

/* A heading that is nearly an input's name is a slip, and any other is a note. */
static void judge_stranger(struct text_table *table, const char *heading, const pin_decls *inputs)
{
    struct suggestion suggestion = {.typed = heading};
    for (size_t i = 0; i < inputs->count; i++)
        suggest_offer(&suggestion, inputs->items[i].name.text);
    if (suggestion.best)
        scanner_fail(&table->scanner, "there is no input '%s'%s", heading,
                     suggest_phrase(&suggestion));
    else
        report_warning("%s: the column '%s' is no input, and is left out", table->scanner.path,
                       heading);
}

static variant_columns find_columns(struct text_table *table, const pin_decls *inputs,
                                    const char *output)
{
    struct arena *arena = table->scanner.arena;
    variant_columns columns = {0};
    for (size_t i = 0; i < table->headings.cells.count; i++) {
        const struct word heading = table->headings.cells.items[i];
        const struct pin_decl *input = input_headed(inputs, heading);
        const char *name = input ? arena_format(arena, "%s", input->name.text)
                                 : arena_string(arena, heading.text, heading.length);
        for (size_t k = 0; k < columns.count; k++)
            if (strcmp(columns.items[k].name, name) == 0)
                scanner_fail(&table->scanner, "two columns are headed '%s'", name);
        if (input || (output && strcasestr(output, arena_format(arena, "{%s}", name))))
            ARRAY_PUSH(arena, &columns, (struct variant_column){name, input, .numbers.index = i});
        else if (heading.length > 0)
            judge_stranger(table, name, inputs);
    }
    return columns;
}

enum status variants_read_table(struct arena *arena, variable_list *variables, const char *path,
                                const struct text *content, const pin_decls *inputs,
                                const char *output)
{
    const char **names = ARENA_ARRAY(arena, const char *, inputs->count);
    for (size_t i = 0; i < inputs->count; i++)
        names[i] = inputs->items[i].name.text;
    struct text_table table;
    if (!table_open(&table, scanner_start(arena, path, text_string(content), content->length),
                    names, inputs->count))
        return report_error(STATUS_FAULT, "%s; the headings are to be inputs of the root",
                            table.scanner.error);
    const variant_columns columns = find_columns(&table, inputs, output);
    while (table_next_row(&table)) {
        for (size_t i = 0; i < columns.count; i++) {
            const struct variant_value value = value_of_cell(&table, &columns.items[i]);
            ARRAY_PUSH(arena, &columns.items[i].values, value);
        }
    }
    if (table.scanner.error)
        return report_error(STATUS_FAULT, "%s", table.scanner.error);
    if (columns.items[0].values.count == 0)
        return report_error(STATUS_FAULT, "%s has no rows below its headings", path);
    for (size_t i = 0; i < columns.count; i++)
        ARRAY_PUSH(arena, variables,
                   (struct variable){columns.items[i].name, columns.items[i].values.count,
                                     .values = columns.items[i].values.items});
    return STATUS_OK;
}
