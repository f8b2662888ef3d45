#include "src/syntax/format.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { INDENT = 4 };

struct formatter {
    const struct document *document;
    struct text *out;
    const struct token *comment; /* the next to write */
    const struct token *comments_end;
    const struct token *previous; /* NULL at the start of a statement or row */
    bool after_prefix;            /* the previous token is a minus sign */
    bool may_leave_blank;         /* a blank line here would separate two things */
    size_t indent;                /* of the line being written */
    size_t opener_indents[MAX_NESTING + TYPE_MAX_DEPTH];
    size_t depth;
};

static bool is_opener(enum token_kind kind)
{
    return kind == TOKEN_OPEN_ROUND || kind == TOKEN_OPEN_SQUARE;
}

static bool is_closer(enum token_kind kind)
{
    return kind == TOKEN_CLOSE_ROUND || kind == TOKEN_CLOSE_SQUARE;
}

static bool ends_value(const struct token *token)
{
    return token && ((token->kind >= TOKEN_NAME && token->kind <= TOKEN_COLOUR) ||
                     (token->kind >= TOKEN_TRUE && token->kind <= TOKEN_Z) ||
                     token->kind == TOKEN_UNWIRED || is_closer(token->kind));
}

static bool needs_space(const struct formatter *formatter, const struct token *token)
{
    const enum token_kind before = formatter->previous->kind;
    const enum token_kind kind = token->kind;
    if (formatter->after_prefix || is_opener(before) || before == TOKEN_DOT ||
        before == TOKEN_RANGE)
        return false;
    if (is_opener(kind))
        return !ends_value(formatter->previous);
    if (kind == TOKEN_RANGE) /* 1...2 would be read differently */
        return formatter->document->source.text[formatter->previous->end - 1] == '.';
    return !is_closer(kind) && kind != TOKEN_COMMA && kind != TOKEN_COLON && kind != TOKEN_DOT;
}

static void write_source(const struct formatter *formatter, const struct token *token)
{
    const char *text = formatter->document->source.text + token->begin;
    struct text *out = formatter->out;
    const size_t start = out->length;
    if (token->kind == TOKEN_NUMBER && *text == '.')
        text_add(out, "0");
    text_append(out, text, token->end - token->begin);
    for (size_t i = start; token->kind == TOKEN_COLOUR && i < out->length; i++)
        out->bytes[i] = (char)tolower((unsigned char)out->bytes[i]);
}

static void write_token(struct formatter *formatter, const struct token *token, bool on_new_line)
{
    if (!on_new_line && formatter->previous && needs_space(formatter, token))
        text_add(formatter->out, " ");
    write_source(formatter, token);
    formatter->after_prefix = token->kind == TOKEN_MINUS && !ends_value(formatter->previous);
    formatter->previous = token;
}

static void start_line(struct formatter *formatter, size_t indent, bool blank_before)
{
    if (formatter->out->length > 0)
        text_add(formatter->out, blank_before && formatter->may_leave_blank ? "\n\n" : "\n");
    text_repeat(formatter->out, ' ', indent);
    formatter->indent = indent;
    formatter->may_leave_blank = true;
}

/* Writes the comments before a token. `separate` puts a blank line before the first that has a
 * line of its own; the result says whether that blank line is still owed. */
static bool write_comments(struct formatter *formatter, const struct token *token, size_t indent,
                           bool separate)
{
    for (;
         formatter->comment != formatter->comments_end && formatter->comment->begin < token->begin;
         formatter->comment++) {
        if (formatter->comment->newlines) {
            start_line(formatter, indent, separate || formatter->comment->newlines > 1);
            separate = false;
        } else {
            text_add(formatter->out, "  ");
        }
        write_source(formatter, formatter->comment);
    }
    return separate;
}

/* A line inside brackets is one step in from the line that opened them. */
static void continue_line(struct formatter *formatter, const struct token *token, size_t base)
{
    const size_t outer = formatter->depth ? formatter->opener_indents[formatter->depth - 1] : base;
    const bool starts_branch = token->kind == TOKEN_THEN || token->kind == TOKEN_ELSE;
    const bool carries_on = formatter->depth && (starts_branch || token_is_binary(token->kind)) &&
                            ends_value(formatter->previous);
    const bool closes = is_closer(token->kind) || token->kind == TOKEN_ARROW;
    const size_t inner = outer + (carries_on ? 2 * INDENT : INDENT);
    formatter->may_leave_blank = !is_opener(formatter->previous->kind);
    write_comments(formatter, token, inner, false);
    start_line(formatter, closes ? outer : inner, token->newlines > 1 && !closes);
}

/* Writes a statement, header or row: the tokens from `token` that begin before `end`. */
static const struct token *write_unit(struct formatter *formatter, const struct token *token,
                                      uint32_t end, size_t indent, bool separate)
{
    separate = write_comments(formatter, token, indent, separate);
    start_line(formatter, indent, separate || token->newlines > 1);
    formatter->previous = NULL;
    for (; token->begin < end; token++) {
        const bool commented = formatter->comment != formatter->comments_end &&
                               formatter->comment->begin < token->begin;
        const bool breaks = formatter->previous && token->newlines &&
                            (commented || token->kind != TOKEN_OPEN_BRACE);
        if (breaks)
            continue_line(formatter, token, indent);
        write_token(formatter, token, breaks);
        /* The parser has matched the brackets, and limited their nesting. */
        assert(!is_opener(token->kind) || formatter->depth < COUNT_OF(formatter->opener_indents));
        assert(!is_closer(token->kind) || formatter->depth > 0);
        if (is_opener(token->kind))
            formatter->opener_indents[formatter->depth++] = formatter->indent;
        else if (is_closer(token->kind))
            formatter->depth--;
    }
    return token;
}

static const struct token *write_proc(struct formatter *formatter, const struct token *token,
                                      const struct proc_decl *proc)
{
    const struct token *brace = token;
    while (brace->kind != TOKEN_OPEN_BRACE)
        brace++;
    token = write_unit(formatter, token, brace->end, 0, true);
    formatter->may_leave_blank = false;
    for (size_t i = 0; i < proc->rows.count; i++)
        token = write_unit(formatter, token, proc->rows.items[i].at.end, INDENT, false);
    write_comments(formatter, token, INDENT, false);
    start_line(formatter, 0, false);
    write_source(formatter, token);
    return token + 1;
}

void document_format(const struct document *document, struct text *out)
{
    assert(document->errors.error_count == 0);
    struct formatter formatter = {.document = document, .out = out, .may_leave_blank = true};
    if (document->comments.count > 0) {
        formatter.comment = document->comments.items;
        formatter.comments_end = formatter.comment + document->comments.count;
    }
    const struct token *token = document->tokens.items;
    if (document->has_version)
        token = write_unit(&formatter, token, token[1].end, 0, false);
    else
        text_format(out, "corbel %d", FORMAT_VERSION);

    size_t uses = 0;
    size_t procs = 0;
    for (bool after_use = false; token->kind != TOKEN_END;) {
        const bool is_use =
            uses < document->uses.count && document->uses.items[uses].at.begin == token->begin;
        if (is_use)
            token =
                write_unit(&formatter, token, document->uses.items[uses++].at.end, 0, !after_use);
        else
            token = write_proc(&formatter, token, &document->procs.items[procs++]);
        after_use = is_use;
    }
    write_comments(&formatter, token, 0, true);
    text_add(out, "\n");
}
