/* What the parsers of files and of expressions share.
 *
 * After an error the parser sees only the end of the text, so every rule returns without checks
 * until the row or statement skips ahead and carries on. */
#ifndef CORBEL_SYNTAX_PARSER_H
#define CORBEL_SYNTAX_PARSER_H

#include "src/syntax/token.h"
#include "src/syntax/tree.h"

struct parser {
    struct arena *arena;
    const struct source *source;
    struct diagnostics *errors;
    const struct token *first;
    const struct token *next;
    const struct token *bracket; /* the innermost that is open, or NULL */
    int nesting;
    bool failed;
    bool in_signature;
};

static inline enum token_kind parser_peek(const struct parser *parser)
{
    return parser->failed ? TOKEN_END : parser->next->kind;
}

static inline struct span parser_span(const struct parser *parser, const struct token *token)
{
    return (struct span){parser->source, token->begin, token->end};
}

/* From a token up to the last one taken. */
static inline struct span parser_since(const struct parser *parser, const struct token *first)
{
    return (struct span){parser->source, first->begin,
                         parser->next > first ? parser->next[-1].end : first->end};
}

bool parser_accept(struct parser *parser, enum token_kind kind);
void parser_expect(struct parser *parser, enum token_kind kind);

/* `what` completes "expected ...". */
struct name parser_name(struct parser *parser, const char *what);
void parser_expected(struct parser *parser, const char *what);
void parser_fail(struct parser *parser, struct span at, const char *format, ...) PRINTF_LIKE(3);

/* Whether the token is a keyword that is one only where it stands. */
bool parser_is_word(const struct parser *parser, const struct token *token, const char *word);

/* Whether a line begins at the next token with `names =`. */
bool parser_at_row(const struct parser *parser);

/* Whether the next tokens are `proc NAME`. */
bool parser_at_proc(const struct parser *parser);

/* Takes an opening bracket; pass the result to parser_close. */
const struct token *parser_open(struct parser *parser, enum token_kind kind);
void parser_close(struct parser *parser, enum token_kind kind, const struct token *outer);

/* For `while (parser_next_item(...))` over items with commas between them. */
bool parser_next_item(struct parser *parser, size_t items_so_far, enum token_kind closer);

struct expr *parse_expression(struct parser *parser);

/* Sets the expression from the next token, which is a number, string or colour. */
void parse_literal(struct parser *parser, struct expr *expr, bool negative);

#endif
