#include "src/font/font_file.h"

#ifdef FREETYPE_LIBRARY

#include "src/base/memory.h"
#include "src/maths/maths.h"
#include "src/mesh/figure_make.h"
#include "src/mesh/outline.h"
#include "src/os/shared_library.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

/* Of the em, for a font without an H. */
#define USUAL_CAPITAL 0.7

/* clang-format off */
#define FREETYPE_FUNCTIONS(X) \
    X(FT_Done_FreeType) X(FT_Get_Char_Index) X(FT_Get_Kerning) X(FT_Init_FreeType) \
    X(FT_Load_Glyph) X(FT_New_Memory_Face) X(FT_Outline_Decompose)
/* clang-format on */

#define FREETYPE_POINTER(name) __typeof__(name) *(name);
#define FREETYPE_ENTRY(name) {#name, offsetof(struct font_file, name)},

struct font_file {
    FREETYPE_FUNCTIONS(FREETYPE_POINTER)
    FT_Library library;
    FT_Face face;
    double capital; /* its height, in the font's units */
    struct font font;
    struct typesetting *setting;
    enum glyph_outcome outcome;
};

static const struct {
    const char *name;
    size_t offset;
} functions[] = {FREETYPE_FUNCTIONS(FREETYPE_ENTRY)};

struct tracing {
    const struct font_file *file;
    outline_loops loops;
    ARRAY(struct vec3) contour;
};

static struct vec3 point_of(const struct tracing *tracing, const FT_Vector *point)
{
    return vec3_divide(vec3((double)point->x, (double)point->y, 0), tracing->file->capital);
}

static void end_contour(struct tracing *tracing)
{
    if (tracing->contour.count > 0)
        ARRAY_PUSH(tracing->file->font.arena, &tracing->loops,
                   (struct outline_loop){tracing->contour.items, tracing->contour.count});
    memset(&tracing->contour, 0, sizeof tracing->contour);
}

static int line_to(const FT_Vector *to, void *context)
{
    struct tracing *tracing = context;
    ARRAY_PUSH(tracing->file->font.arena, &tracing->contour, point_of(tracing, to));
    return 0;
}

static int move_to(const FT_Vector *to, void *context)
{
    end_contour(context);
    return line_to(to, context);
}

