/* Files: the version, `use`, procedures and their rows. */
#include "src/syntax/document.h"

#include "src/base/memory.h"
#include "src/base/suggest.h"
#include "src/base/utf8.h"
#include "src/syntax/parser.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static enum type_base parse_type_name(struct parser *parser)
{
    const struct name name = parser_name(parser, "a type");
    if (parser->in_signature && strcmp(name.text, "T") == 0)
        return TYPE_GENERIC;
    const enum type_base base = type_base_named(name.text);
    if (base == TYPE_INVALID) {
        struct suggestion suggestion = {.typed = name.text};
        for (enum type_base known = TYPE_FIRST_WRITTEN; known < TYPE_BASE_COUNT; known++)
            suggest_offer(&suggestion, type_base_name(known));
        parser_fail(parser, name.at, "there is no type '%s'%s", name.text,
                    suggest_phrase(&suggestion));
    }
    return base;
}

static void parse_type(struct parser *parser, struct pin_decl *pin)
{
    const struct token *first = parser->next;
    while (parser_accept(parser, TOKEN_OPEN_SQUARE))
        if (++pin->type.depth == TYPE_MAX_DEPTH)
            parser_fail(parser, parser_since(parser, first), "lists are nested too deep");
    pin->type.base = (uint8_t)parse_type_name(parser);
    for (int i = 0; i < pin->type.depth; i++)
        parser_expect(parser, TOKEN_CLOSE_SQUARE);
    pin->type_at = parser_since(parser, first);
}

static void take_choices(struct parser *parser, struct pin_decl *pin, struct expr *list)
{
    bool is_literal = list->kind == EXPR_OPERATOR && strcmp(list->name.text, "[...]") == 0 &&
                      list->operands.count > 0;
    for (size_t i = 0; is_literal && i < list->operands.count; i++)
        is_literal = list->operands.items[i].value->kind == EXPR_STRING;
    if (is_literal)
        pin->choices = list;
    else
        parser_fail(parser, list->at,
                    "a String's choices are written out, as in [\"round\", \"square\"]");
}

static void parse_input_settings(struct parser *parser, struct pin_decl *pin)
{
    pin->repeats = parser->in_signature && parser_accept(parser, TOKEN_ELLIPSIS);
    if (parser_accept(parser, TOKEN_BIND)) {
        const struct token *first = parser->next;
        pin->fallback = parse_expression(parser);
        pin->fallback_at = parser_since(parser, first);
    }
    if (!parser_accept(parser, TOKEN_IN))
        return;
    struct expr *first = parse_expression(parser);
    if (type_is(pin->type, TYPE_STRING) && parser->next->kind != TOKEN_RANGE && !parser->failed) {
        take_choices(parser, pin, first);
        return;
    }
    pin->low = first;
    parser_expect(parser, TOKEN_RANGE);
    pin->high = parse_expression(parser);
}

static void parse_pins(struct parser *parser, pin_decls *pins, bool inputs)
{
    const struct token *outer = parser_open(parser, TOKEN_OPEN_ROUND);
    while (parser_next_item(parser, pins->count, TOKEN_CLOSE_ROUND)) {
        const struct token *first = parser->next;
        if (inputs && first->kind == TOKEN_NUMBER && first[-1].end == first->begin)
            parser_fail(parser, parser_span(parser, first - 1), "write decimals with a point");
        struct pin_decl pin = {
            .name = parser_name(parser, inputs ? "an input's name" : "an output's name")};
        parser_expect(parser, TOKEN_COLON);
        parse_type(parser, &pin);
        if (inputs)
            parse_input_settings(parser, &pin);
        else
            pin.row =
                parser_accept(parser, TOKEN_BIND) ? parser_name(parser, "a row's name") : pin.name;
        pin.at = parser_since(parser, first);
        if (pins->count == MAX_PINS)
            parser_fail(parser, pin.at, "a procedure has at most %d %s", MAX_PINS,
                        inputs ? "inputs" : "outputs");
        if (!parser->failed)
            ARRAY_PUSH(parser->arena, pins, pin);
    }
    parser_close(parser, TOKEN_CLOSE_ROUND, outer);
}

