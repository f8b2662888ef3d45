#include "src/import/openscad/shape.h"

#include <string.h>

enum { LEAST_FOR_A_LOOP = 3, LONGEST_INLINE = 64, LONGEST_REPEATED = 24, LINE_WIDTH = 100 };

struct shape *shape_of(struct shapes *shapes, struct shape shape)
{
    struct text *key = &shapes->scratch;
    text_set_length(key, 0);
    text_format(key, "%d%s\n%s\n%s", shape.is_flat, shape.pattern,
                shape.argument ? shape.argument : "", shape.comment ? shape.comment : "");
    for (size_t i = 0; i < shape.parts.count; i++) {
        text_format(key, "\n%zu", shape.parts.items[i]->number);
        shape.has_paint = shape.has_paint || shape.parts.items[i]->has_paint;
        shape.may_vanish = shape.may_vanish || shape.parts.items[i]->may_vanish;
    }
    struct shape *known = map_get(&shapes->by_content, key->bytes);
    if (known)
        return known;
    shape.number = shapes->all.count;
    if (shape.parts.count > 0)
        shape.parts.items = arena_copy(shapes->arena, shape.parts.items,
                                       shape.parts.count * sizeof(struct shape *));
    known = arena_copy(shapes->arena, &shape, sizeof shape);
    ARRAY_PUSH(shapes->arena, &shapes->all, known);
    map_put(shapes->arena, &shapes->by_content,
            arena_string(shapes->arena, key->bytes, key->length), known);
    return known;
}

struct shape *shape_around(struct shapes *shapes, struct shape shape, struct shape *part)
{
    if (!part)
        return NULL;
    shape.parts = (shape_list){&part, 1, 1};
    shape.stem = shape.stem ? shape.stem : part->stem;
    return shape_of(shapes, shape);
}

static bool differ_only_in_argument(const struct shape *a, const struct shape *b)
{
    return a->argument && b->argument && strcmp(a->pattern, b->pattern) == 0 &&
           (a->parts.count == 0 || a->parts.items[0] == b->parts.items[0]);
}

static const char *with_argument(struct arena *arena, const char *pattern, const char *argument)
{
    const char *at = strstr(pattern, VARYING);
    return at ? arena_format(arena, "%.*s%s%s", (int)(at - pattern), pattern, argument, at + 1)
              : pattern;
}

static const char *plural_of(struct arena *arena, const char *stem)
{
    const char last = stem[strlen(stem) - 1];
    return last == 's' ? stem : arena_format(arena, "%s%s", stem, last == 'x' ? "es" : "s");
}

static struct shape *loop_over(struct shapes *shapes, struct shape *const *run, size_t count)
{
    const struct shape *first = run[0];
    struct text *text = &shapes->scratch;
    text_set_length(text, 0);
    text_format(text, "%s[%s for %s in [", first->is_flat ? "scad.unite(" : "",
                with_argument(shapes->arena, first->pattern, first->argument_name),
                first->argument_name);
    for (size_t i = 0; i < count; i++)
        text_format(text, "%s%s", i ? ", " : "", run[i]->argument);
    text_add(text, first->is_flat ? "]])" : "]]");
    return shape_of(shapes, (struct shape){arena_string(shapes->arena, text->bytes, text->length),
                                           plural_of(shapes->arena, first->stem), first->is_flat,
                                           .parts = first->parts});
}

static struct shape *list_of(struct shapes *shapes, shape_list items)
{
    const bool is_flat = items.items[0]->is_flat;
    const bool is_pair = is_flat && items.count == 2;
    const char *stem = plural_of(shapes->arena, items.items[0]->stem);
    struct text *text = &shapes->scratch;
    text_set_length(text, 0);
    text_add(text, is_pair ? "union(" : is_flat ? "scad.unite([" : "combine(");
    for (size_t i = 0; i < items.count; i++) {
        text_add(text, i ? ", " PART : PART);
        if (strncmp(items.items[i]->stem, items.items[0]->stem, 3) != 0)
            stem = "group";
    }
    text_add(text, is_flat && !is_pair ? "])" : ")");
    return shape_of(shapes, (struct shape){arena_string(shapes->arena, text->bytes, text->length),
                                           stem, is_flat, .parts = items});
}

