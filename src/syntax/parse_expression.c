/* Expressions. Only nesting recurses; chains of operators and of `else if` are loops. */
#include "src/syntax/parser.h"

enum level {
    LEVEL_NONE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY
};

static struct expr *parse_from_level(struct parser *parser, enum level loosest);

static struct expr *new_expr(struct parser *parser, enum expr_kind kind, const char *name)
{
    struct expr *expr = ARENA_NEW(parser->arena, struct expr);
    expr->kind = kind;
    expr->at = parser_span(parser, parser->next);
    expr->name = (struct name){name, expr->at};
    return expr;
}

static struct expr *finish(const struct parser *parser, struct expr *expr,
                           const struct token *first)
{
    expr->at = parser_since(parser, first);
    return expr;
}

static void add_operand(struct parser *parser, struct expr *expr, struct expr *operand)
{
    ARRAY_PUSH(parser->arena, &expr->operands, (struct operand){.value = operand});
}

/* Outside brackets, a bracket on the next line does not carry on the row. */
static bool continues_with(const struct parser *parser, enum token_kind kind)
{
    return parser_peek(parser) == kind && (parser->bracket || !parser->next->newlines);
}

static void parse_arguments(struct parser *parser, struct expr *call)
{
    const struct token *outer = parser_open(parser, TOKEN_OPEN_ROUND);
    while (parser_next_item(parser, call->operands.count, TOKEN_CLOSE_ROUND)) {
        struct name *label = NULL;
        const bool named = parser_peek(parser) == TOKEN_NAME && !parser_at_row(parser);
        if (named && parser->next[1].kind == TOKEN_BIND)
            parser_fail(parser, parser_span(parser, parser->next + 1),
                        "write ':' after an argument's name, not '='");
        if (named && parser->next[1].kind == TOKEN_COLON) {
            label = ARENA_NEW(parser->arena, struct name);
            *label = parser_name(parser, "an argument's name");
            parser->next++;
        }
        struct expr *value = parse_expression(parser);
        ARRAY_PUSH(parser->arena, &call->operands, (struct operand){value, label});
    }
    parser_close(parser, TOKEN_CLOSE_ROUND, outer);
}

static void parse_name_or_call(struct parser *parser, struct expr *expr)
{
    expr->kind = EXPR_NAME;
    expr->name = parser_name(parser, "a name");
    const struct token *next = parser->next;
    if (next[0].kind == TOKEN_DOT && next[1].kind == TOKEN_NAME &&
        next[2].kind == TOKEN_OPEN_ROUND && !next[2].newlines) {
        expr->alias = arena_copy(parser->arena, &expr->name, sizeof expr->name);
        parser->next++;
        expr->name = parser_name(parser, "a procedure's name");
    }
    if (continues_with(parser, TOKEN_OPEN_ROUND)) {
        expr->kind = EXPR_CALL;
        parse_arguments(parser, expr);
    }
}

static struct expr *parse_group_or_vector(struct parser *parser, struct expr *vector)
{
    const struct token *first = parser->next;
    const struct token *outer = parser_open(parser, TOKEN_OPEN_ROUND);
    while (parser_next_item(parser, vector->operands.count, TOKEN_CLOSE_ROUND))
        add_operand(parser, vector, parse_expression(parser));
    parser_close(parser, TOKEN_CLOSE_ROUND, outer);
    if (vector->operands.count == 1)
        return vector->operands.items[0].value;
    if (vector->operands.count != 3)
        parser_fail(parser, parser_since(parser, first), "a Vector has 3 numbers, not %zu%s",
                    vector->operands.count,
                    vector->operands.count > 3 ? "; write decimals with a point" : "");
    vector->name.text = "(x, y, z)";
    return finish(parser, vector, first);
}

