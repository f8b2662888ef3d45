#include "src/scene/form.h"

struct body_form body_own_form(const struct body *body, const struct bounds *model)
{
    const bool has_size = vec3_length(body->size) > 0;
    return (struct body_form){has_size || !model ? vec3_abs(body->size) : bounds_size(model),
                              .centre = model ? bounds_centre(model) : vec3(0, 0, 0)};
}

struct body_form body_scaled_form(const struct body *body, const struct body_form *own,
                                  const struct affine *world)
{
    struct vec3 scale;
    linear_decompose(&world->linear, &scale);
    struct body_form form = {vec3_max(vec3_multiply(own->size, vec3_abs(scale)),
                                      vec3(LEAST_THICKNESS, LEAST_THICKNESS, LEAST_THICKNESS)),
                             vec3_multiply(own->centre, scale), scale.x < 0};
    const double length = form_length(&form);
    const double width = fmax(form.size.x, form.size.y);
    if (body->shape == BODY_SPHERE)
        form.size = vec3(length, length, length);
    else if (body->shape == BODY_CYLINDER)
        form.size = vec3(width, width, form.size.z);
    return form;
}

struct affine pose_of(const struct affine *world)
{
    struct vec3 scale;
    return (struct affine){quaternion_rotation(linear_decompose(&world->linear, &scale)),
                           world->move};
}
