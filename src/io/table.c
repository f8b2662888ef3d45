#include "src/io/table.h"

#include "src/base/suggest.h"

#include <string.h>

enum { MOST_LINES_ABOVE = 200, MOST_LISTED = 30, MOST_SHOWN = 40 };

/* Of Latin letters in UTF-8, given the byte before. */
static unsigned char folded(unsigned char before, unsigned char byte)
{
    if (byte == '-' || byte == '_')
        return ' ';
    const bool is_capital = before == 0xc3 ? byte <= 0x9e : byte >= 'A' && byte <= 'Z';
    return is_capital ? byte | 0x20 : byte;
}

bool heading_is(struct word heading, const char *name)
{
    const struct word other = word_trimmed((struct word){name, strlen(name)});
    const unsigned char *a = (const unsigned char *)heading.text;
    const unsigned char *b = (const unsigned char *)other.text;
    if (heading.length != other.length)
        return false;
    for (size_t i = 0; i < heading.length; i++)
        if (folded(i ? a[i - 1] : 0, a[i]) != folded(i ? b[i - 1] : 0, b[i]))
            return false;
    return true;
}

/* NumPy and gnuplot put the headings in a comment. */
static void scan_headings(struct scanner *scanner, char separator, struct record *record)
{
    if (scanner->at[0] == '#' && scanner->at[1] != separator)
        scanner->at++;
    else if (scanner->at[0] == '#' && separator == ' ')
        scanner->at += 2;
    scan_record(scanner, separator, record);
    for (size_t i = 0; i < record->cells.count; i++)
        record->cells.items[i] = word_trimmed(record->cells.items[i]);
}

struct candidate {
    const char *line;
    char separator;
    bool has_wanted;
    size_t width;
};

static bool has_any(const struct record *record, const char *const *wanted, size_t wanted_count)
{
    for (size_t i = 0; i < record->cells.count; i++)
        for (size_t k = 0; k < wanted_count; k++)
            if (heading_is(record->cells.items[i], wanted[k]))
                return true;
    return false;
}

/* Any sentence has spaces, so they count only if the next line has as many cells, and neither has
 * another separator. */
static bool is_spaced_out(struct scanner below, const char *line, size_t width,
                          struct record *scratch)
{
    if (strcspn(line, ",;|") < (size_t)(below.at - line))
        return false;
    do {
        if (!scan_line(&below))
            return false;
        scan_record(&below, ' ', scratch);
    } while (scratch->cells.count == 0);
    return scratch->cells.count == width;
}

static struct candidate find_headings(struct scanner scanner, const char *const *wanted,
                                      size_t wanted_count)
{
    struct candidate best = {0};
    struct record record = {0};
    size_t lines = 0;
    do {
        for (const char *separator = ";\t,| "; *separator; separator++) {
            struct scanner trial = scanner;
            scan_headings(&trial, *separator, &record);
            const struct candidate found = {
                scanner.at, *separator, has_any(&record, wanted, wanted_count), record.cells.count};
            const bool is_better =
                found.has_wanted != best.has_wanted ? found.has_wanted : found.width > best.width;
            const bool may_be_spaced = found.has_wanted ? !best.has_wanted : best.width < 2;
            if (is_better && !trial.error &&
                (*separator != ' ' ||
                 (may_be_spaced && is_spaced_out(trial, found.line, found.width, &record))))
                best = found;
        }
    } while (++lines < MOST_LINES_ABOVE && scan_line(&scanner));
    return best;
}

/* With NULL for a name, none of several is there. */
static bool fail_for_heading(struct text_table *table, const char *name)
{
    struct arena *arena = table->scanner.arena;
    struct suggestion suggestion = {.typed = name ? name : ""};
    const char *listed = "";
    for (size_t i = 0; i < MIN(table->headings.cells.count, MOST_LISTED); i++) {
        const struct word cell = table->headings.cells.items[i];
        const char *heading = arena_string(arena, cell.text, MIN(cell.length, MOST_SHOWN));
        suggest_offer(&suggestion, heading);
        listed = arena_format(arena, "%s%s%s", listed, i ? ", " : "", heading);
    }
    if (!name)
        return scanner_fail(&table->scanner, "none of these headings is known: %s", listed);
    return scanner_fail(&table->scanner, "there is no column '%.*s'%s (it has %s%s)", MOST_SHOWN,
                        name, suggest_phrase(&suggestion), listed,
                        table->headings.cells.count > MOST_LISTED ? ", ..." : "");
}

bool table_open(struct text_table *table, struct scanner scanner, const char *const *wanted,
                size_t wanted_count)
{
    *table = (struct text_table){.scanner = scanner};
    if (!records_check_encoding(&table->scanner))
        return false;
    const struct candidate best = find_headings(scanner, wanted, wanted_count);
    if (best.width == 0)
        return scanner_fail(&table->scanner, "the table is empty");
    table->separator = best.separator;
    table->scanner.at = best.line;
    scan_headings(&table->scanner, best.separator, &table->headings);
    table->first_row = table->scanner.at;
    return best.has_wanted || fail_for_heading(table, wanted_count == 1 ? wanted[0] : NULL);
}

static size_t count_columns(const struct text_table *table, const char *name, bool exactly,
                            size_t *column)
{
    size_t count = 0;
    for (size_t i = 0; i < table->headings.cells.count; i++) {
        const struct word heading = table->headings.cells.items[i];
        if (!heading_is(heading, name) ||
            (exactly && strncmp(heading.text, name, heading.length) != 0))
            continue;
        *column = i;
        count++;
    }
    return count;
}

bool table_find_column(struct text_table *table, const char *name, size_t *column)
{
    const size_t count = count_columns(table, name, false, column);
    if (count == 0)
        return fail_for_heading(table, name);
    return count == 1 || count_columns(table, name, true, column) == 1 ||
           scanner_fail(&table->scanner, "%zu columns are headed '%.*s'", count, MOST_SHOWN, name);
}

/* A colour, or a name such as #1, is none. */
static bool is_comment(const char *line)
{
    return line[0] == '#' && strchr(" #\r\n", line[1]);
}

bool table_next_row(struct text_table *table)
{
    struct scanner *scanner = &table->scanner;
    while (!scanner->error && scan_line(scanner)) {
        if (is_comment(scanner->at))
            continue;
        table->row_start = scanner->at;
        scan_record(scanner, table->separator, &table->row);
        if (table->row.cells.count > 0)
            return !scanner->error &&
                   record_check_width(scanner, &table->row, table->headings.cells.count,
                                      table->separator);
    }
    return false;
}

bool table_fail_cell(struct text_table *table, size_t column, const char *complaint)
{
    const struct word heading = table->headings.cells.items[column];
    const struct word cell = record_cell(&table->row, column);
    table->scanner.at = table->row_start;
    return scanner_fail(&table->scanner, "'%.*s' under '%.*s' %s",
                        (int)MIN(cell.length, MOST_SHOWN), cell.text,
                        (int)MIN(heading.length, MOST_SHOWN), heading.text, complaint);
}
