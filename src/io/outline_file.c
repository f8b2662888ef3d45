#include "src/io/outline_file.h"

#include "src/os/file.h"

/* A direction that leans less than this from an axis is along it. */
#define LEAST_LEAN 1e-9

/* In metres. A hairline, which cutters take for a cut. */
#define STROKE_WIDTH 2.5e-5

enum outline_format outline_format_of(const char *path)
{
    if (path_has_ending(path, ".svg"))
        return OUTLINE_SVG;
    return path_has_ending(path, ".dxf") ? OUTLINE_DXF : OUTLINE_UNKNOWN;
}

/* Which way the outlines run does not decide the side, or reversing them would mirror the part. */
static struct linear plane_axes(struct vec3 normal)
{
    if (hypot(normal.x, normal.y) < LEAST_LEAN)
        return linear_identity();
    const bool faces_away = fabs(normal.y) < LEAST_LEAN ? normal.x < 0 : normal.y > 0;
    normal = vec3_scale(normal, faces_away ? -1 : 1);
    const struct vec3 across = vec3_unit(vec3_cross(vec3(0, 0, 1), normal));
    return (struct linear){{across, vec3_cross(normal, across), normal}};
}

outline_loops outlines_laid_flat(struct arena *arena, const outline_loops *outlines)
{
    const struct linear axes = plane_axes(outlines_normal(outlines));
    const struct linear to_plane = linear_transposed(&axes);
    outline_loops flat = {0};
    for (size_t i = 0; i < outlines->count; i++) {
        const struct outline_loop *loop = &outlines->items[i];
        struct vec3 *points = ARENA_ARRAY(arena, struct vec3, loop->count);
        for (size_t k = 0; k < loop->count; k++)
            points[k] = linear_apply(&to_plane, loop->points[k]);
        ARRAY_PUSH(arena, &flat, (struct outline_loop){points, loop->count});
    }
    return flat;
}

struct bounds outlines_bounds(const outline_loops *outlines)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < outlines->count; i++)
        for (size_t k = 0; k < outlines->items[i].count; k++)
            bounds_include(&bounds, outlines->items[i].points[k]);
    return bounds;
}

/* To a billionth of the unit, and without an exponent, which some readers lack. */
static void add_number(struct text *out, const char *before, double number)
{
    text_format(out, "%s%.9f", before, fabs(number) < 5e-10 ? 0 : number);
    size_t length = out->length;
    while (out->bytes[length - 1] == '0')
        length--;
    text_set_length(out, length - (out->bytes[length - 1] == '.'));
}

/* The page fits the outlines and their stroke. Its y runs down. */
static void write_svg(struct text *out, const outline_loops *outlines, enum unit unit)
{
    const double scale = 1 / unit_in_metres(unit);
    const struct bounds bounds = outlines->count ? outlines_bounds(outlines) : (struct bounds){0};
    const struct vec3 page = vec3_add(bounds_size(&bounds), vec3(STROKE_WIDTH, STROKE_WIDTH, 0));
    const enum unit page_unit = unit == UNIT_METRE ? UNIT_MILLIMETRE : unit; /* SVG has no "m" */
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    for (int i = 0; i < 2; i++) {
        add_number(out, i ? " height=\"" : " width=\"", page.at[i] / unit_in_metres(page_unit));
        text_format(out, "%s\"", unit_symbols[page_unit]);
    }
    add_number(out, " viewBox=\"", (bounds.low.x - STROKE_WIDTH / 2) * scale);
    add_number(out, " ", (-bounds.high.y - STROKE_WIDTH / 2) * scale);
    add_number(out, " ", page.x * scale);
    add_number(out, " ", page.y * scale);
    add_number(
        out, "\">\n<path fill=\"#c6c3be\" fill-rule=\"evenodd\" stroke=\"#000000\" stroke-width=\"",
        STROKE_WIDTH * scale);
    text_add(out, "\" d=\"");
    for (size_t i = 0; i < outlines->count; i++) {
        const struct outline_loop *loop = &outlines->items[i];
        for (size_t k = 0; k < loop->count; k++) {
            add_number(out, k ? " L " : "\nM ", loop->points[k].x * scale);
            add_number(out, ",", -loop->points[k].y * scale);
        }
        text_add(out, " Z");
    }
    text_add(out, "\"/>\n</svg>\n");
}

/* Release 12, which every program reads: a closed POLYLINE for each outline. */
static void write_dxf(struct text *out, const outline_loops *outlines, enum unit unit)
{
    static const int unit_codes[UNIT_COUNT] = {
        [UNIT_INCH] = 1, [UNIT_MILLIMETRE] = 4, [UNIT_CENTIMETRE] = 5, [UNIT_METRE] = 6};
    const double scale = 1 / unit_in_metres(unit);
    text_format(out,
                "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n%d\n0\nENDSEC\n"
                "0\nSECTION\n2\nENTITIES\n",
                unit_codes[unit]);
    for (size_t i = 0; i < outlines->count; i++) {
        const struct outline_loop *loop = &outlines->items[i];
        text_add(out, "0\nPOLYLINE\n8\n0\n66\n1\n70\n1\n10\n0\n20\n0\n30\n0\n");
        for (size_t k = 0; k < loop->count; k++) {
            add_number(out, "0\nVERTEX\n8\n0\n10\n", loop->points[k].x * scale);
            add_number(out, "\n20\n", loop->points[k].y * scale);
            text_add(out, "\n30\n0\n");
        }
        text_add(out, "0\nSEQEND\n8\n0\n");
    }
    text_add(out, "0\nENDSEC\n0\nEOF\n");
}

void write_outlines(struct text *out, enum outline_format format, const outline_loops *outlines,
                    enum unit unit)
{
    (format == OUTLINE_SVG ? write_svg : write_dxf)(out, outlines, unit);
}
