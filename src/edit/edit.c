#include "src/edit/edit.h"

#include <assert.h>
#include <stdlib.h>

#define INDENT "    "

struct edit edit_begin(const struct program *program, const struct module *module)
{
    return (struct edit){program, module, .document = module->document};
}

bool edit_touches(const struct edit *edit, const struct document *document)
{
    for (size_t i = 0; i < edit->splices.count; i++)
        if (edit->splices.items[i].source == &document->source)
            return true;
    return false;
}

static const struct document *document_of(const struct edit *edit, struct span at)
{
    const struct document *document = edit->document;
    for (size_t i = 0; at.source != &document->source; i++) {
        assert(i < edit->program->modules.count);
        document = edit->program->modules.items[i]->document;
    }
    return document;
}

void edit_free(struct edit *edit)
{
    arena_free(&edit->arena);
}

bool edit_refuse(struct edit *edit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    edit->refusal = arena_vformat(&edit->arena, format, arguments);
    va_end(arguments);
    return false;
}

void edit_replace(struct edit *edit, struct span at, const char *text)
{
    assert(at.begin <= at.end && at.end <= at.source->length);
    ARRAY_PUSH(&edit->arena, &edit->splices,
               (struct splice){at.source, at.begin, at.end, arena_format(&edit->arena, "%s", text),
                               edit->splices.count});
}

/* Another part of the same file. */
static struct span span_of(struct span beside, size_t begin, size_t end)
{
    return (struct span){beside.source, (uint32_t)begin, (uint32_t)end};
}

void edit_insert_before(struct edit *edit, struct span at, const char *text)
{
    edit_replace(edit, span_of(at, at.begin, at.begin), text);
}

void edit_insert_after(struct edit *edit, struct span at, const char *text)
{
    edit_replace(edit, span_of(at, at.end, at.end), text);
}

