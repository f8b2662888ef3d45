/* The values of numbers, strings and colours. */
#include "src/syntax/parser.h"

#include "src/base/utf8.h"
#include "src/model/rgba.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void read_number(struct parser *parser, struct expr *expr, struct span at, bool negative)
{
    const char *text = arena_format(parser->arena, "%s%.*s", negative ? "-" : "",
                                    (int)span_length(at), span_text(at));
    char *unit;
    errno = 0;
    expr->kind = EXPR_INT;
    expr->integer = strtoll(text, &unit, 10);
    if (*unit == '\0') {
        if (errno == ERANGE)
            parser_fail(parser, at, "this number is too large for an Int; write it as a Float");
        return;
    }
    const bool hexadecimal = *unit == 'x' || *unit == 'X';
    expr->number = hexadecimal ? 0 : strtod(text, &unit);
    if (*unit == '\0')
        expr->kind = EXPR_FLOAT;
    else if (strcmp(unit, "%") == 0)
        expr->kind = EXPR_PERCENT;
    else if (strcmp(unit, "fr") == 0)
        expr->kind = EXPR_SHARES;
    else
        parser_fail(parser, at,
                    "a number cannot end in '%s': only in %% or fr, as lengths are always metres "
                    "and angles degrees",
                    unit);
    if (!isfinite(expr->number))
        parser_fail(parser, at, "this number is too large for a Float");
}

/* Reads \uXXXX, or gives a value that is no character. */
static uint32_t read_code_unit(const char **at)
{
    if (strncmp(*at, "\\u", 2) != 0 || strspn(*at + 2, "0123456789abcdefABCDEF") < 4)
        return UINT32_MAX;
    char digits[5] = {0};
    memcpy(digits, *at + 2, 4);
    *at += 6;
    return (uint32_t)strtoul(digits, NULL, 16);
}

/* Returns the number of bytes that the escape stands for, or 0 if it is not one of JSON's. */
static size_t read_escape(const char **at, char *out)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = strchr(letters, (*at)[1]);
    if (letter) {
        *out = meanings[letter - letters];
        *at += 2;
        return 1;
    }
    uint32_t code = read_code_unit(at);
    if (code >> 10 == 0xd800 >> 10) {
        const uint32_t low = read_code_unit(at);
        if (low >> 10 != 0xdc00 >> 10)
            return 0;
        code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    return utf8_write(code, out);
}

static void read_string(struct parser *parser, struct expr *expr, struct span at)
{
    char *bytes = arena_zeroed(parser->arena, span_length(at), 1);
    const char *end = span_text(at) + span_length(at) - 1;
    expr->kind = EXPR_STRING;
    expr->name = (struct name){bytes, at};
    for (const char *from = span_text(at) + 1; from < end && !parser->failed;) {
        if (*from != '\\') {
            bytes[expr->string_length++] = *from++;
            continue;
        }
        const uint32_t offset = (uint32_t)(from - at.source->text);
        const size_t length = read_escape(&from, bytes + expr->string_length);
        expr->string_length += length;
        if (length == 0)
            parser_fail(parser, (struct span){at.source, offset, offset + 1},
                        "this is not one of JSON's escapes; write a backslash as \\\\");
    }
}

static void read_colour(struct parser *parser, struct expr *expr, struct span at)
{
    uint32_t rgba = 0;
    if (!rgba_parse(span_text(at), span_length(at), &rgba))
        parser_fail(parser, at, "a colour is #rrggbb or #rrggbbaa%s",
                    span_length(at) == 1 ? "; a comment starts with //" : "");
    expr->kind = EXPR_COLOUR;
    expr->integer = rgba;
}

void parse_literal(struct parser *parser, struct expr *expr, bool negative)
{
    const struct token *token = parser->next++;
    const struct span at = parser_span(parser, token);
    if (token->kind == TOKEN_NUMBER)
        read_number(parser, expr, at, negative);
    else if (token->kind == TOKEN_STRING)
        read_string(parser, expr, at);
    else
        read_colour(parser, expr, at);
}
