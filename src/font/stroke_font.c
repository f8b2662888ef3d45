#include "src/font/stroke_font.h"

#include "src/font/strokes.h"
#include "src/mesh/grow.h"
#include "src/mesh/outline.h"
#include "src/model/primitive.h"

#include <stdlib.h>

/* In the drawings' units. */
enum { LETTER_GAP = 4, SPACE_WIDTH = 3 };

/* A dot is this much wider than a stroke, so that it looks as heavy. */
#define DOT_SIZE 1.2

struct pen {
    const struct font *font;
    struct figure figure;
    strand_list strands;
    ARRAY(struct vec3) stroke; /* in the drawing's units */
    double right;              /* the farthest that it has been */
};

static double unit_of(const struct font *font)
{
    return (1 - font->weight) / STROKES_CAPITAL;
}

static struct vec3 read_point(const char **at, struct vec3 origin)
{
    char *end;
    const long x = strtol(*at, &end, 10);
    const long y = strtol(end + 1, &end, 10);
    *at = end + (*end == ' ');
    return vec3_add(origin, vec3((double)x, (double)y, 0));
}

/* Leaves out both ends. A right angle gets a quarter of an ellipse, and a blunter one less. */
static void round_corner(struct pen *pen, struct vec3 corner, struct vec3 to)
{
    const struct vec3 from = ARRAY_LAST(&pen->stroke);
    const double cosine =
        vec3_dot(vec3_unit(vec3_subtract(corner, from)), vec3_unit(vec3_subtract(to, corner)));
    const double pull = sqrt((1 + cosine) / 2);
    for (uint32_t i = 1; i < pen->font->steps; i++) {
        const double t = (double)i / pen->font->steps;
        const double weights[3] = {(1 - t) * (1 - t), 2 * t * (1 - t) * pull, t * t};
        const struct vec3 sum =
            vec3_step(vec3_step(vec3_scale(from, weights[0]), corner, weights[1]), to, weights[2]);
        ARRAY_PUSH(pen->font->arena, &pen->stroke,
                   vec3_divide(sum, weights[0] + weights[1] + weights[2]));
    }
}

static bool ink_stroke(struct pen *pen)
{
    const struct font *font = pen->font;
    const uint32_t sides = 4 * ((font->steps + 1) / 2);
    const double radius = font->weight / 2;
    const size_t count = pen->stroke.count;
    const size_t length = count == 1 ? sides : 2 * count - 2;
    struct vec3 *points = ARENA_ARRAY(font->arena, struct vec3, length);
    for (uint32_t i = 0; i < length; i++) {
        const struct vec3 point = pen->stroke.items[count == 1 ? 0 : MIN(i, length - i)];
        pen->right = fmax(pen->right, point.x);
        points[i] = vec3_step(vec3(radius, radius, 0), point, unit_of(font));
        if (count == 1)
            points[i] = vec3_step(points[i], ring_point(sides, i), DOT_SIZE * radius);
    }
    const struct outline_loop loop = {points, length};
    pen->stroke.count = 0;
    if (count > 1)
        return figure_add_grown(&pen->figure, &pen->strands, &loop,
                                &(struct growth){radius, CORNERS_ROUND, sides});
    figure_add_loop(&pen->figure, &pen->strands, &loop, vec3(0, 0, 0));
    return true;
}

/* False if it was stopped. */
static bool draw_strokes(struct pen *pen, const char *at, struct vec3 origin)
{
    while (*at) {
        const bool is_corner = *at == '~';
        at += is_corner;
        struct vec3 point = read_point(&at, origin);
        if (is_corner) {
            const struct vec3 corner = point;
            point = read_point(&at, origin);
            round_corner(pen, corner, point);
        }
        ARRAY_PUSH(pen->font->arena, &pen->stroke, point);
        if ((*at == ';' || !*at) && !ink_stroke(pen))
            return false;
        at += *at == ';';
    }
    return true;
}

enum glyph_outcome stroke_font_draw(const struct font *font, uint32_t code, struct glyph *glyph)
{
    const struct drawing drawing = drawing_of(code);
    struct pen pen = {font, .figure = {font->arena, font->stop, .normal = vec3(0, 0, 1)}};
    if (!drawing.strokes)
        return GLYPH_MISSING;
    if (!draw_strokes(&pen, drawing.strokes, vec3(0, 0, 0)))
        return GLYPH_FAILED;
    const double width = code == ' ' ? SPACE_WIDTH : pen.right;
    const double rise = drawing.is_raised ? STROKES_CAPITAL - STROKES_SMALL : 0;
    if (drawing.accent && !draw_strokes(&pen, drawing.accent, vec3(width / 2, rise, 0)))
        return GLYPH_FAILED;
    if (figure_wind(&pen.figure, &pen.strands) != WINDING_DONE)
        return GLYPH_FAILED;
    *glyph = (struct glyph){figure_plain_outlines(&pen.figure),
                            (width + LETTER_GAP) * unit_of(font) + font->weight};
    return GLYPH_DRAWN;
}
