/* A source text cut into tokens. */
#ifndef CORBEL_SYNTAX_TOKEN_H
#define CORBEL_SYNTAX_TOKEN_H

#include "src/base/diagnostic.h"

/* It counts as a space. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum token_kind {
    TOKEN_END,
    TOKEN_STRAY, /* a character that starts no token, or a string that is not closed */
    TOKEN_COMMENT,
    TOKEN_NAME,
    TOKEN_NUMBER, /* with any letters or % that follow it */
    TOKEN_STRING,
    TOKEN_COLOUR,

    TOKEN_IF,
    TOKEN_THEN,
    TOKEN_ELSE,
    TOKEN_NOT,
    TOKEN_FOR,
    TOKEN_IN,
    TOKEN_LET,
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_X,
    TOKEN_Y,
    TOKEN_Z,
    TOKEN_AND,
    TOKEN_OR,

    TOKEN_ARROW,
    TOKEN_ELLIPSIS,
    TOKEN_RANGE,
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
    TOKEN_AT_MOST,
    TOKEN_AT_LEAST,
    TOKEN_LESS,
    TOKEN_GREATER,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_TIMES,
    TOKEN_OVER,
    TOKEN_BIND,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_DOT,
    TOKEN_UNWIRED,
    TOKEN_OPEN_ROUND,
    TOKEN_CLOSE_ROUND,
    TOKEN_OPEN_SQUARE,
    TOKEN_CLOSE_SQUARE,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_KINDS
};

struct token {
    uint32_t begin;
    uint32_t end;
    uint8_t kind;     /* an enum token_kind */
    uint8_t newlines; /* since the token or comment before, at most 2; 1 at the start of the text */
};

typedef ARRAY(struct token) token_list;

/* Both lists are in order, and `tokens` ends with TOKEN_END. A zero byte must end the text. */
void tokenise(struct arena *arena, const struct source *source, token_list *tokens,
              token_list *comments);

/* The index of the first token that begins at or after an offset. */
size_t token_search(const token_list *list, uint32_t offset);

/* The text of a reserved word or punctuation; NULL for other kinds. */
const char *token_spelling(enum token_kind kind);

static inline bool token_is_reserved(enum token_kind kind)
{
    return kind >= TOKEN_IF && kind <= TOKEN_OR;
}

static inline bool token_is_binary(enum token_kind kind)
{
    return kind == TOKEN_AND || kind == TOKEN_OR || (kind >= TOKEN_EQUAL && kind <= TOKEN_OVER);
}

#endif
