/* Building models directly, without a procedure. */
#ifndef CORBEL_TESTS_UNIT_SCENE_H
#define CORBEL_TESTS_UNIT_SCENE_H

#include "src/model/model.h"

static inline struct model solid(struct geometry *geometry, struct frame frame, uint32_t sides)
{
    const struct bounds bounds = sides ? cylinder_bounds(&frame, sides) : frame_bounds(&frame);
    struct model model;
    struct primitive *primitive = model_begin(geometry, &model, &bounds);
    primitive_fill_frame(primitive, sides ? SHAPE_CYLINDER : SHAPE_BOX, &frame);
    primitive->sides = sides & 0xffff;
    return model;
}

#endif