/* A Bezier curve from the contour's end, by way of two or three more points. */
static int add_curve(struct tracing *tracing, const FT_Vector *const *rest, int degree)
{
    const struct font *font = &tracing->file->font;
    struct vec3 hull[4] = {ARRAY_LAST(&tracing->contour)};
    double degrees = 0;
    for (int i = 0; i < degree; i++)
        hull[i + 1] = point_of(tracing, rest[i]);
    for (int i = 1; i < degree; i++) {
        const struct vec3 before = vec3_subtract(hull[i], hull[i - 1]);
        const struct vec3 after = vec3_subtract(hull[i + 1], hull[i]);
        degrees += fabs(maths_atan2(vec3_cross(before, after).z, vec3_dot(before, after)));
    }
    const uint32_t steps = (uint32_t)fmax(ceil(font->steps * degrees / 90 - 1e-9), 1);
    for (uint32_t step = 1; step < steps; step++) {
        struct vec3 points[4];
        memcpy(points, hull, sizeof points);
        for (int count = degree; count > 0; count--)
            for (int i = 0; i < count; i++)
                points[i] = vec3_step(points[i], vec3_subtract(points[i + 1], points[i]),
                                      (double)step / steps);
        ARRAY_PUSH(font->arena, &tracing->contour, points[0]);
    }
    return line_to(rest[degree - 1], tracing);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *context)
{
    return add_curve(context, (const FT_Vector *[]){control, to}, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *context)
{
    return add_curve(context, (const FT_Vector *[]){first, second, to}, 3);
}

static enum glyph_outcome load_glyph(const struct font_file *file, uint32_t code)
{
    const FT_UInt index = file->FT_Get_Char_Index(file->face, code);
    if (index == 0)
        return GLYPH_MISSING;
    if (file->FT_Load_Glyph(file->face, index, FT_LOAD_NO_SCALE) != 0 ||
        file->face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return GLYPH_FAILED;
    return GLYPH_DRAWN;
}

static enum glyph_outcome draw(const struct font *font, uint32_t code, struct glyph *glyph)
{
    static const FT_Outline_Funcs tracer = {move_to, line_to, conic_to, cubic_to, 0, 0};
    const struct font_file *file = font->file;
    const enum glyph_outcome outcome = load_glyph(file, code);
    if (outcome != GLYPH_DRAWN)
        return outcome;
    struct tracing tracing = {.file = file};
    if (file->FT_Outline_Decompose(&file->face->glyph->outline, &tracer, &tracing) != 0)
        return GLYPH_FAILED;
    end_contour(&tracing);
    struct figure figure = {font->arena, font->stop, .normal = vec3(0, 0, 1)};
    if (!figure_make(&figure, &tracing.loops, &(outline_loops){0}, FIGURE_UNION))
        return GLYPH_FAILED;
    *glyph = (struct glyph){figure_plain_outlines(&figure),
                            (double)file->face->glyph->metrics.horiAdvance / file->capital};
    return GLYPH_DRAWN;
}

static double kerning(const struct font *font, uint32_t first, uint32_t second)
{
    const struct font_file *file = font->file;
    FT_Vector shift = {0, 0};
    file->FT_Get_Kerning(file->face, file->FT_Get_Char_Index(file->face, first),
                         file->FT_Get_Char_Index(file->face, second), FT_KERNING_UNSCALED, &shift);
    return (double)shift.x / file->capital;
}

static void set_text(void *context)
{
    struct font_file *file = context;
    file->capital = USUAL_CAPITAL * file->face->units_per_EM;
    if (load_glyph(file, 'H') == GLYPH_DRAWN && file->face->glyph->metrics.horiBearingY > 0)
        file->capital = (double)file->face->glyph->metrics.horiBearingY;
    file->setting->em = file->face->units_per_EM / file->capital;
    file->font.draw = draw;
    file->font.kerning = kerning;
    file->font.file = file;
    file->outcome = typeset(&file->font, file->setting);
}

/* False, with the reason, if the library will not do. */
static bool find_functions(struct font_file *file, const char **error)
{
    *error = "the one-file program has only the built-in font; an ordinary build loads FreeType";
    if (!shared_libraries_can_load())
        return false;
    void *library = shared_library_open(FREETYPE_LIBRARY, error);
    if (!library) {
        *error =
            arena_format(file->font.arena, "install FreeType (libfreetype6, freetype): %s", *error);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!shared_library_find(library, functions[i].name, (char *)file + functions[i].offset)) {
            *error = FREETYPE_LIBRARY " lacks a function";
            return false;
        }
    }
    return true;
}

const char *typeset_in_file(const struct font *style, const char *bytes, size_t length,
                            struct typesetting *setting, enum glyph_outcome *outcome)
{
    struct font_file file = {.font = *style, .setting = setting};
    const char *error;
    if (!find_functions(&file, &error))
        return error;
    if (file.FT_Init_FreeType(&file.library) != 0)
        memory_fail();
    const FT_Error fault = file.FT_New_Memory_Face(file.library, (const FT_Byte *)bytes,
                                                   (FT_Long)length, 0, &file.face);
    bool has_memory = fault != FT_Err_Out_Of_Memory;
    if (fault != 0)
        error = "it is damaged, or is not a font such as a .ttf or .otf file";
    else if (!FT_IS_SCALABLE(file.face) || file.face->units_per_EM == 0)
        error = "it has no outlines";
    else
        has_memory = memory_guard(set_text, &file);
    file.FT_Done_FreeType(file.library);
    if (!has_memory)
        memory_fail();
    *outcome = file.outcome;
    return error;
}

#else

const char *typeset_in_file(const struct font *style, const char *bytes, size_t length,
                            struct typesetting *setting, enum glyph_outcome *outcome)
{
    (void)style;
    (void)bytes;
    (void)length;
    (void)setting;
    *outcome = GLYPH_FAILED;
    return "this build cannot read font files; install FreeType (libfreetype-dev, freetype-devel) "
           "and build again";
}

#endif