struct shape *shape_union(struct shapes *shapes, struct shape *const *parts, size_t count)
{
    shape_list given = {0};
    for (size_t i = 0; i < count; i++)
        if (parts[i])
            ARRAY_PUSH(shapes->arena, &given, parts[i]);
    shape_list items = {0};
    for (size_t i = 0, run; i < given.count; i += run) {
        for (run = 1; i + run < given.count &&
                      differ_only_in_argument(given.items[i], given.items[i + run]);)
            run++;
        run = run < LEAST_FOR_A_LOOP ? 1 : run;
        ARRAY_PUSH(shapes->arena, &items,
                   run > 1 ? loop_over(shapes, &given.items[i], run) : given.items[i]);
    }
    return items.count == 0 ? NULL : items.count == 1 ? items.items[0] : list_of(shapes, items);
}

/* From a quote to the one that closes it. */
static const char *end_of_string(const char *at)
{
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at;
}

/* Up to the next comma beside it, or a line's width. */
static int width_of_item(const char *start)
{
    const char *at = start;
    for (int depth = 0; *at && at - start < LINE_WIDTH && (depth > 0 || *at != ','); at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (*at == '"')
            at = end_of_string(at);
    }
    return (int)MIN(at - start, LINE_WIDTH);
}

void write_row(struct text *out, const char *name, const char *value)
{
    size_t line = out->length;
    text_format(out, "    %s = ", name);
    for (const char *at = value; *at; at++) {
        const char *last = *at == '"' ? end_of_string(at) : at;
        const bool may_break = *at == ' ' && (at[-1] == ',' || strncmp(at, " for ", 5) == 0);
        if (may_break && (int)(out->length - line) + width_of_item(at) >= LINE_WIDTH) {
            line = out->length + 1;
            text_add(out, "\n        ");
        } else {
            text_append(out, at, (size_t)(last - at) + 1);
        }
        at = last;
    }
    text_add(out, "\n");
}

static const char *filled_in(struct shapes *shapes, const struct shape *shape)
{
    struct text *text = &shapes->scratch;
    text_set_length(text, 0);
    size_t part = 0;
    for (const char *at = shape->pattern; *at; at++) {
        if (*at == *PART)
            text_add(text, shape->parts.items[part++]->text);
        else if (*at == *VARYING)
            text_add(text, shape->argument);
        else
            text_append(text, at, 1);
    }
    return arena_string(shapes->arena, text->bytes, text->length);
}

static const char *next_name(struct arena *arena, struct map *counts, const char *stem)
{
    size_t *count = map_get(counts, stem);
    if (!count) {
        count = ARENA_NEW(arena, size_t);
        map_put(arena, counts, stem, count);
    }
    return ++*count == 1 ? stem : arena_format(arena, "%s%zu", stem, *count);
}

const char *shapes_write(struct shapes *shapes, struct shape *whole, struct text *out)
{
    whole->uses = 1;
    for (size_t i = whole->number + 1; i-- > 0;) {
        const struct shape *shape = shapes->all.items[i];
        const size_t repeats = strstr(shape->pattern, " for ") ? 2 : 1;
        for (size_t k = 0; shape->uses > 0 && k < shape->parts.count; k++)
            shape->parts.items[k]->uses += repeats;
    }
    struct map counts = {0};
    for (size_t i = 0; i <= whole->number; i++) {
        struct shape *shape = shapes->all.items[i];
        if (shape->uses == 0)
            continue;
        shape->text = filled_in(shapes, shape);
        if (!shape->comment &&
            strlen(shape->text) <= (shape->uses > 1 ? LONGEST_REPEATED : LONGEST_INLINE))
            continue;
        const char *name = next_name(shapes->arena, &counts, shape->stem);
        if (shape->comment)
            text_format(out, "    // %s\n", shape->comment);
        write_row(out, name, shape->text);
        shape->text = name;
    }
    return whole->text;
}
