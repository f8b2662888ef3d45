#include "src/import/openscad/node.h"

#include "src/maths/maths.h"

#include <math.h>
#include <string.h>

#define LEAST_FINENESS 0.01
#define LEAST_ROUND_RADIUS 0x1p-20

static bool is_parameter_at(const char *parameters, size_t position, const char *name)
{
    for (; position > 0 && parameters[1]; position--)
        parameters = strchr(parameters + 1, ' ');
    return strncmp(parameters + 1, name, strlen(name)) == 0 && parameters[1 + strlen(name)] == ' ';
}

const struct csg_value *visit_value(const struct visit *visit, const char *name)
{
    static const struct csg_value undefined;
    for (size_t i = 0; i < visit->node->arguments.count; i++) {
        const struct csg_argument *argument = &visit->node->arguments.items[i];
        if (argument->name ? strcmp(argument->name, name) == 0
                           : is_parameter_at(visit->parameters, i, name))
            return &argument->value;
    }
    return &undefined;
}

static double value_number(const struct csg_value *value, double otherwise)
{
    return value->kind == CSG_NUMBER || value->kind == CSG_BOOL ? value->number : otherwise;
}

double visit_number(const struct visit *visit, const char *name, double otherwise)
{
    return value_number(visit_value(visit, name), otherwise);
}

const char *visit_string(const struct visit *visit, const char *name)
{
    const struct csg_value *value = visit_value(visit, name);
    return value->kind == CSG_STRING ? value->string : "";
}

struct vec3 value_vector(const struct csg_value *value, double otherwise)
{
    struct vec3 vector;
    for (size_t i = 0; i < 3; i++)
        vector.at[i] =
            value_number(i < value->items.count ? &value->items.items[i] : value, otherwise);
    return vector;
}

static double fineness(const struct visit *visit, const char *name, double usual)
{
    return fmin(fmax(visit_number(visit, name, usual), LEAST_FINENESS), 1e9);
}

int visit_sides(const struct visit *visit, double radius)
{
    const double given = visit_number(visit, "$fn", 0);
    if (radius < LEAST_ROUND_RADIUS || !isfinite(given))
        return 3;
    if (given > 0)
        return (int)CLAMP(given, 3, 1e9);
    return (int)ceil(fmax(
        fmin(360 / fineness(visit, "$fa", 12), 2 * MATHS_PI * radius / fineness(visit, "$fs", 2)),
        5));
}

const char *visit_fineness(const struct visit *visit)
{
    struct arena *arena = visit->arena;
    const double given = visit_number(visit, "$fn", 0);
    const double angle = fineness(visit, "$fa", 12);
    const double size = fineness(visit, "$fs", 2);
    if (given > 0)
        return arena_format(arena, ", fn: %s", number_text(arena, fmin(given, 1e9)));
    return arena_format(arena, "%s%s",
                        angle == 12 ? ""
                                    : arena_format(arena, ", fa: %s", number_text(arena, angle)),
                        size == 2 ? "" : arena_format(arena, ", fs: %s", number_text(arena, size)));
}

const char *number_text(struct arena *arena, double number)
{
    return arena_format(arena, "%.12g", fmin(fmax(number, -1e300), 1e300) + 0.0);
}

const char *vector_text(struct arena *arena, struct vec3 vector)
{
    return arena_format(arena, "(%s, %s, %s)", number_text(arena, vector.x),
                        number_text(arena, vector.y), number_text(arena, vector.z));
}

const char *quoted_text(const struct visit *visit, const char *string)
{
    struct text *text = &visit->shapes->scratch;
    text_set_length(text, 0);
    text_add_quoted(text, string, strlen(string));
    return arena_string(visit->arena, text->bytes, text->length);
}

void visit_warn(const struct visit *visit, const char *message)
{
    diagnostics_add(visit->translation->diagnostics,
                    &(struct diagnostic){SEVERITY_WARNING, visit->node->at,
                                         .message = arena_format(visit->arena, "'%s' %s",
                                                                 visit->node->name, message)});
}

const char *visit_fail(const struct visit *visit, const char *why)
{
    const char *message =
        arena_format(visit->arena, "'%s' cannot be honoured: %s", visit->node->name, why);
    diagnostics_error(visit->translation->diagnostics, visit->node->at, "%s", message);
    return arena_format(visit->arena, "Line %u: %s.", span_position(visit->node->at).line, message);
}

struct shape *visit_refuse(const struct visit *visit, bool is_flat, const char *why)
{
    return shape_of(visit->shapes,
                    (struct shape){"?", "missing", is_flat, .comment = visit_fail(visit, why)});
}
