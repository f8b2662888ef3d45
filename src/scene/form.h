/* The shape that an object's body has in a simulation. */
#ifndef CORBEL_SCENE_FORM_H
#define CORBEL_SCENE_FORM_H

#include "src/scene/actor.h"

/* Even a sheet is this thick, in metres. */
#define LEAST_THICKNESS 1e-4

struct body_form {
    struct vec3 size;   /* of the box around the shape */
    struct vec3 centre; /* from the object's origin, along the axes of its pose */
    bool is_mirrored;
};

/* Before the object's scale. `model` is the bounds of its model, or NULL. */
struct body_form body_own_form(const struct body *body, const struct bounds *model);

/* That form for an object at `world`: round if its shape is, and nowhere too thin. */
struct body_form body_scaled_form(const struct body *body, const struct body_form *own,
                                  const struct affine *world);

/* The place and the rotation in a matrix. A mirror counts as a negative scale along X. */
struct affine pose_of(const struct affine *world);

static inline double form_thickness(const struct body_form *form)
{
    return fmin(fmin(form->size.x, form->size.y), form->size.z);
}

static inline double form_length(const struct body_form *form)
{
    return fmax(fmax(form->size.x, form->size.y), form->size.z);
}

#endif