/* NULL if no clause starts here. */
static struct clause *parse_clause(struct parser *parser)
{
    struct clause clause = {.kind = CLAUSE_IF};
    if (parser_accept(parser, TOKEN_FOR)) {
        clause.kind = CLAUSE_FOR;
        clause.name = parser_name(parser, "an item's name");
        if (parser_accept(parser, TOKEN_COMMA))
            clause.index = parser_name(parser, "an index's name");
        parser_expect(parser, TOKEN_IN);
    } else if (parser_accept(parser, TOKEN_LET)) {
        clause.kind = CLAUSE_LET;
        clause.name = parser_name(parser, "a name");
        parser_expect(parser, TOKEN_BIND);
    } else if (!parser_accept(parser, TOKEN_IF)) {
        return NULL;
    }
    clause.value = parse_expression(parser);
    if (clause.kind == CLAUSE_LET && parser_accept(parser, TOKEN_THEN)) {
        clause.start = clause.value;
        clause.value = parse_expression(parser);
    }
    return arena_copy(parser->arena, &clause, sizeof clause);
}

static void parse_clauses(struct parser *parser, struct expr *list)
{
    list->kind = EXPR_COMPREHENSION;
    int count = 0;
    for (struct clause **link = &list->clauses; (*link = parse_clause(parser));
         link = &(*link)->next)
        if (++count > MAX_NESTING)
            parser_fail(parser, (*link)->value->at, "clauses are nested more than %d deep",
                        MAX_NESTING);
}

static void parse_list(struct parser *parser, struct expr *list)
{
    list->name.text = "[...]";
    const struct token *outer = parser_open(parser, TOKEN_OPEN_SQUARE);
    while (parser_next_item(parser, list->operands.count, TOKEN_CLOSE_SQUARE)) {
        add_operand(parser, list, parse_expression(parser));
        if (list->operands.count == 1 && parser_peek(parser) == TOKEN_FOR) {
            parse_clauses(parser, list);
            parser_accept(parser, TOKEN_COMMA);
            break;
        }
    }
    parser_close(parser, TOKEN_CLOSE_SQUARE, outer);
}

static struct expr *parse_primary(struct parser *parser)
{
    const struct token *first = parser->next;
    struct expr *expr = new_expr(parser, EXPR_OPERATOR, "?");
    const enum token_kind kind = parser_at_row(parser) ? TOKEN_END : parser_peek(parser);
    switch (kind) {
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_COLOUR:
        parse_literal(parser, expr, false);
        break;
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        expr->kind = EXPR_BOOL;
        expr->integer = parser->next++->kind == TOKEN_TRUE;
        break;
    case TOKEN_X:
    case TOKEN_Y:
    case TOKEN_Z:
        expr->kind = EXPR_AXIS;
        expr->integer = parser->next++->kind - TOKEN_X;
        break;
    case TOKEN_UNWIRED:
        parser->next++;
        break;
    case TOKEN_NAME:
        parse_name_or_call(parser, expr);
        break;
    case TOKEN_OPEN_ROUND:
        return parse_group_or_vector(parser, expr);
    case TOKEN_OPEN_SQUARE:
        parse_list(parser, expr);
        break;
    case TOKEN_IF:
    case TOKEN_NOT:
        parser_fail(parser, expr->at, "put this '%s' in brackets", token_spelling(kind));
        break;
    default:
        parser_expected(parser, "a value");
    }
    return finish(parser, expr, first);
}

static struct expr *parse_postfix(struct parser *parser)
{
    const struct token *first = parser->next;
    struct expr *expr = parse_primary(parser);
    while (continues_with(parser, TOKEN_DOT) || continues_with(parser, TOKEN_OPEN_SQUARE)) {
        struct expr *whole = new_expr(parser, EXPR_OPERATOR, "[]");
        add_operand(parser, whole, expr);
        if (parser_accept(parser, TOKEN_DOT)) {
            whole->kind = EXPR_MEMBER;
            whole->name = parser_name(parser, "a member's name");
        } else {
            const struct token *outer = parser_open(parser, TOKEN_OPEN_SQUARE);
            add_operand(parser, whole, parse_expression(parser));
            parser_close(parser, TOKEN_CLOSE_SQUARE, outer);
        }
        expr = finish(parser, whole, first);
    }
    return expr;
}

