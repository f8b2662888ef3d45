/* The lines of a table in text, cut into cells as spreadsheets and people write them. */
#ifndef CORBEL_IO_RECORDS_H
#define CORBEL_IO_RECORDS_H

#include "src/base/array.h"
#include "src/base/text.h"
#include "src/io/scanner.h"

/* A zeroed one is ready, and serves line after line. Its memory is the scanner's arena. */
struct record {
    ARRAY(struct word) cells; /* without the empty ones at its end */
};

/* False after an error, unless the whole text is UTF-8. */
bool records_check_encoding(struct scanner *scanner);

/* Reads up to the end of a line. With a space for the separator, any run of blanks is one. */
void scan_record(struct scanner *scanner, char separator, struct record *record);

/* Empty past the end. */
static inline struct word record_cell(const struct record *record, size_t index)
{
    return index < record->cells.count ? record->cells.items[index] : (struct word){"", 0};
}

/* False after an error, if it has more cells than the table. */
bool record_check_width(struct scanner *scanner, const struct record *record, size_t width,
                        char separator);

struct word word_trimmed(struct word word);

/* Appends a cell, in quotes if it needs them. */
void records_add_cell(struct text *out, const char *text, size_t length);

#endif