static void parse_inputs_and_outputs(struct parser *parser, struct proc_decl *proc)
{
    parse_pins(parser, &proc->inputs, true);
    parser_expect(parser, TOKEN_ARROW);
    const struct token *first = parser->next;
    parse_pins(parser, &proc->outputs, false);
    if (proc->outputs.count == 0)
        parser_fail(parser, parser_since(parser, first), "a procedure needs an output");
}

static bool at_end_of_rows(const struct parser *parser)
{
    return parser->next->kind == TOKEN_END || parser->next->kind == TOKEN_CLOSE_BRACE ||
           parser_at_proc(parser);
}

/* After an error, goes on from the next row or the end of the procedure. */
static void skip_to_row(struct parser *parser, const struct token *failed_from)
{
    if (parser->next == failed_from && !at_end_of_rows(parser))
        parser->next++;
    while (!at_end_of_rows(parser) && !parser_at_row(parser))
        parser->next++;
    parser->failed = false;
}

static void expect_end_of_line(struct parser *parser)
{
    const struct token *next = parser->next;
    if (next->kind == TOKEN_COMMA && next[-1].kind == TOKEN_NUMBER && next[1].kind == TOKEN_NUMBER)
        parser_fail(parser, parser_span(parser, next), "write decimals with a point");
    if (!next->newlines && next->kind != TOKEN_END && next->kind != TOKEN_CLOSE_BRACE)
        parser_expected(parser, "the end of the line");
}

static void parse_row(struct parser *parser, struct proc_decl *proc)
{
    const struct token *first = parser->next;
    struct row row = {0};
    do {
        const struct name name = parser_name(parser, "a row's name");
        if (!parser->failed)
            ARRAY_PUSH(parser->arena, &row.names, name);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_BIND);
    const struct token *value = parser->next;
    row.value = parse_expression(parser);
    expect_end_of_line(parser);
    if (parser->failed) {
        skip_to_row(parser, first);
        row.value = NULL;
        proc->broken = true;
    }
    row.at = parser_since(parser, first);
    row.value_at = parser->next > value ? parser_since(parser, value)
                                        : (struct span){row.at.source, row.at.end, row.at.end};
    ARRAY_PUSH(parser->arena, &proc->rows, row);
}

static void parse_proc(struct parser *parser, struct document *document)
{
    const struct token *first = parser->next++;
    struct proc_decl proc = {.name = parser_name(parser, "a procedure's name")};
    parse_inputs_and_outputs(parser, &proc);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    if (parser->failed) {
        skip_to_row(parser, first);
        proc.broken_header = true;
        proc.broken = true;
    }
    while (!at_end_of_rows(parser))
        parse_row(parser, &proc);
    if (!parser_accept(parser, TOKEN_CLOSE_BRACE) && !proc.broken_header) {
        diagnostics_error(parser->errors, proc.name.at, "'%s' has no closing '}'", proc.name.text);
        proc.broken = true;
    }
    proc.at = parser_since(parser, first);
    ARRAY_PUSH(parser->arena, &document->procs, proc);
}

static void parse_use(struct parser *parser, struct document *document)
{
    const struct token *first = parser->next++;
    if (parser_peek(parser) != TOKEN_STRING) {
        parser_expected(parser, "a file's path in quotes");
        return;
    }
    struct expr path = {0};
    parse_literal(parser, &path, false);
    struct use_decl use = {.path = path.name};
    if (!parser->failed && parser_is_word(parser, parser->next, "as")) {
        parser->next++;
        use.alias = parser_name(parser, "a name for the file");
    }
    expect_end_of_line(parser);
    use.at = parser_since(parser, first);
    if (!parser->failed)
        ARRAY_PUSH(parser->arena, &document->uses, use);
}

/* False if the file is of a format that cannot be read. */
static bool parse_version(struct parser *parser, struct document *document)
{
    if (!parser_is_word(parser, parser->next, "corbel"))
        return true;
    document->has_version = true;
    const struct span at = parser_span(parser, ++parser->next);
    if (!parser_accept(parser, TOKEN_NUMBER)) {
        parser_expected(parser, "the format's number");
        return true;
    }
    if (strtod(span_text(at), NULL) != FORMAT_VERSION) {
        parser_fail(parser, at, "this file is in format %.*s, but this Corbel reads format %d",
                    (int)span_length(at), span_text(at), FORMAT_VERSION);
        return false;
    }
    expect_end_of_line(parser);
    return true;
}

