/* Text as outlines. */
#include "src/base/utf8.h"
#include "src/font/font_file.h"
#include "src/font/stroke_font.h"
#include "src/ops/figures.h"
#include "src/ops/table.h"

enum {
    PIN_TEXT,
    PIN_HEIGHT,
    PIN_FRAME,
    PIN_ANCHOR,
    PIN_FONT,
    PIN_WEIGHT,
    PIN_SPACING,
    PIN_LEADING,
    PIN_STEPS
};

enum { MOST_STEPS = 256 };

#define LIGHTEST_STROKE 0.001

/* `path` is NULL for the built-in font. */
static bool fail_for_character(struct op_call *call, enum glyph_outcome outcome, uint32_t code,
                               const char *path)
{
    char bytes[UTF8_MAX_BYTES];
    const size_t length = utf8_write(code, bytes);
    const bool can_show = length > 0 && utf8_read(bytes, length).width > 0;
    const char *character =
        can_show ? arena_format(&call->scratch, "'%.*s' (U+%04X)", (int)length, bytes, code)
                 : arena_format(&call->scratch, "U+%04X", code);
    if (outcome == GLYPH_FAILED)
        return op_poll(call) && op_fail(call, "the font's drawing of %s is damaged", character);
    if (path)
        return op_fail(call, "the font '%s' has no %s", path, character);
    return op_fail(call, "the built-in font has no %s; name a font file that does", character);
}

static bool set_in_file(struct op_call *call, const struct font *style, struct typesetting *setting)
{
    const struct mesh_file *file = pin_file(call, PIN_FONT, FILE_AS_BYTES);
    if (!file)
        return false;
    enum glyph_outcome outcome;
    const char *error = typeset_in_file(style, file->bytes, file->length, setting, &outcome);
    if (error)
        return op_fail(call, "cannot use the font '%s': %s", file->path, error);
    return outcome == GLYPH_DRAWN ||
           fail_for_character(call, outcome, setting->culprit, file->path);
}

static bool set_in_strokes(struct op_call *call, const struct font *font,
                           struct typesetting *setting)
{
    if (font->weight < LIGHTEST_STROKE || font->weight > HEAVIEST_STROKE)
        return op_fail(call, "a weight must be from %g to %g, not %g", LIGHTEST_STROKE,
                       HEAVIEST_STROKE, font->weight);
    const enum glyph_outcome outcome = typeset(font, setting);
    return outcome == GLYPH_DRAWN || fail_for_character(call, outcome, setting->culprit, NULL);
}

static bool give_placed(struct op_call *call, const struct typesetting *setting)
{
    const struct frame *frame = pin_frame(call, PIN_FRAME);
    const struct vec3 anchor = pin_vector(call, PIN_ANCHOR);
    const struct vec3 at = frame_point(frame, anchor);
    const double depth = setting->leading * (double)(setting->line_count - 1);
    const struct vec3 rise = vec3(0, depth - anchor.y * (1 + depth), 0);
    const struct linear axes = frame_axes(frame);
    const struct linear map =
        linear_scaled(&axes, vec3_scale(vec3(1, 1, 1), pin_float(call, PIN_HEIGHT)));
    for (size_t i = 0; i < setting->loops.count; i++) {
        struct outline_loop *loop = &setting->loops.items[i];
        struct vec3 *points = ARENA_ARRAY(&call->scratch, struct vec3, loop->count);
        for (size_t k = 0; k < loop->count; k++) {
            points[k] = vec3_add(at, linear_apply(&map, vec3_add(loop->points[k], rise)));
            if (!is_within_reach(points[k]))
                return fail_for_reach(call);
        }
        loop->points = points;
    }
    return give_outlines(call, &setting->loops);
}

static bool letters(struct op_call *call)
{
    const struct block *text = pin_list(call, PIN_TEXT);
    struct font font = {&call->scratch, call->stop, .weight = pin_float(call, PIN_WEIGHT),
                        .draw = stroke_font_draw};
    struct typesetting setting = {text->items, text->count, pin_float(call, PIN_SPACING),
                                  pin_float(call, PIN_LEADING),
                                  .align = pin_vector(call, PIN_ANCHOR).x};
    if (!check_not_negative(call, "the letters' height", pin_float(call, PIN_HEIGHT)) ||
        !pin_count(call, PIN_STEPS, "the number of steps", 1, MOST_STEPS, &font.steps))
        return false;
    const bool is_set = pin_list(call, PIN_FONT)->count > 0 ? set_in_file(call, &font, &setting)
                                                            : set_in_strokes(call, &font, &setting);
    return is_set && give_placed(call, &setting);
}

static const struct op ops[] = {
    {"letters",
     "(text: String, height: Float = 1, frame: Frame = frame((0, 0, 0)), anchor: Vector = (0.5, "
     "0.5, 0), font: String = \"\", weight: Float = 0.14, spacing: Float = 0, leading: Float = "
     "1.6, steps: Int = 6) -> (outlines: [[Vector]])",
     letters,
     .help = "Text that reads along the frame's X, with capitals of this height. Its anchor, from "
             "its left and its last baseline to its right and the top of its capitals, lies at the "
             "frame's. The built-in font has the Latin letters, in strokes that are weight wide; "
             "font is the path of a file such as a .ttf, which needs FreeType. weight, spacing "
             "between letters, and leading from line to line are shares of the height.",
     .example = "letters(\"Corbel\\n3 × Ø8\")", .flags = OP_COSTLY | OP_KNOWS_PLACE,
     .words = "text font label"},
};

const struct op_family lettering_ops = {"Lettering", ops, COUNT_OF(ops)};
