#include "raster/render/overlay.h"

#include <stdlib.h>

static void add_line(struct geometry *geometry, struct model *marks, struct vec3 from,
                     struct vec3 to, uint32_t rgba)
{
    struct model line = model_line(geometry, from, to);
    model_paint(geometry, &line, rgba, false, true);
    model_append(geometry, marks, &line);
}

void overlay_add_box(struct geometry *geometry, struct model *marks, const struct frame *frame,
                     uint32_t rgba)
{
    for (int axis = 0; axis < 3; axis++) {
        for (int edge = 0; edge < 4; edge++) {
            struct vec3 from = vec3(0, 0, 0);
            from.at[(axis + 1) % 3] = edge & 1;
            from.at[(axis + 2) % 3] = edge >> 1;
            struct vec3 to = from;
            to.at[axis] = 1;
            add_line(geometry, marks, frame_point(frame, from), frame_point(frame, to), rgba);
        }
    }
}

void overlay_add_frame(struct geometry *geometry, struct model *marks, const struct frame *frame)
{
    static const uint32_t axis_colours[3] = {0xff3030f0, 0xff30c030, 0xffff7030};
    overlay_add_box(geometry, marks, frame, OVERLAY_RGBA);
    const double length = 0.2 * vec3_length(frame->size);
    for (int axis = 0; axis < 3; axis++)
        add_line(geometry, marks, frame->origin,
                 vec3_step(frame->origin, frame->axes[axis], length), axis_colours[axis]);
}

static bool is_covered(const struct image *mask, int x, int y)
{
    return image_row(mask, CLAMP(y, 0, mask->height - 1))[CLAMP(x, 0, mask->width - 1)] != 0;
}

static bool is_on_outline(const struct image *mask, int x, int y, int width)
{
    return !is_covered(mask, x, y) &&
           (is_covered(mask, x - width, y) || is_covered(mask, x + width, y) ||
            is_covered(mask, x, y - width) || is_covered(mask, x, y + width));
}

bool overlay_draw(struct renderer *renderer, const struct shot *shot, enum overlay_kind kind,
                  struct image *image, struct image *scratch)
{
    struct shot plain = *shot;
    plain.style = (struct style){.quality = QUALITY_DRAFT};
    if (kind == OVERLAY_OUTLINE)
        plain.style.cutaway = shot->style.cutaway;
    image_resize(scratch, image->width, image->height);
    if (!render(renderer, &plain, scratch))
        return false;
    const int width = (int)MAX(shot->line_width, 1);
    for (int y = 0; y < image->height; y++) {
        uint32_t *row = image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            if (kind == OVERLAY_LINES && is_covered(scratch, x, y))
                row[x] = image_row(scratch, y)[x];
            else if (kind == OVERLAY_OUTLINE && is_on_outline(scratch, x, y, width))
                row[x] = OVERLAY_RGBA;
        }
    }
    return true;
}

void overlay_crosshair(struct image *image, int x, int y, int thickness)
{
    const uint32_t rgba = 0xffd020ff;
    const int reach = 10 * thickness;
    for (int row = MAX(y - reach, 0); row < MIN(y + reach, image->height); row++) {
        for (int column = MAX(x - reach, 0); column < MIN(x + reach, image->width); column++) {
            const bool upright = abs(2 * (column - x) + 1) <= thickness;
            const bool level = abs(2 * (row - y) + 1) <= thickness;
            if (upright || level)
                image_row(image, row)[column] = rgba;
        }
    }
}
