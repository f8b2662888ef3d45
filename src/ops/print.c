#include "src/ops/print.h"

#include "src/maths/curve.h"
#include "src/maths/quaternion.h"
#include "src/ops/convert.h"
#include "src/ops/object.h"

#include <inttypes.h>

struct printer {
    struct text *out;
    enum print_style style;
    size_t limit;
    struct stop *stop;
    size_t items; /* printed so far */
    bool is_stopped;
};

static void print_number(const struct printer *printer, double number)
{
    if (printer->style == PRINT_BRIEF)
        text_format(printer->out, "%g", number + 0.0);
    else
        text_add_float(printer->out, number);
}

/* Writes the first wording into JSON, and the second into the other styles. */
static void print_either(const struct printer *printer, const char *json, const char *plain)
{
    text_add(printer->out, printer->style == PRINT_JSON ? json : plain);
}

static void print_numbers(const struct printer *printer, const double *numbers, size_t count)
{
    print_either(printer, "[", "(");
    for (size_t i = 0; i < count; i++) {
        text_add(printer->out, i ? ", " : "");
        print_number(printer, numbers[i]);
    }
    print_either(printer, "]", ")");
}

static void print_colour(const struct printer *printer, const struct colour *colour)
{
    const uint32_t rgba = colour_to_rgba(colour);
    const int channels = printer->style != PRINT_JSON && rgba_is_opaque(rgba) ? 3 : 4;
    text_add(printer->out, "#");
    for (int i = 0; i < channels; i++)
        text_format(printer->out, "%02x", rgba_channel(rgba, i));
}

static void print_length(const struct printer *printer, const struct length *length)
{
    const double terms[] = {length->shares, length->percent, length->metres};
    const char *const units[] = {"fr", "%", ""};
    bool first = true;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        if (terms[i] == 0)
            continue;
        if (!first)
            text_add(printer->out, terms[i] < 0 ? " - " : " + ");
        print_number(printer, first ? terms[i] : fabs(terms[i]));
        text_add(printer->out, units[i]);
        first = false;
    }
    if (first)
        text_add(printer->out, "0");
}

static void print_frame(const struct printer *printer, const struct frame *frame)
{
    const bool aligned = frame->axes[0].x == 1 && frame->axes[1].y == 1;
    print_either(printer, "{\"origin\": ", "from ");
    print_numbers(printer, frame->origin.at, 3);
    if (printer->style == PRINT_JSON || !aligned) {
        print_either(printer, ", \"axes\": [", " axes [");
        for (int i = 0; i < 3; i++) {
            print_numbers(printer, frame->axes[i].at, 3);
            text_add(printer->out, i < 2 ? ", " : "]");
        }
    }
    print_either(printer, ", \"size\": ", " size ");
    print_numbers(printer, frame->size.at, 3);
    print_either(printer, "}", "");
}

static void print_model(const struct printer *printer, const struct model *model)
{
    const struct part summary = model_summary(model);
    if (printer->style == PRINT_JSON) {
        text_format(printer->out, "{\"triangles\": %" PRIu64 ", \"lines\": %" PRIu64 ", ",
                    summary.triangles, summary.lines);
    } else {
        text_add_count(printer->out, summary.triangles);
        text_add(printer->out, " triangles, ");
        text_add_count(printer->out, summary.lines);
        text_format(printer->out, " line%s", plural(summary.lines));
    }
    if (bounds_is_empty(&summary.bounds)) {
        print_either(printer, "\"bounds\": null}", "");
        return;
    }
    print_either(printer, "\"bounds\": [", ", from ");
    print_numbers(printer, summary.bounds.low.at, 3);
    print_either(printer, ", ", " to ");
    print_numbers(printer, summary.bounds.high.at, 3);
    print_either(printer, "]}", "");
}

/* For the types that JSON holds as a string of their source text. */
static void print_literal(const struct printer *printer, enum type_base base, const void *value)
{
    const struct axis *axis = value;
    print_either(printer, "\"", "");
    if (base == TYPE_COLOUR)
        print_colour(printer, value);
    else if (base == TYPE_LENGTH)
        print_length(printer, value);
    else
        text_format(printer->out, "%s%c", axis->negative ? "-" : "", "XYZ"[axis->index]);
    print_either(printer, "\"", "");
}