static void nest(struct parser *parser)
{
    if (++parser->nesting > MAX_NESTING)
        parser_fail(parser, parser_span(parser, parser->next),
                    "this expression is nested more than %d deep; give parts of it their own rows",
                    MAX_NESTING);
}

static struct expr *parse_prefixed(struct parser *parser, enum level loosest)
{
    const struct token *first = parser->next;
    const bool minus = parser_peek(parser) == TOKEN_MINUS;
    if (!minus && (parser_peek(parser) != TOKEN_NOT || loosest > LEVEL_NOT))
        return parse_postfix(parser);
    struct expr *expr = new_expr(parser, EXPR_OPERATOR, minus ? "unary -" : "not");
    parser->next++;
    if (minus && parser_peek(parser) == TOKEN_NUMBER) {
        parse_literal(parser, expr, true);
    } else {
        nest(parser);
        add_operand(parser, expr, parse_from_level(parser, minus ? LEVEL_UNARY : LEVEL_NOT));
        parser->nesting--;
    }
    return finish(parser, expr, first);
}

static enum level binary_level(enum token_kind kind)
{
    if (!token_is_binary(kind))
        return LEVEL_NONE;
    if (kind == TOKEN_OR || kind == TOKEN_AND)
        return kind == TOKEN_OR ? LEVEL_OR : LEVEL_AND;
    if (kind == TOKEN_PLUS || kind == TOKEN_MINUS)
        return LEVEL_SUM;
    return kind == TOKEN_TIMES || kind == TOKEN_OVER ? LEVEL_PRODUCT : LEVEL_COMPARE;
}

static struct expr *parse_from_level(struct parser *parser, enum level loosest)
{
    const struct token *first = parser->next;
    struct expr *left = parse_prefixed(parser, loosest);
    for (enum level level; (level = binary_level(parser_peek(parser))) >= loosest;) {
        struct expr *whole = new_expr(parser, EXPR_OPERATOR, token_spelling(parser_peek(parser)));
        if (level <= LEVEL_AND)
            whole->kind = level == LEVEL_OR ? EXPR_OR : EXPR_AND;
        parser->next++;
        add_operand(parser, whole, left);
        add_operand(parser, whole, parse_from_level(parser, level + 1));
        left = finish(parser, whole, first);
        if (level == LEVEL_COMPARE && binary_level(parser_peek(parser)) == LEVEL_COMPARE)
            parser_fail(parser, parser_span(parser, parser->next),
                        "comparisons do not chain; join them with 'and'");
    }
    return left;
}

static struct expr *parse_choice(struct parser *parser)
{
    struct expr *whole = NULL;
    struct expr **rest = &whole;
    size_t links = 0;
    for (; parser_peek(parser) == TOKEN_IF; links++) {
        struct expr *choice = new_expr(parser, EXPR_IF, "if");
        parser->next++;
        add_operand(parser, choice, parse_expression(parser));
        parser_expect(parser, TOKEN_THEN);
        add_operand(parser, choice, parse_expression(parser));
        parser_expect(parser, TOKEN_ELSE);
        add_operand(parser, choice, NULL);
        *rest = choice;
        rest = &ARRAY_LAST(&choice->operands).value;
    }
    *rest = parse_from_level(parser, LEVEL_OR);
    for (struct expr *choice = whole; links > 0; links--) {
        choice->at.end = parser->next[-1].end;
        choice = ARRAY_LAST(&choice->operands).value;
    }
    return whole;
}

struct expr *parse_expression(struct parser *parser)
{
    nest(parser);
    struct expr *expr = parse_choice(parser);
    parser->nesting--;
    return expr;
}
