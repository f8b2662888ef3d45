#include "src/io/table_numbers.h"

#include <string.h>

enum { MOST_DIGITS = 100 };

struct spelling {
    char digits[MOST_DIGITS + 1];
    size_t length;
};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool starts_with(const char *at, const char *end, const char *bytes)
{
    return (size_t)(end - at) >= strlen(bytes) && strncmp(at, bytes, strlen(bytes)) == 0;
}

/* The bytes of a mark that has just three digits after it, or 0. */
static size_t thousands_mark_at(const char *at, const char *end, char decimal_mark)
{
    const char *const marks[] = {
        decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (!starts_with(at, end, marks[i]))
            continue;
        const char *after = at + strlen(marks[i]);
        size_t digits = 0;
        while (after + digits < end && is_digit(after[digits]))
            digits++;
        return digits == 3 ? strlen(marks[i]) : 0;
    }
    return 0;
}

/* Spells it with a point and without marks. False if it has a byte that no such number has. */
static bool respell(struct word cell, char decimal_mark, struct spelling *out)
{
    const char *at = cell.text;
    const char *end = at + cell.length;
    out->length = 0;
    if (cell.length == 0 || cell.length > MOST_DIGITS)
        return false;
    if (starts_with(at, end, "\u2212")) {
        out->digits[out->length++] = '-';
        at += strlen("\u2212");
    } else if (*at == '-' || *at == '+') {
        out->digits[out->length++] = *at++;
    }
    const char *first = at;
    for (size_t run = 0; at < end;) {
        if (is_digit(*at)) {
            out->digits[out->length++] = *at++;
            run++;
            continue;
        }
        const bool may_group = run >= 1 && run <= 3 && *first != '0';
        const size_t mark = may_group ? thousands_mark_at(at, end, decimal_mark) : 0;
        if (mark == 0)
            break;
        at += mark;
        run = 0;
    }
    for (; at < end; at++) {
        if (!is_digit(*at) && *at != decimal_mark && !strchr("eE+-", *at))
            return false;
        out->digits[out->length++] = (char)(*at == decimal_mark ? '.' : *at);
    }
    out->digits[out->length] = '\0';
    return true;
}

static bool read_with(struct word cell, char decimal_mark, double *number)
{
    struct spelling spelling;
    return respell(cell, decimal_mark, &spelling) &&
           word_is_number((struct word){spelling.digits, spelling.length}, number);
}

/* The one mark with which it is a number, or 0. */
static char mark_shown_by(struct word cell)
{
    double number;
    if (!memchr(cell.text, '.', cell.length) && !memchr(cell.text, ',', cell.length))
        return 0;
    const bool takes_point = read_with(cell, '.', &number);
    if (takes_point == read_with(cell, ',', &number))
        return 0;
    return takes_point ? '.' : ',';
}

/* The first that any cell in those columns shows. */
static char mark_shown_in(const struct text_table *table, size_t first, size_t end)
{
    struct text_table again = *table;
    again.scanner.at = table->first_row;
    again.row = (struct record){0};
    while (table_next_row(&again)) {
        for (size_t i = first; i < MIN(end, again.row.cells.count); i++) {
            const char mark = mark_shown_by(word_trimmed(again.row.cells.items[i]));
            if (mark)
                return mark;
        }
    }
    return 0;
}

enum cell_reading table_number(struct text_table *table, struct number_column *column,
                               double *number)
{
    const struct word cell = word_trimmed(record_cell(&table->row, column->index));
    const bool has_comma = memchr(cell.text, ',', cell.length);
    double with_comma;
    const bool takes_point = read_with(cell, '.', number);
    const bool takes_comma =
        (has_comma || memchr(cell.text, '.', cell.length)) && read_with(cell, ',', &with_comma);
    if (!takes_comma)
        return takes_point ? CELL_IS_NUMBER : CELL_IS_OTHER;
    if (takes_point && !column->is_judged) {
        column->is_judged = true;
        column->decimal_mark = mark_shown_in(table, column->index, column->index + 1);
        if (!column->decimal_mark)
            column->decimal_mark = mark_shown_in(table, 0, SIZE_MAX);
    }
    /* Semicolons are there to leave the comma for decimals. */
    const bool is_european = table->separator == ';' && table->headings.cells.count > 1;
    if (takes_point && !column->decimal_mark && has_comma && !is_european) {
        table_fail_cell(
            table, column->index,
            "may have decimals or thousands; write it with a point, or without the comma");
        return CELL_IS_UNCLEAR;
    }
    if (!takes_point || column->decimal_mark == ',' || (!column->decimal_mark && has_comma))
        *number = with_comma;
    return CELL_IS_NUMBER;
}
