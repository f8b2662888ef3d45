#include "src/syntax/token.h"

#include "src/base/utf8.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

/* Longer punctuation comes before its prefixes. */
static const char *const spellings[TOKEN_KINDS] = {
    [TOKEN_IF] = "if",         [TOKEN_THEN] = "then",     [TOKEN_ELSE] = "else",
    [TOKEN_NOT] = "not",       [TOKEN_FOR] = "for",       [TOKEN_IN] = "in",
    [TOKEN_LET] = "let",       [TOKEN_TRUE] = "true",     [TOKEN_FALSE] = "false",
    [TOKEN_X] = "X",           [TOKEN_Y] = "Y",           [TOKEN_Z] = "Z",
    [TOKEN_AND] = "and",       [TOKEN_OR] = "or",         [TOKEN_ARROW] = "->",
    [TOKEN_ELLIPSIS] = "...",  [TOKEN_RANGE] = "..",      [TOKEN_EQUAL] = "==",
    [TOKEN_UNEQUAL] = "!=",    [TOKEN_AT_MOST] = "<=",    [TOKEN_AT_LEAST] = ">=",
    [TOKEN_LESS] = "<",        [TOKEN_GREATER] = ">",     [TOKEN_PLUS] = "+",
    [TOKEN_MINUS] = "-",       [TOKEN_TIMES] = "*",       [TOKEN_OVER] = "/",
    [TOKEN_BIND] = "=",        [TOKEN_COMMA] = ",",       [TOKEN_COLON] = ":",
    [TOKEN_DOT] = ".",         [TOKEN_UNWIRED] = "?",     [TOKEN_OPEN_ROUND] = "(",
    [TOKEN_CLOSE_ROUND] = ")", [TOKEN_OPEN_SQUARE] = "[", [TOKEN_CLOSE_SQUARE] = "]",
    [TOKEN_OPEN_BRACE] = "{",  [TOKEN_CLOSE_BRACE] = "}",
};

const char *token_spelling(enum token_kind kind)
{
    return spellings[kind];
}

static bool starts_with(const char *text, const char *prefix)
{
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* The length of the letter, digit or underscore here, or 0. */
static size_t word_character(const char *at)
{
    if ((unsigned char)*at >= 0x80) {
        const struct utf8_char read = utf8_read(at, strnlen(at, UTF8_MAX_BYTES));
        const bool combining_accent = read.code >= 0x300 && read.code < 0x370;
        return read.letter || combining_accent ? read.length : 0;
    }
    const int lower = *at | 0x20;
    return (lower >= 'a' && lower <= 'z') || is_digit(*at) || *at == '_';
}

static const char *skip_word(const char *at)
{
    for (size_t length; (length = word_character(at)) > 0;)
        at += length;
    return at;
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

static const char *skip_number(const char *at)
{
    at = skip_digits(at);
    if (at[0] == '.' && at[1] != '.' && (is_digit(at[1]) || !word_character(at + 1)))
        at = skip_digits(at + 1);
    if ((at[0] == 'e' || at[0] == 'E') && (at[1] == '-' || at[1] == '+') && is_digit(at[2]))
        at += 2;
    at = skip_word(at);
    return *at == '%' ? at + 1 : at;
}

static enum token_kind scan_string(const char *at, const char **end)
{
    for (at++; *at && !strchr("\"\r\n", *at); at++)
        if (at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
            at++;
    *end = *at == '"' ? at + 1 : at;
    return *at == '"' ? TOKEN_STRING : TOKEN_STRAY;
}

static enum token_kind scan_word(const char *at, const char **end)
{
    *end = skip_word(at);
    for (enum token_kind kind = TOKEN_IF; token_is_reserved(kind); kind++)
        if (starts_with(at, spellings[kind]) && at + strlen(spellings[kind]) == *end)
            return kind;
    return TOKEN_NAME;
}

static enum token_kind scan(const char *at, const char **end)
{
    if (starts_with(at, "//")) {
        *end = at + strcspn(at, "\r\n");
        while ((*end)[-1] == ' ' || (*end)[-1] == '\t')
            --*end;
        return TOKEN_COMMENT;
    }
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        *end = skip_number(at);
        return TOKEN_NUMBER;
    }
    if (word_character(at))
        return scan_word(at, end);
    if (*at == '"')
        return scan_string(at, end);
    if (*at == '#') {
        *end = skip_word(at + 1);
        return TOKEN_COLOUR;
    }
    for (enum token_kind kind = TOKEN_ARROW; kind < TOKEN_KINDS; kind++) {
        if (starts_with(at, spellings[kind])) {
            *end = at + strlen(spellings[kind]);
            return kind;
        }
    }
    *end = at + utf8_read(at, strnlen(at, UTF8_MAX_BYTES)).length;
    return TOKEN_STRAY;
}

static const char *skip_space(const char *at, uint8_t *newlines)
{
    for (;;) {
        if ((at[0] == '\n' || (at[0] == '\r' && at[1] != '\n')) && *newlines < 2)
            ++*newlines;
        if (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            at++;
        else if (starts_with(at, NO_BREAK_SPACE))
            at += strlen(NO_BREAK_SPACE);
        else if (starts_with(at, BYTE_ORDER_MARK))
            at += strlen(BYTE_ORDER_MARK);
        else
            return at;
    }
}

void tokenise(struct arena *arena, const struct source *source, token_list *tokens,
              token_list *comments)
{
    const char *at = source->text;
    for (struct token token = {.newlines = 1};; token.newlines = 0) {
        at = skip_space(at, &token.newlines);
        token.begin = (uint32_t)(at - source->text);
        token.kind = (uint8_t)(*at ? scan(at, &at) : TOKEN_END);
        token.end = (uint32_t)(at - source->text);
        token_list *list = token.kind == TOKEN_COMMENT ? comments : tokens;
        ARRAY_PUSH(arena, list, token);
        if (token.kind == TOKEN_END)
            return;
    }
}

size_t token_search(const token_list *list, uint32_t offset)
{
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (list->items[middle].begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
