#include "src/import/openscad/csg.h"

#include "src/syntax/token.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n\f"
#define LETTERS "$_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

struct reader {
    struct arena *arena;
    const struct source *source;
    struct diagnostics *errors;
    const char *at;
    int depth;
    struct csg_node *root; /* the first with a `!` */
};

static struct span span_here(const struct reader *reader, size_t length)
{
    const uint32_t begin = (uint32_t)(reader->at - reader->source->text);
    return (struct span){reader->source, begin, begin + (uint32_t)length};
}

static bool is_at_end(const struct reader *reader)
{
    return reader->at == reader->source->text + reader->source->length;
}

static void skip_spaces(struct reader *reader)
{
    for (;;) {
        reader->at += strspn(reader->at, SPACES);
        const char *end = strncmp(reader->at, "/*", 2) == 0 ? strstr(reader->at + 2, "*/") : NULL;
        if (end)
            reader->at = end + 2;
        else if (strncmp(reader->at, "//", 2) == 0)
            reader->at += strcspn(reader->at, "\r\n");
        else
            return;
    }
}

static bool take(struct reader *reader, char mark)
{
    skip_spaces(reader);
    if (*reader->at != mark)
        return false;
    reader->at++;
    return true;
}

/* Returns false. */
static bool fail_for(struct reader *reader, const char *wanted)
{
    skip_spaces(reader);
    if (is_at_end(reader))
        diagnostics_error(reader->errors, span_here(reader, 0),
                          "the file is cut short: %s should follow", wanted);
    else if (*reader->at == '\0' || (unsigned char)*reader->at >= 0xfe)
        diagnostics_error(reader->errors, span_here(reader, 0),
                          "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    else
        diagnostics_error(reader->errors, span_here(reader, 1),
                          "expected %s, as in a tree that 'openscad -o part.csg' writes", wanted);
    return false;
}

static bool go_deeper(struct reader *reader)
{
    if (++reader->depth <= CSG_MAX_NESTING)
        return true;
    diagnostics_error(reader->errors, span_here(reader, 0), "this is nested more than %d deep",
                      CSG_MAX_NESTING);
    return false;
}

static bool take_word(struct reader *reader, const char *word)
{
    const size_t length = strlen(word);
    if (strspn(reader->at, LETTERS) != length || strncmp(reader->at, word, length) != 0)
        return false;
    reader->at += length;
    return true;
}

/* OpenSCAD does not escape the quotes in a text(), so only one that an argument can end at counts.
 */
static bool closes_string(const char *at)
{
    if (*at != '"')
        return false;
    at += 1 + strspn(at + 1, SPACES);
    if (*at != ',')
        return *at == ')' || *at == ']';
    at += 1 + strspn(at + 1, SPACES);
    at += strspn(at, LETTERS);
    return at[strspn(at, SPACES)] == '=' || *at == '"' || *at == ')' || *at == ',';
}

static bool read_string(struct reader *reader, struct csg_value *value)
{
    const char *end = reader->at;
    while (*end && !closes_string(end))
        end++;
    if (!*end) {
        reader->at--;
        diagnostics_error(reader->errors, span_here(reader, 1), "this string is never closed");
        return false;
    }
    char *to = arena_string(reader->arena, reader->at, (size_t)(end - reader->at));
    *value = (struct csg_value){CSG_STRING, .string = to};
    for (const char *from = to; *from; from++) {
        if (*from == '\\' && (from[1] == '\\' || from[1] == '"'))
            from++;
        *to++ = *from;
    }
    *to = '\0';
    reader->at = end + 1;
    return true;
}

static bool read_value(struct reader *reader, struct csg_value *value);

static bool read_list(struct reader *reader, struct csg_value *list)
{
    list->kind = CSG_LIST;
    if (!go_deeper(reader))
        return false;
    while (!take(reader, ']')) {
        ARRAY_PUSH(reader->arena, &list->items, (struct csg_value){0});
        if (!read_value(reader, &ARRAY_LAST(&list->items)))
            return false;
        if (!take(reader, ',') && *reader->at != ']')
            return fail_for(reader, "',' or ']'");
    }
    reader->depth--;
    return true;
}

static bool read_value(struct reader *reader, struct csg_value *value)
{
    if (take(reader, '['))
        return read_list(reader, value);
    if (take(reader, '"'))
        return read_string(reader, value);
    if (take_word(reader, "undef"))
        return true;
    value->kind = CSG_BOOL;
    value->number = take_word(reader, "true");
    if (value->number > 0 || take_word(reader, "false"))
        return true;
    char *end;
    *value = (struct csg_value){CSG_NUMBER, .number = strtod(reader->at, &end)};
    if (end == reader->at)
        return fail_for(reader, "a value");
    reader->at = end;
    return true;
}

/* NULL, and nothing is taken, unless a name and `=` come next. */
static const char *read_label(struct reader *reader)
{
    const char *start = reader->at;
    const size_t length = strspn(start, LETTERS);
    reader->at += length;
    if (length > 0 && take(reader, '='))
        return arena_string(reader->arena, start, length);
    reader->at = start;
    return NULL;
}

static bool read_arguments(struct reader *reader, struct csg_node *node)
{
    if (!take(reader, '('))
        return fail_for(reader, "'('");
    while (!take(reader, ')')) {
        struct csg_argument argument = {.name = read_label(reader)};
        if (!read_value(reader, &argument.value))
            return false;
        ARRAY_PUSH(reader->arena, &node->arguments, argument);
        if (!take(reader, ',') && *reader->at != ')')
            return fail_for(reader, "',' or ')'");
    }
    return true;
}

static bool read_node(struct reader *reader, struct csg_node *parent);

static bool read_children(struct reader *reader, struct csg_node *node)
{
    if (take(reader, ';'))
        return true;
    if (!take(reader, '{'))
        return fail_for(reader, "';' or '{'");
    if (!go_deeper(reader))
        return false;
    while (!take(reader, '}'))
        if (is_at_end(reader) ? !fail_for(reader, "'}'") : !read_node(reader, node))
            return false;
    reader->depth--;
    return true;
}

static bool read_node(struct reader *reader, struct csg_node *parent)
{
    struct csg_node *node = ARENA_NEW(reader->arena, struct csg_node);
    struct csg_node *root_before = reader->root;
    bool is_disabled = false;
    bool is_background = false;
    for (; *reader->at && strchr("%#!*", *reader->at); skip_spaces(reader)) {
        const char modifier = *reader->at++;
        is_disabled = is_disabled || modifier == '*';
        is_background = is_background || modifier == '%';
        if (modifier == '!' && !reader->root)
            reader->root = node;
    }
    node->at = span_here(reader, strspn(reader->at, LETTERS));
    if (span_length(node->at) == 0)
        return fail_for(reader, "a node's name");
    node->name = arena_string(reader->arena, reader->at, span_length(node->at));
    reader->at += span_length(node->at);
    if (!read_arguments(reader, node) || !read_children(reader, node))
        return false;
    if (is_disabled)
        reader->root = root_before;
    else if (!is_background)
        ARRAY_PUSH(reader->arena, &parent->children, node);
    return true;
}

struct csg_node *csg_read(struct arena *arena, const struct source *source,
                          struct diagnostics *errors)
{
    struct reader reader = {arena, source, errors, .at = source->text};
    if (strncmp(reader.at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        reader.at += strlen(BYTE_ORDER_MARK);
    struct csg_node *file = ARENA_NEW(arena, struct csg_node);
    *file = (struct csg_node){"group", .at = span_here(&reader, 0)};
    for (skip_spaces(&reader); !is_at_end(&reader); skip_spaces(&reader))
        if (!read_node(&reader, file))
            return NULL;
    if (reader.root) {
        file->children.count = 0;
        ARRAY_PUSH(arena, &file->children, reader.root);
    }
    return file;
}