/* At one place insertions come first, then the widest replacement. */
static int compare_splices(const void *first, const void *second)
{
    const struct splice *a = first;
    const struct splice *b = second;
    if (a->source != b->source)
        return strcmp(a->source->path, b->source->path);
    if (a->begin != b->begin)
        return a->begin < b->begin ? -1 : 1;
    if ((a->begin == a->end) != (b->begin == b->end))
        return a->begin == a->end ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

static uint32_t line_start(const char *text, uint32_t at)
{
    while (at > 0 && !is_line_end(text[at - 1]))
        at--;
    return at;
}

/* Sorts the splices, and drops those inside something that is replaced whole. */
static void order_splices(struct edit *edit)
{
    struct splice *splices = edit->splices.items;
    if (edit->splices.count > 1)
        qsort(splices, edit->splices.count, sizeof *splices, compare_splices);
    size_t kept = 0;
    for (size_t i = 0; i < edit->splices.count; i++)
        if (kept == 0 || splices[i].source != splices[kept - 1].source ||
            splices[i].begin >= splices[kept - 1].end)
            splices[kept++] = splices[i];
    edit->splices.count = kept;
}

static char *comment_text(struct edit *edit, const char *text, const struct token *comment)
{
    return arena_string(&edit->arena, text + comment->begin, comment->end - comment->begin);
}

/* For the text of each comment that the splices bring, how often they do. */
static struct map count_brought_comments(struct edit *edit)
{
    struct map counts = {0};
    for (size_t s = 0; s < edit->splices.count; s++) {
        const char *text = edit->splices.items[s].text;
        token_list comments = {0};
        if (strstr(text, "//"))
            tokenise(&edit->arena, &(struct source){"", text, (uint32_t)strlen(text)},
                     &(token_list){0}, &comments);
        for (size_t i = 0; i < comments.count; i++) {
            const char *comment = comment_text(edit, text, &comments.items[i]);
            if (!map_get(&counts, comment))
                map_put(&edit->arena, &counts, comment, ARENA_NEW(&edit->arena, size_t));
            ++*(size_t *)map_get(&counts, comment);
        }
    }
    return counts;
}

/* Puts the comments that a splice removes, and that none brings back, above the last line of `out`.
 * A line of comment may stand between any two lines. */
static void keep_comments(struct edit *edit, const struct splice *splice, struct map *brought,
                          const char *line_end, struct text *out)
{
    const token_list *comments =
        &document_of(edit, (struct span){.source = splice->source})->comments;
    const char *text = splice->source->text;
    const size_t end = token_search(comments, splice->end);
    for (size_t i = token_search(comments, splice->begin); i < end; i++) {
        const char *comment = comment_text(edit, text, &comments->items[i]);
        size_t *count = map_get(brought, comment);
        if (count && *count > 0) {
            --*count;
            continue;
        }
        const char *indent = text + line_start(text, splice->begin);
        const char *line = arena_format(&edit->arena, "%.*s%s%s", (int)strspn(indent, " \t"),
                                        indent, comment, line_end);
        size_t at = line_start(text_string(out), (uint32_t)out->length);
        if (strncmp(text_string(out) + at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            at += strlen(BYTE_ORDER_MARK);
        text_splice(out, at, at, line, strlen(line));
    }
}

void edit_result(struct edit *edit, const struct document *document, struct text *out)
{
    const struct source *source = &document->source;
    const char *first_end = source->text + strcspn(source->text, "\r\n");
    const char *line_end = first_end[0] != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";
    order_splices(edit);
    struct map brought = count_brought_comments(edit);
    uint32_t done = 0;
    for (size_t i = 0; i < edit->splices.count; i++) {
        const struct splice *splice = &edit->splices.items[i];
        if (splice->source != source)
            continue;
        text_append(out, source->text + done, splice->begin - done);
        if (!edit->deletes)
            keep_comments(edit, splice, &brought, line_end, out);
        for (const char *at = splice->text; *at; at++)
            text_append(out, *at == '\n' ? line_end : at, *at == '\n' ? strlen(line_end) : 1);
        done = splice->end;
    }
    text_append(out, source->text + done, source->length - done);
}

const char *edit_text(struct edit *edit, struct span at)
{
    char *copy = arena_string(&edit->arena, span_text(at), span_length(at));
    char *to = copy;
    for (const char *from = copy; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *to++ = (char)(*from == '\r' ? '\n' : *from);
    *to = '\0';
    return copy;
}

const char *edit_excerpt(struct edit *edit, struct edit *changes, struct span at)
{
    changes->deletes = true;
    edit_replace(changes, span_of(at, 0, at.begin), "");
    edit_replace(changes, span_of(at, at.end, at.source->length), "");
    struct text text = {0};
    edit_result(changes, document_of(changes, at), &text);
    const struct source changed = {"", text_string(&text), (uint32_t)text.length};
    const char *excerpt = edit_text(edit, (struct span){&changed, 0, changed.length});
    text_free(&text);
    return excerpt;
}

const char *edit_comments(struct edit *edit, struct span at, struct span except, const char *ending)
{
    const token_list *comments = &document_of(edit, at)->comments;
    struct text text = {0};
    const size_t end = token_search(comments, at.end);
    for (size_t i = token_search(comments, at.begin); i < end; i++) {
        const struct token *comment = &comments->items[i];
        if (comment->begin >= except.begin && comment->begin < except.end)
            continue;
        text_append(&text, at.source->text + comment->begin, comment->end - comment->begin);
        text_add(&text, ending);
    }
    const char *found = arena_string(&edit->arena, text_string(&text), text.length);
    text_free(&text);
    return found;
}

const char *edit_indented(struct edit *edit, const char *lines, const char *indent)
{
    struct text text = {0};
    for (; *lines; lines += *lines == '\n') {
        const int length = (int)strcspn(lines, "\n");
        text_format(&text, "%s%.*s\n", length == 0 ? "" : indent ? indent : INDENT, length, lines);
        lines += length;
    }
    const char *indented = arena_string(&edit->arena, text_string(&text), text.length);
    text_free(&text);
    return indented;
}

/* The first token at or after its start. */
static const struct token *token_at(const struct edit *edit, struct span at)
{
    const token_list *tokens = &document_of(edit, at)->tokens;
    return &tokens->items[token_search(tokens, at.begin)];
}

static const struct token *token_after(const struct edit *edit, struct span at)
{
    return token_at(edit, span_of(at, at.end, at.end));
}

struct span edit_grouped(const struct edit *edit, struct span at)
{
    /* Something precedes every expression, and a name before a bracket makes it a call's. */
    const struct token *before = token_at(edit, at) - 1;
    const struct token *after = token_after(edit, at);
    for (; before->kind == TOKEN_OPEN_ROUND && before[-1].kind != TOKEN_NAME &&
           after->kind == TOKEN_CLOSE_ROUND;
         before--, after++)
        at = span_of(at, before->begin, after->end);
    return at;
}

/* Without the comments above. False if something else shares its lines. */
static bool find_own_lines(struct span at, struct span *lines)
{
    const char *text = at.source->text;
    uint32_t begin = at.begin;
    while (begin > 0 && (text[begin - 1] == ' ' || text[begin - 1] == '\t'))
        begin--;
    const char *end = text + at.end + strspn(text + at.end, ", \t");
    if (strncmp(end, "//", 2) == 0)
        end += strcspn(end, "\r\n");
    if ((begin > 0 && !is_line_end(text[begin - 1])) || !is_line_end(*end))
        return false;
    *lines = span_of(at, begin, (size_t)(end - text) + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1));
    return true;
}

struct span edit_lines(struct span at)
{
    const char *text = at.source->text;
    struct span lines;
    if (!find_own_lines(at, &lines))
        return at;
    while (lines.begin > 1) {
        const uint32_t above = line_start(
            text, lines.begin - (strncmp(text + lines.begin - 2, "\r\n", 2) == 0 ? 2 : 1));
        if (strncmp(text + above + strspn(text + above, " \t"), "//", 2) != 0)
            break;
        lines.begin = above;
    }
    return lines;
}

static bool has_own_lines(struct span at)
{
    return edit_lines(at).end != at.end;
}

static const char *indent_of(struct edit *edit, struct span at)
{
    return edit_text(edit, span_of(at, line_start(at.source->text, at.begin), at.begin));
}

struct item_list edit_operand_list(struct edit *edit, const struct expr *expr)
{
    struct item_list list = {.close = span_of(expr->at, expr->at.end - 1, expr->at.end)};
    for (size_t i = 0; i < expr->operands.count; i++) {
        const struct operand *operand = &expr->operands.items[i];
        const struct span value = edit_grouped(edit, operand->value->at);
        ARRAY_PUSH(&edit->arena, &list.items,
                   operand->label ? span_join(operand->label->at, value) : value);
    }
    return list;
}

struct item_list edit_pin_list(struct edit *edit, const struct proc_decl *proc, bool inputs)
{
    const pin_decls *pins = inputs ? &proc->inputs : &proc->outputs;
    const struct token *close =
        token_after(edit, pins->count ? ARRAY_LAST(pins).at : proc->name.at);
    while (close->kind != TOKEN_CLOSE_ROUND)
        close++;
    struct item_list list = {.close = span_of(proc->at, close->begin, close->end)};
    for (size_t i = 0; i < pins->count; i++)
        ARRAY_PUSH(&edit->arena, &list.items, pins->items[i].at);
    return list;
}

static void ensure_comma_after(struct edit *edit, struct span item)
{
    if (token_after(edit, item)->kind != TOKEN_COMMA)
        edit_insert_after(edit, item, ",");
}

void edit_insert_item(struct edit *edit, const struct item_list *list, size_t index,
                      const char *text)
{
    assert(index <= list->items.count);
    if (list->items.count == 0) {
        edit_insert_before(edit, list->close, text);
        return;
    }
    const struct span beside = list->items.items[index > 0 ? index - 1 : 0];
    if (has_own_lines(beside)) {
        const struct span lines = edit_lines(beside);
        ensure_comma_after(edit, beside);
        (index > 0 ? edit_insert_after : edit_insert_before)(
            edit, lines, arena_format(&edit->arena, "%s%s,\n", indent_of(edit, beside), text));
    } else if (index > 0) {
        edit_insert_after(edit, beside,
                          arena_format(&edit->arena,
                                       strncmp(text, "//", 2) == 0 ? ",\n" INDENT "%s" : ", %s",
                                       text));
    } else {
        edit_insert_before(edit, beside, arena_format(&edit->arena, "%s, ", text));
    }
}

/* The last item has no comma of its own, so it takes the one after what stays on its line. */
static uint32_t start_of_last_removal(const struct edit *edit, const struct item_list *list,
                                      const bool *gone)
{
    const struct span *items = list->items.items;
    size_t first = list->items.count - 1;
    for (; first > 0 && !token_at(edit, items[first])->newlines; first--)
        if (!gone[first - 1])
            return items[first - 1].end;
    return items[first].begin;
}

void edit_remove_items(struct edit *edit, const struct item_list *list, const bool *gone)
{
    for (size_t i = 0; i < list->items.count; i++) {
        if (!gone[i])
            continue;
        struct span item = list->items.items[i];
        const struct token *after = token_after(edit, item);
        if (has_own_lines(item) && (after->kind != TOKEN_COMMA || !after->newlines))
            item = edit_lines(item);
        else if (after->kind == TOKEN_COMMA)
            item.end = after->end + (uint32_t)strspn(item.source->text + after->end, " \t");
        else
            item.begin = start_of_last_removal(edit, list, gone);
        edit_replace(edit, item, "");
    }
}

void edit_remove_item(struct edit *edit, const struct item_list *list, size_t index)
{
    assert(index < list->items.count);
    bool *gone = ARENA_ARRAY(&edit->arena, bool, list->items.count);
    gone[index] = true;
    edit_remove_items(edit, list, gone);
}

/* The lines of an item, with a comma after it if its neighbour has one. */
static const char *lines_to_swap(struct edit *edit, struct span item, bool with_comma)
{
    const struct span lines = edit_lines(item);
    const bool has_comma = token_after(edit, item)->kind == TOKEN_COMMA;
    return arena_format(
        &edit->arena, "%s%s%s", edit_text(edit, span_of(item, lines.begin, item.end)),
        with_comma && !has_comma ? "," : "", edit_text(edit, span_of(item, item.end, lines.end)));
}

void edit_swap(struct edit *edit, struct span first, struct span second)
{
    if (!has_own_lines(first) || !has_own_lines(second)) {
        edit_replace(edit, first, edit_text(edit, second));
        edit_replace(edit, second, edit_text(edit, first));
        return;
    }
    const bool commas = token_after(edit, first)->kind == TOKEN_COMMA;
    edit_replace(edit, edit_lines(first), lines_to_swap(edit, second, commas));
    edit_replace(edit, edit_lines(second), lines_to_swap(edit, first, commas));
}

void edit_insert_rows(struct edit *edit, const struct proc_decl *proc, size_t index,
                      const char *rows)
{
    assert(index <= proc->rows.count);
    const struct row *beside =
        proc->rows.count ? &proc->rows.items[index > 0 ? index - 1 : 0] : NULL;
    const bool on_own_lines = beside && has_own_lines(beside->at);
    rows = edit_indented(edit, rows, on_own_lines ? indent_of(edit, beside->at) : NULL);
    if (on_own_lines) {
        const struct span lines = edit_lines(beside->at);
        (index > 0 ? edit_insert_after : edit_insert_before)(edit, lines, rows);
    } else {
        const bool at_end = index == proc->rows.count;
        const uint32_t at =
            at_end ? proc->at.end - (span_text(proc->at)[span_length(proc->at) - 1] == '}')
                   : proc->rows.items[index].at.begin;
        const bool starts_line = at == line_start(proc->at.source->text, at);
        edit_insert_before(edit, span_of(proc->at, at, at),
                           arena_format(&edit->arena, "%s%s%s", starts_line ? "" : "\n", rows,
                                        at_end ? "" : INDENT));
    }
}

static bool is_infix_or_prefix(const struct expr *expr)
{
    if (expr->kind == EXPR_OPERATOR)
        return !strchr("[(?", expr->name.text[0]);
    return expr->kind == EXPR_AND || expr->kind == EXPR_OR;
}

const char *edit_atom(struct edit *edit, const char *text)
{
    const struct source source = {"", text, (uint32_t)strlen(text)};
    struct diagnostics errors = {0};
    const struct expr *expr = parse_lone_expression(&edit->arena, &source, &errors);
    diagnostics_free(&errors);
    const bool bracketed = expr && text[0] == '(' && expr->at.begin > 0;
    const bool loose = expr && !bracketed && (expr->kind == EXPR_IF || is_infix_or_prefix(expr));
    return loose ? arena_format(&edit->arena, "(%s)", text) : text;
}

void edit_set_expr(struct edit *edit, const struct expr *parent, const struct expr *expr,
                   const char *text)
{
    const bool postfixed = parent && expr == parent->operands.items[0].value &&
                           (parent->kind == EXPR_MEMBER || (parent->kind == EXPR_OPERATOR &&
                                                            strcmp(parent->name.text, "[]") == 0));
    if (postfixed || (parent && is_infix_or_prefix(parent)))
        edit_replace(edit, edit_grouped(edit, expr->at), edit_atom(edit, text));
    else
        edit_replace(edit, expr->at, text);
}
