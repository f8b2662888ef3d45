#include "raster/image/ink.h"

#include "src/base/utf8.h"
#include "src/font/stroke_font.h"
#include "src/font/strokes.h"
#include "src/font/typeset.h"
#include "src/model/primitive.h"

enum { DOT_SIDES = 16, MOST_CAPTION_BYTES = 400 };

/* For each pixel of a box, how much the cover changes from the one on its left. */
struct coverage {
    int left;
    int top;
    int width;
    int height;
    float *changes;
};

/* A piece of an edge within one row, which covers all that is to its right. */
static void add_crossing(const struct coverage *coverage, int row, double from_x, double to_x,
                         double rise)
{
    enum { PIECES_TO_A_PIXEL = 2 };
    float *changes = coverage->changes + (size_t)row * ((size_t)coverage->width + 2);
    const int pieces = 1 + (int)fmin(PIECES_TO_A_PIXEL * fabs(to_x - from_x), 4.0 * IMAGE_MAX_SIDE);
    for (int i = 0; i < pieces; i++) {
        const double x = CLAMP(from_x + (to_x - from_x) * (i + 0.5) / pieces, 0, coverage->width);
        const int column = (int)x;
        changes[column] += (float)(rise / pieces * (column + 1 - x));
        changes[column + 1] += (float)(rise / pieces * (x - column));
    }
}

static void add_edge(const struct coverage *coverage, struct spot from, struct spot to)
{
    const double high = fmax(fmin(from.y, to.y) - coverage->top, 0);
    const double low = fmin(fmax(from.y, to.y) - coverage->top, coverage->height);
    if (high >= low)
        return;
    const double slope = (to.x - from.x) / (to.y - from.y);
    const double x_at_top = from.x - coverage->left + slope * (coverage->top - from.y);
    for (int row = (int)high; row < low; row++) {
        const double begin = fmax(high, row);
        const double end = fmin(low, row + 1);
        add_crossing(coverage, row, x_at_top + slope * begin, x_at_top + slope * end,
                     to.y > from.y ? end - begin : begin - end);
    }
}

static uint32_t laid_over(uint32_t below, uint32_t rgba, double cover)
{
    const double opacity = cover * rgba_channel(rgba, 3) / 255;
    const double through = (1 - opacity) * rgba_channel(below, 3) / 255;
    uint32_t mixed[3];
    if (opacity + through == 0)
        return below;
    for (int i = 0; i < 3; i++)
        mixed[i] = rgba_byte((opacity * rgba_channel(rgba, i) + through * rgba_channel(below, i)) /
                             (255 * (opacity + through)));
    return rgba_pack(mixed[0], mixed[1], mixed[2], rgba_byte(opacity + through));
}

/* A point (x, y) of the loops lies at `origin` plus x and y times the parts of `scale`. */
static void fill(struct inking on, outline_loops loops, struct spot origin, struct spot scale,
                 uint32_t rgba)
{
    struct bounds reach = bounds_empty();
    for (size_t i = 0; i < loops.count; i++) {
        for (size_t k = 0; k < loops.items[i].count; k++) {
            const struct vec3 point = loops.items[i].points[k];
            const struct vec3 placed =
                vec3(origin.x + scale.x * point.x, origin.y + scale.y * point.y, 0);
            reach = bounds_union(&reach, &(struct bounds){placed, placed});
        }
    }
    struct coverage coverage = {.left = (int)CLAMP(floor(reach.low.x), 0, on.image->width),
                                .top = (int)CLAMP(floor(reach.low.y), 0, on.image->height)};
    coverage.width = (int)CLAMP(ceil(reach.high.x), 0, on.image->width) - coverage.left;
    coverage.height = (int)CLAMP(ceil(reach.high.y), 0, on.image->height) - coverage.top;
    if (coverage.width <= 0 || coverage.height <= 0)
        return;
    const size_t stride = (size_t)coverage.width + 2;
    coverage.changes = ARENA_ARRAY(on.arena, float, stride *(size_t)coverage.height);
    for (size_t i = 0; i < loops.count; i++) {
        const struct outline_loop *loop = &loops.items[i];
        for (size_t k = 0; k < loop->count; k++) {
            const struct vec3 from = loop->points[k];
            const struct vec3 to = loop->points[(k + 1) % loop->count];
            add_edge(&coverage,
                     (struct spot){origin.x + scale.x * from.x, origin.y + scale.y * from.y},
                     (struct spot){origin.x + scale.x * to.x, origin.y + scale.y * to.y});
        }
    }
    for (int y = 0; y < coverage.height; y++) {
        uint32_t *row = image_row(on.image, coverage.top + y) + coverage.left;
        double cover = 0;
        for (int x = 0; x < coverage.width; x++) {
            cover += coverage.changes[(size_t)y * stride + (size_t)x];
            if (fabs(cover) > 1.0 / 512)
                row[x] = laid_over(row[x], rgba, fmin(fabs(cover), 1));
        }
    }
    arena_pop(on.arena, coverage.changes);
}