static bool at_statement(const struct parser *parser)
{
    return parser->next->kind == TOKEN_END || parser_at_proc(parser) ||
           (parser->next->newlines && parser_is_word(parser, parser->next, "use"));
}

static void parse_statements(struct parser *parser, struct document *document)
{
    for (;;) {
        while (parser->failed && !at_statement(parser))
            parser->next++;
        parser->failed = false;
        const struct span at = parser_span(parser, parser->next);
        if (parser->next->kind == TOKEN_END)
            return;
        if (parser_is_word(parser, parser->next, "proc"))
            parse_proc(parser, document);
        else if (parser_is_word(parser, parser->next, "use"))
            parse_use(parser, document);
        else if (parser_is_word(parser, parser->next, "corbel"))
            parser_fail(parser, at, "'corbel %d' must be the first statement", FORMAT_VERSION);
        else if (parser_at_row(parser))
            parser_fail(parser, at, "a row must be inside a 'proc'");
        else
            parser_expected(parser, "'proc' or 'use'");
    }
}

static bool check_encoding(const struct source *source, struct diagnostics *errors)
{
    const uint32_t valid = (uint32_t)utf8_valid_length(source->text, source->length);
    if (valid < source->length)
        diagnostics_error(errors, (struct span){source, valid, valid + 1},
                          "byte 0x%02x is not UTF-8 text; save the file with the encoding UTF-8",
                          (unsigned char)source->text[valid]);
    return valid == source->length;
}

static struct parser start_parser(struct arena *arena, const struct source *source,
                                  struct diagnostics *errors, token_list *tokens,
                                  token_list *comments)
{
    tokenise(arena, source, tokens, comments);
    return (struct parser){arena, source, errors, .first = tokens->items, .next = tokens->items};
}

struct parse_job {
    struct document *document;
    const char *path;
    const char *text;
    size_t length;
};

static void parse_document(void *context)
{
    const struct parse_job *job = context;
    struct document *document = job->document;
    struct arena *arena = &document->arena;
    document->source =
        (struct source){arena_format(arena, "%s", job->path),
                        arena_string(arena, job->text, job->length), (uint32_t)job->length};
    if (!check_encoding(&document->source, &document->errors))
        return;
    struct parser parser = start_parser(arena, &document->source, &document->errors,
                                        &document->tokens, &document->comments);
    if (parse_version(&parser, document))
        parse_statements(&parser, document);
}

struct document *document_parse(const char *path, const char *text, size_t length)
{
    assert(length < UINT32_MAX); /* spans are 32 bits wide */
    struct parse_job job = {memory_zeroed(1, sizeof(struct document)), path, text, length};
    if (!memory_guard(parse_document, &job)) {
        document_free(job.document);
        memory_fail();
    }
    return job.document;
}

void document_free(struct document *document)
{
    if (!document)
        return;
    diagnostics_free(&document->errors);
    arena_free(&document->arena);
    free(document);
}

struct expr *parse_lone_expression(struct arena *arena, const struct source *source,
                                   struct diagnostics *errors)
{
    if (!check_encoding(source, errors))
        return NULL;
    struct parser parser = start_parser(arena, source, errors, &(token_list){0}, &(token_list){0});
    struct expr *expr = parse_expression(&parser);
    expect_end_of_line(&parser);
    if (parser_peek(&parser) != TOKEN_END)
        parser_expected(&parser, "the end of the expression");
    return parser.failed ? NULL : expr;
}

struct proc_decl *parse_signature(struct arena *arena, const char *signature)
{
    struct source *source = ARENA_NEW(arena, struct source);
    *source = (struct source){"operator", signature, (uint32_t)strlen(signature)};
    struct diagnostics errors = {0};
    struct parser parser = start_parser(arena, source, &errors, &(token_list){0}, &(token_list){0});
    parser.in_signature = true;
    struct proc_decl *pins = ARENA_NEW(arena, struct proc_decl);
    parse_inputs_and_outputs(&parser, pins);
    assert(!parser.failed);
    return pins;
}
