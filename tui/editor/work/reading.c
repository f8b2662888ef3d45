#include "tui/editor/work/reading.h"

#include "raster/render/overlay.h"
#include "src/ops/convert.h"
#include "src/ops/print.h"

enum { BRIEF_BYTES = 24, FULL_BYTES = 2000, MAX_FRAMES_MARKED = 2000 };

struct gathering {
    struct geometry *geometry;
    struct model_joiner models;
    struct model marks;
    size_t frames;
};

static void gather(struct gathering *gathering, struct type type, const void *value)
{
    value = value_unboxed(&type, value);
    const bool wants_frames = type.base == TYPE_FRAME && gathering->frames < MAX_FRAMES_MARKED;
    if (!wants_frames && !type_may_hold_model(type))
        return;
    if (type.depth > 0) {
        const struct block *list = value_block(value);
        for (size_t i = 0; i < list->count; i++)
            gather(gathering, type_item(type), list->items + i * type_bytes(type_item(type)));
    } else if (type.base == TYPE_MODEL) {
        model_joiner_add(&gathering->models, value);
    } else {
        const struct bounds bounds = frame_bounds(value);
        if (vec3_length(bounds.low) + vec3_length(bounds.high) < GEOMETRY_MAX_REACH)
            overlay_add_frame(gathering->geometry, &gathering->marks, value);
        gathering->frames++;
    }
}

static void add_brief(struct text *out, struct type type, const void *value)
{
    value = value_unboxed(&type, value);
    if (type_is(type, TYPE_FRAME)) {
        const struct vec3 size = ((const struct frame *)value)->size;
        text_format(out, "%.4g×%.4g×%.4g", size.x, size.y, size.z);
    } else if (type_is(type, TYPE_MODEL)) {
        const struct part summary = model_summary(value);
        const bool only_lines = summary.triangles == 0 && summary.lines > 0;
        if (part_has_details(&summary)) {
            text_add(out, "by detail");
            return;
        }
        text_add_count(out, only_lines ? summary.lines : summary.triangles);
        text_add(out, only_lines ? " lines" : " tri");
    } else if (type.depth == 0) {
        value_print(out, type, value, PRINT_BRIEF, BRIEF_BYTES);
    } else if (type.base == TYPE_FRAME || type.base == TYPE_MODEL ||
               !value_print(out, type, value, PRINT_BRIEF, BRIEF_BYTES / 2)) {
        const size_t count = value_block(value)->count;
        text_set_length(out, 0);
        text_add_count(out, count);
        text_format(out, " %s%s", type.depth > 1 ? "list" : type_base_name(type.base),
                    plural(count));
    }
}

static const char *keep(struct arena *arena, struct text *text)
{
    const char *kept = arena_string(arena, text_string(text), MIN(text->length, FULL_BYTES));
    text_set_length(text, 0);
    return kept;
}

void reading_fill(struct reading *reading, struct arena *arena, struct geometry *geometry,
                  struct type type, const void *value)
{
    struct text text = {0};
    add_brief(&text, type, value);
    reading->brief = keep(arena, &text);
    value_print(&text, type, value, PRINT_BRIEF, FULL_BYTES);
    reading->full = keep(arena, &text);
    const bool has_literal = type.base != TYPE_FRAME && type.base != TYPE_MATRIX &&
                             !type_is_of_scene(type) && !type_may_hold_geometry(type);
    if (has_literal && value_print(&text, type, value, PRINT_PLAIN, FULL_BYTES))
        reading->constant = keep(arena, &text);
    text_free(&text);

    struct gathering gathering = {geometry, .marks = model_empty()};
    model_joiner_start(&gathering.models, geometry);
    gather(&gathering, type, value);
    const struct model model = model_joiner_finish(&gathering.models);
    reading->model = model_part(geometry, &model);
    reading->marks = model_part(geometry, &gathering.marks);
    if (reading->model && reading->model->primitives > RENDER_MAX_PRIMITIVES)
        reading->model = NULL;
    if (part_has_details(reading->model))
        reading->full = "its details are built as the picture needs them";
}
