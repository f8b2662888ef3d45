#include "src/font/typeset.h"

#include "src/base/hash_map.h"
#include "src/base/utf8.h"

struct compositor {
    const struct font *font;
    struct typesetting *setting;
    struct hash_map glyphs; /* by character */
    double pen;
    uint32_t previous; /* 0 at the start of a line */
};

static enum glyph_outcome add_character(struct compositor *compositor, uint32_t code)
{
    const struct font *font = compositor->font;
    struct glyph *glyph = hash_map_get(&compositor->glyphs, number_key(code));
    if (!glyph) {
        glyph = ARENA_NEW(font->arena, struct glyph);
        const enum glyph_outcome outcome = font->draw(font, code, glyph);
        if (outcome != GLYPH_DRAWN)
            return outcome;
        hash_map_put(font->arena, &compositor->glyphs, number_key(code), glyph);
    }
    if (font->kerning && compositor->previous)
        compositor->pen += font->kerning(font, compositor->previous, code);
    ARRAY_PUSH(font->arena, &compositor->setting->line,
               (struct sort){glyph, code, compositor->pen});
    if (glyph->advance != 0)
        compositor->pen += glyph->advance + compositor->setting->spacing;
    compositor->previous = code;
    return GLYPH_DRAWN;
}

static struct bounds ink_of_line(const struct compositor *compositor)
{
    struct bounds ink = bounds_empty();
    for (size_t i = 0; i < compositor->setting->line.count; i++) {
        const struct sort *sort = &compositor->setting->line.items[i];
        const outline_loops *loops = &sort->glyph->loops;
        for (size_t k = 0; k < loops->count; k++)
            for (size_t n = 0; n < loops->items[k].count; n++)
                bounds_include(&ink, vec3(sort->x + loops->items[k].points[n].x, 0, 0));
    }
    return ink;
}

static void end_line(struct compositor *compositor)
{
    struct typesetting *setting = compositor->setting;
    struct arena *arena = compositor->font->arena;
    const struct bounds ink = ink_of_line(compositor);
    const double y = -setting->leading * (double)setting->line_count++;
    for (size_t i = 0; i < setting->line.count; i++) {
        const struct sort *sort = &setting->line.items[i];
        const double x = sort->x - ink.low.x - setting->align * bounds_size(&ink).x;
        for (size_t k = 0; k < sort->glyph->loops.count; k++) {
            const struct outline_loop *loop = &sort->glyph->loops.items[k];
            struct vec3 *points = ARENA_ARRAY(arena, struct vec3, loop->count);
            for (size_t n = 0; n < loop->count; n++)
                points[n] = vec3_add(loop->points[n], vec3(x, y, 0));
            ARRAY_PUSH(arena, &setting->loops, (struct outline_loop){points, loop->count});
        }
    }
    compositor->pen = 0;
    compositor->previous = 0;
}

enum glyph_outcome typeset(const struct font *font, struct typesetting *setting)
{
    enum { NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };
    struct compositor compositor = {font, .setting = setting};
    for (size_t at = 0; at < setting->length;) {
        const struct utf8_char read = utf8_read(setting->text + at, setting->length - at);
        const uint32_t code = read.code == '\t' || read.code == NO_BREAK_SPACE ? ' ' : read.code;
        enum glyph_outcome outcome = GLYPH_DRAWN;
        at += read.length;
        setting->culprit = code;
        if (code == '\n') {
            end_line(&compositor);
            setting->line.count = 0;
        } else if (code != '\r' && code != BYTE_ORDER_MARK) {
            outcome = add_character(&compositor, code);
        }
        if (outcome != GLYPH_DRAWN)
            return outcome;
        if (stop_requested(font->stop))
            return GLYPH_FAILED;
    }
    end_line(&compositor);
    return GLYPH_DRAWN;
}
