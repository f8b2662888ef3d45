#include "src/import/openscad/label.h"

#include "src/base/utf8.h"
#include "src/font/font_file.h"
#include "src/os/file.h"

#include <math.h>
#include <string.h>

/* As measured on OpenSCAD 2021.01: its em for a size of 1, and the share that it takes of the
 * font's advances and of the shifts that align a text. */
#define EM_OF_SIZE (100.0 / 72)
#define STRIDE (1000.0 / 1024)

enum { MOST_STEPS = 256 };

static double share_across(const struct visit *visit)
{
    const char *across = visit_string(visit, "halign");
    return strcmp(across, "center") == 0 ? 0.5 : strcmp(across, "right") == 0;
}

static double share_up(const struct visit *visit)
{
    const char *up = visit_string(visit, "valign");
    return strcmp(up, "center") == 0 ? 0.5 : strcmp(up, "top") == 0;
}

static struct shape *stand_in(const struct visit *visit, double size, const char *why)
{
    struct arena *arena = visit->arena;
    const char *call =
        arena_format(arena, "letters(%s, %s, anchor: %s)",
                     quoted_text(visit, visit_string(visit, "text")), number_text(arena, size),
                     vector_text(arena, vec3(share_across(visit), share_up(visit), 0)));
    const char *comment =
        visit_fail(visit, arena_format(arena, "%s, so Corbel's own font stands in", why));
    return shape_of(visit->shapes, (struct shape){call, "label", true, .comment = comment});
}

static const char *font_path(struct translation *translation, const char *name)
{
    struct arena *arena = translation->shapes.arena;
    for (size_t i = 0; i < translation->fonts.count; i++)
        if (strcmp(translation->fonts.items[i].name, name) == 0)
            return translation->fonts.items[i].path;
    const char *path = translation->find_font ? translation->find_font(arena, name) : NULL;
    ARRAY_PUSH(arena, &translation->fonts, (struct found_font){name, path});
    return path;
}

/* OpenSCAD cuts each of a font's curves into so many parts, and a quarter turn has about four. */
static uint32_t steps_of(const struct visit *visit)
{
    const int parts = MAX(visit_sides(visit, visit_number(visit, "size", 10)) / 8 + 1, 2);
    return (uint32_t)MIN(4 * parts, MOST_STEPS);
}

/* Returns why it cannot be set, or NULL. */
static const char *set_in_font(const struct visit *visit, const char *path,
                               struct typesetting *setting)
{
    struct text *content = &visit->translation->content;
    text_set_length(content, 0);
    const int error = file_read(path, true, content);
    if (error)
        return file_error(error);
    const struct font style = {visit->arena, &(struct stop){0}, .steps = steps_of(visit)};
    enum glyph_outcome outcome;
    const char *fault = typeset_in_file(&style, content->bytes, content->length, setting, &outcome);
    if (fault || outcome == GLYPH_DRAWN)
        return fault;
    return arena_format(visit->arena, "it cannot draw U+%04X", setting->culprit);
}

static struct bounds ink_of(const struct glyph *glyph)
{
    struct bounds ink = bounds_empty();
    for (size_t i = 0; i < glyph->loops.count; i++)
        for (size_t k = 0; k < glyph->loops.items[i].count; k++)
            bounds_include(&ink, glyph->loops.items[i].points[k]);
    return ink;
}

/* Of the baseline, in heights of a capital. */
static double rise_of(const struct visit *visit, const struct typesetting *setting)
{
    const double share = share_up(visit);
    if (share == 0 && strcmp(visit_string(visit, "valign"), "bottom") != 0)
        return 0;
    struct bounds ink = {vec3(0, 0, 0), vec3(0, 0, 0)};
    for (size_t i = 0; i < setting->line.count; i++) {
        const struct bounds own = ink_of(setting->line.items[i].glyph);
        ink = bounds_union(&ink, &own);
    }
    return -STRIDE * (ink.low.y + share * bounds_size(&ink).y);
}

static const char *rounded_text(struct arena *arena, double number)
{
    return number_text(arena, round(number * 1e5) / 1e5);
}

/* The first two arguments of scad.text: the letters that have ink, and where that begins. */
static const char *letters_text(const struct visit *visit, const struct typesetting *setting,
                                double height)
{
    struct arena *arena = visit->arena;
    struct text *text = &visit->shapes->scratch;
    const struct sort *last = &ARRAY_LAST(&setting->line);
    const double stride = STRIDE * visit_number(visit, "spacing", 1);
    const double start = -share_across(visit) * stride * (last->x + last->glyph->advance);
    const char *lists[2];
    for (int list = 0; list < 2; list++) {
        text_set_length(text, 0);
        for (const struct sort *sort = setting->line.items; sort <= last; sort++) {
            if (sort->glyph->loops.count == 0)
                continue;
            char bytes[UTF8_MAX_BYTES];
            text_add(text, text->length > 0 ? ", " : "");
            if (list == 0)
                text_add_quoted(text, bytes, utf8_write(sort->code, bytes));
            else
                text_add(text, rounded_text(arena, height * (start + stride * sort->x +
                                                             ink_of(sort->glyph).low.x)));
        }
        lists[list] = arena_string(arena, text_string(text), text->length);
    }
    return arena_format(arena, "[%s], [%s]", lists[0], lists[1]);
}

struct shape *label_of_text(const struct visit *visit)
{
    struct arena *arena = visit->arena;
    const char *words = visit_string(visit, "text");
    const char *direction = visit_string(visit, "direction");
    const double size = visit_number(visit, "size", 10);
    if (!words[strspn(words, " ")] || !(size > 0 && isfinite(size)))
        return NULL;
    if ((*direction && strcmp(direction, "ltr") != 0) || strpbrk(words, "\t\r\n"))
        return stand_in(visit, size, "it is not one plain line from left to right");
    const char *name =
        *visit_string(visit, "font") ? visit_string(visit, "font") : "Liberation Sans";
    const char *path = font_path(visit->translation, name);
    if (!path)
        return stand_in(visit, size,
                        arena_format(arena, "fontconfig's fc-match finds no font %s",
                                     quoted_text(visit, name)));
    struct typesetting setting = {words, .length = strlen(words)};
    const char *fault = set_in_font(visit, path, &setting);
    if (fault)
        return stand_in(visit, size,
                        arena_format(arena, "%s: %s", quoted_text(visit, path), fault));
    if (setting.loops.count == 0)
        return NULL;
    const double height = size * EM_OF_SIZE / setting.em;
    const char *letters = letters_text(visit, &setting, height);
    return shape_of(
        visit->shapes,
        (struct shape){arena_format(arena, "scad.text(%s, %s, %s, %s, %u)", letters,
                                    rounded_text(arena, height * rise_of(visit, &setting)),
                                    rounded_text(arena, height), quoted_text(visit, path),
                                    steps_of(visit)),
                       "label", .is_flat = true});
}
