#include "src/syntax/parser.h"

#include "src/base/utf8.h"

#include <string.h>

void parser_fail(struct parser *parser, struct span at, const char *format, ...)
{
    if (parser->failed)
        return;
    parser->failed = true;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(parser->arena, format, arguments);
    va_end(arguments);
    diagnostics_error(parser->errors, at, "%s", message);
}

/* What people mean by characters that are not part of the language. */
static const char *stray_advice(uint32_t code)
{
    static const struct {
        uint32_t first;
        uint32_t last;
        const char *advice;
    } advice[] = {
        {0x2212, 0x2212, "; write a minus as '-'"},
        {0x2010, 0x2015, "; write a minus as '-'"},
        {0x2018, 0x201e, "; write a string in plain \"quotes\""},
        {'\'', '\'', "; write a string in double \"quotes\""},
        {0xd7, 0xd7, "; multiply with '*'"},
        {0xb0, 0xb0, "; angles are plain numbers of degrees"},
        {';', ';', "; a row ends with its line, and commas separate items"},
        {'%', '%', "; write a percentage as 25%, and a remainder as mod(a, b)"},
        {'^', '^', "; write a power as pow(a, b)"},
        {'&', '&', "; write 'and'"},
        {'|', '|', "; write 'or'"},
        {'!', '!', "; write 'not'"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        if (code >= advice[i].first && code <= advice[i].last)
            return advice[i].advice;
    return "";
}

static void fail_at_stray(struct parser *parser, struct span at)
{
    const uint32_t code = utf8_read(span_text(at), span_length(at)).code;
    if (code == '"')
        parser_fail(parser, at, "this string is not closed on its line");
    else
        parser_fail(parser, at, "unexpected character '%.*s' (U+%04X)%s", (int)span_length(at),
                    span_text(at), code, stray_advice(code));
}

void parser_expected(struct parser *parser, const char *what)
{
    const struct token *found = parser->next;
    const struct span at = parser_span(parser, found);
    const bool ran_on = found->kind == TOKEN_END || found->kind == TOKEN_CLOSE_BRACE ||
                        parser_at_row(parser) || parser_at_proc(parser);
    if (found->kind == TOKEN_STRAY)
        fail_at_stray(parser, at);
    else if (ran_on && parser->bracket)
        parser_fail(parser, parser_span(parser, parser->bracket), "this '%s' is never closed",
                    token_spelling(parser->bracket->kind));
    else if (ran_on && found->newlines && found != parser->first)
        parser_fail(parser, parser_span(parser, found - 1), "expected %s after this", what);
    else if (found->kind == TOKEN_END)
        parser_fail(parser, at, "expected %s, but the text ends", what);
    else
        parser_fail(parser, at, "expected %s, but found '%.*s'", what,
                    (int)MIN(span_length(at), 40), span_text(at));
}

bool parser_accept(struct parser *parser, enum token_kind kind)
{
    if (parser_peek(parser) != kind)
        return false;
    parser->next++;
    return true;
}

void parser_expect(struct parser *parser, enum token_kind kind)
{
    if (!parser_accept(parser, kind) && !parser->failed)
        parser_expected(parser, arena_format(parser->arena, "'%s'", token_spelling(kind)));
}

struct name parser_name(struct parser *parser, const char *what)
{
    const struct span at = parser_span(parser, parser->next);
    if (parser_accept(parser, TOKEN_NAME))
        return (struct name){arena_string(parser->arena, span_text(at), span_length(at)), at};
    if (token_is_reserved(parser_peek(parser)))
        parser_fail(parser, at, "'%s' is a reserved word, so it cannot be %s",
                    token_spelling(parser_peek(parser)), what);
    parser_expected(parser, what);
    return (struct name){"", at};
}

bool parser_is_word(const struct parser *parser, const struct token *token, const char *word)
{
    return token->kind == TOKEN_NAME && token->end - token->begin == strlen(word) &&
           strncmp(parser->source->text + token->begin, word, strlen(word)) == 0;
}

bool parser_at_row(const struct parser *parser)
{
    if (!parser->next->newlines)
        return false;
    for (const struct token *token = parser->next;; token += 2) {
        if (token->kind != TOKEN_NAME && !token_is_reserved(token->kind))
            return false;
        if (token[1].kind != TOKEN_COMMA || token[2].newlines)
            return token[1].kind == TOKEN_BIND;
    }
}

bool parser_at_proc(const struct parser *parser)
{
    return parser_is_word(parser, parser->next, "proc") && parser->next[1].kind == TOKEN_NAME &&
           !parser->next[1].newlines;
}

const struct token *parser_open(struct parser *parser, enum token_kind kind)
{
    const struct token *outer = parser->bracket;
    const struct token *opener = parser->next;
    parser_expect(parser, kind);
    parser->bracket = opener;
    return outer;
}

void parser_close(struct parser *parser, enum token_kind kind, const struct token *outer)
{
    parser_expect(parser, kind);
    parser->bracket = outer;
}

bool parser_next_item(struct parser *parser, size_t items_so_far, enum token_kind closer)
{
    if (items_so_far > 0 && !parser_accept(parser, TOKEN_COMMA) && parser_peek(parser) != closer)
        parser_expected(parser, closer == TOKEN_CLOSE_ROUND ? "',' or ')'" : "',' or ']'");
    return !parser->failed && parser_peek(parser) != closer;
}