static void fill_polygon(struct inking on, const struct vec3 *points, size_t count, uint32_t rgba)
{
    fill(on, (outline_loops){&(struct outline_loop){points, count}, 1, 1}, (struct spot){0, 0},
         (struct spot){1, 1}, rgba);
}

void ink_box(struct inking on, struct spot corner, struct spot size, uint32_t rgba)
{
    const double middle = corner.y + size.y / 2;
    ink_line(on, (struct spot){corner.x, middle}, (struct spot){corner.x + size.x, middle}, size.y,
             rgba);
}

void ink_line(struct inking on, struct spot from, struct spot to, double width, uint32_t rgba)
{
    const struct vec3 ends[2] = {vec3(from.x, from.y, 0), vec3(to.x, to.y, 0)};
    const struct vec3 run = vec3_subtract(ends[1], ends[0]);
    if (vec3_length(run) == 0)
        return;
    const struct vec3 side = vec3_scale(vec3(-run.y, run.x, 0), width / 2 / vec3_length(run));
    const struct vec3 corners[4] = {vec3_add(ends[0], side), vec3_add(ends[1], side),
                                    vec3_subtract(ends[1], side), vec3_subtract(ends[0], side)};
    fill_polygon(on, corners, COUNT_OF(corners), rgba);
}

void ink_dot(struct inking on, struct spot middle, double radius, uint32_t rgba)
{
    struct vec3 corners[DOT_SIDES];
    for (uint32_t i = 0; i < DOT_SIDES; i++)
        corners[i] = vec3_step(vec3(middle.x, middle.y, 0), ring_point(DOT_SIDES, i), radius);
    fill_polygon(on, corners, DOT_SIDES, rgba);
}

struct caption caption_of(struct arena *arena, const char *text, size_t length, double height)
{
    char known[MOST_CAPTION_BYTES + UTF8_MAX_BYTES];
    size_t kept = 0;
    for (size_t at = 0; at < length && kept < MOST_CAPTION_BYTES;) {
        const struct utf8_char next = utf8_read(text + at, length - at);
        const bool is_known = next.valid && (next.code == ' ' || drawing_of(next.code).strokes);
        kept += utf8_write(is_known ? next.code : '?', known + kept);
        at += next.length;
    }
    const struct font font = {arena, .steps = 4, .weight = 0.13, .draw = stroke_font_draw};
    struct typesetting setting = {known, kept, .leading = 1};
    struct caption caption = {.height = height};
    if (typeset(&font, &setting) == GLYPH_DRAWN)
        caption.loops = setting.loops;
    for (size_t i = 0; i < caption.loops.count; i++)
        for (size_t k = 0; k < caption.loops.items[i].count; k++)
            caption.width = fmax(caption.width, height * caption.loops.items[i].points[k].x);
    return caption;
}

void ink_caption(struct inking on, const struct caption *caption, struct spot start, uint32_t rgba)
{
    fill(on, caption->loops, start, (struct spot){caption->height, -caption->height}, rgba);
}