/* JSON has the quaternion, and the others the angles. */
static void print_rotation(const struct printer *printer, const struct rotation *rotation)
{
    if (printer->style == PRINT_JSON) {
        const struct quaternion q = quaternion_of(&rotation->map);
        print_numbers(printer, (double[]){q.w, q.v.x, q.v.y, q.v.z}, 4);
        return;
    }
    struct vec3 angles = euler_angles(&rotation->map, (enum euler_order)rotation->order);
    for (int i = 0; i < 3; i++)
        angles.at[i] = round(angles.at[i] * 1e9) / 1e9 + 0.0;
    text_add(printer->out, rotation->order == EULER_XYZ ? "" : "euler(");
    print_numbers(printer, angles.at, 3);
    if (rotation->order != EULER_XYZ)
        text_format(printer->out, ", \"%s\")", euler_order_names[rotation->order]);
}

static void print_image(const struct printer *printer, const struct bitmap_level *level)
{
    print_either(printer, "{\"columns\": ", "");
    text_format(printer->out, "%" PRIu32, level->width);
    print_either(printer, ", \"rows\": ", " by ");
    text_format(printer->out, "%" PRIu32, level->height);
    print_either(printer, "}", " pixels");
}

static void print_single(const struct printer *printer, enum type_base base, const void *value);

static void print_key(const struct printer *printer, enum type_base base, const double *key)
{
    static const enum type_base values[] = {TYPE_FLOAT, TYPE_VECTOR, TYPE_COLOUR};
    print_either(printer, "[", "key(");
    print_number(printer, key[KEY_FRAME]);
    text_add(printer->out, ", ");
    print_single(printer, values[base - TYPE_KEY], key + KEY_VALUES);
    text_format(printer->out, ", \"%s\"", interpolation_names[(int)key[KEY_INTERPOLATION]]);
    print_either(printer, "]", ")");
}

/* By name. Where an object is takes a scene to tell. */
static void print_scene_part(const struct printer *printer, enum type_base base, const void *part)
{
    const struct object *object = part;
    const struct rule *rule = part;
    const struct body *body = part;
    const char *name = !part                 ? (base == TYPE_OBJECT ? "world" : "none")
                       : base == TYPE_OBJECT ? object->name
                       : base == TYPE_BODY   ? body_shape_names[body->shape]
                                             : constraint_names[rule->constraint.kind];
    text_add_quoted(printer->out, name, strlen(name));
}

static void print_single(const struct printer *printer, enum type_base base, const void *value)
{
    switch (base) {
    case TYPE_INT:
        text_format(printer->out, "%" PRId64, *(const int64_t *)value);
        break;
    case TYPE_FLOAT:
        print_number(printer, *(const double *)value);
        break;
    case TYPE_BOOL:
        text_add(printer->out, *(const int64_t *)value ? "true" : "false");
        break;
    case TYPE_STRING:
        text_add_quoted(printer->out, value_block(value)->items, value_block(value)->count);
        break;
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        print_numbers(printer, value, type_bytes(type_of(base)) / WORD);
        break;
    case TYPE_FRAME:
        print_frame(printer, value);
        break;
    case TYPE_MODEL:
        print_model(printer, value);
        break;
    case TYPE_IMAGE:
        print_image(printer, value_bitmap(value)->levels);
        break;
    case TYPE_ROTATION:
        print_rotation(printer, value);
        break;
    case TYPE_KEY:
    case TYPE_VECTOR_KEY:
    case TYPE_COLOUR_KEY:
        print_key(printer, base, value);
        break;
    case TYPE_OBJECT:
    case TYPE_CONSTRAINT:
    case TYPE_BODY:
        print_scene_part(printer, base, *(const void *const *)value);
        break;
    default:
        print_literal(printer, base, value);
    }
}

static bool may_print_item(struct printer *printer)
{
    if (++printer->items % 1024 == 0 && stop_requested(printer->stop))
        printer->is_stopped = true;
    return !printer->is_stopped && printer->out->length <= printer->limit;
}

static void print_value(struct printer *printer, struct type type, const void *value)
{
    value = value_unboxed(&type, value);
    if (type.depth == 0) {
        print_single(printer, type.base, value);
        return;
    }
    const struct block *list = value_block(value);
    const struct type item = type_item(type);
    text_add(printer->out, "[");
    for (size_t i = 0; i < list->count && may_print_item(printer); i++) {
        if (i > 0)
            print_either(printer, ", ", type_is(item, TYPE_MODEL) ? "; " : ", ");
        print_value(printer, item, list->items + i * type_bytes(item));
    }
    text_add(printer->out, "]");
}

bool value_print(struct text *out, struct type type, const void *value, enum print_style style,
                 size_t limit)
{
    return value_print_until(out, type, value, style, limit, NULL);
}

bool value_print_until(struct text *out, struct type type, const void *value,
                       enum print_style style, size_t limit, struct stop *stop)
{
    struct printer printer = {out, style, limit, .stop = stop};
    print_value(&printer, type, value);
    return !printer.is_stopped && out->length <= limit;
}
