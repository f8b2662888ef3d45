#include "src/io/records.h"

#include "src/base/utf8.h"

#include <string.h>

bool records_check_encoding(struct scanner *scanner)
{
    const size_t length = (size_t)(scanner->end - scanner->begin);
    const size_t valid = utf8_valid_length(scanner->begin, length);
    if (!scanner_check_encoding(scanner))
        return false;
    if (valid == length)
        return true;
    scanner->at = scanner->begin + valid;
    return scanner_fail(scanner, *scanner->at
                                     ? "this is not UTF-8; save it as CSV with the encoding UTF-8"
                                     : "there is a zero byte, so this is no CSV file");
}

/* The DOS end-of-file mark counts as one. */
static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\x1a';
}

static bool is_hard_space(const char *at)
{
    return at[0] == '\xc2' && at[1] == '\xa0';
}

struct word word_trimmed(struct word word)
{
    const char *begin = word.text;
    const char *end = begin + word.length;
    while (begin < end && (is_blank(*begin) || (end - begin > 1 && is_hard_space(begin))))
        begin += is_blank(*begin) ? 1 : 2;
    while (begin < end && (is_blank(end[-1]) || (end - begin > 1 && is_hard_space(end - 2))))
        end -= is_blank(end[-1]) ? 1 : 2;
    return (struct word){begin, (size_t)(end - begin)};
}

/* From after the opening quote to after the closing one. Two quotes stand for one. */
static struct word scan_quoted(struct scanner *scanner)
{
    const char *start = scanner->at;
    while (scanner->at < scanner->end && (scanner->at[0] != '"' || scanner->at[1] == '"'))
        scanner->at += scanner->at[0] == '"' ? 2 : 1;
    if (scanner->at == scanner->end) {
        scanner->at = start;
        scanner_fail(scanner, "a quote is never closed");
        return (struct word){start, 0};
    }
    const struct word whole = {start, (size_t)(scanner->at++ - start)};
    if (!memchr(whole.text, '"', whole.length))
        return whole;
    char *text = arena_string(scanner->arena, whole.text, whole.length);
    size_t length = 0;
    for (const char *at = text; *at; at += *at == '"' ? 2 : 1)
        text[length++] = *at;
    return (struct word){text, length};
}

static bool is_separator(char byte, char separator)
{
    return byte == separator || (separator == ' ' && byte == '\t');
}

static struct word scan_cell(struct scanner *scanner, char separator)
{
    while (*scanner->at == ' ' || (separator == ' ' && *scanner->at == '\t'))
        scanner->at++;
    const bool is_quoted = *scanner->at == '"';
    scanner->at += is_quoted;
    const struct word quoted = is_quoted ? scan_quoted(scanner) : (struct word){0};
    const char *start = scanner->at;
    const char *end = start;
    while (*end && *end != '\n' && *end != '\r' && !is_separator(*end, separator))
        end++;
    scanner->at = end;
    return is_quoted ? quoted : word_trimmed((struct word){start, (size_t)(end - start)});
}

void scan_record(struct scanner *scanner, char separator, struct record *record)
{
    record->cells.count = 0;
    for (;; scanner->at++) {
        const struct word cell = scan_cell(scanner, separator);
        ARRAY_PUSH(scanner->arena, &record->cells, cell);
        if (!is_separator(*scanner->at, separator))
            break;
    }
    while (record->cells.count > 0 && ARRAY_LAST(&record->cells).length == 0)
        record->cells.count--;
}

bool record_check_width(struct scanner *scanner, const struct record *record, size_t width,
                        char separator)
{
    return record->cells.count <= width ||
           scanner_fail(scanner, "this row has %zu cells, not %zu%s", record->cells.count, width,
                        separator == ',' ? "; with decimal commas, put semicolons between the cells"
                                         : "");
}

void records_add_cell(struct text *out, const char *text, size_t length)
{
    bool is_plain = true;
    for (size_t i = 0; i < length; i++)
        is_plain = is_plain && !strchr(",;\" \t\r\n", text[i]);
    text_add(out, is_plain ? "" : "\"");
    for (size_t i = 0; i < length; i++)
        text_repeat(out, text[i], text[i] == '"' ? 2 : 1);
    text_add(out, is_plain ? "" : "\"");
}
