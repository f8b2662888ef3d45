/* The parts of a scene, as their operators leave them.
 *
 * A pin that may change with time is not evaluated with its operator, but left as a driver for the
 * scene to run on each frame. A model is left likewise, so that moving it builds nothing. */
#ifndef CORBEL_OPS_OBJECT_H
#define CORBEL_OPS_OBJECT_H

#include "src/maths/constraint.h"
#include "src/maths/point_group.h"
#include "src/ops/op.h"

/* One place where an operator of scenes is used. */
struct scene_site {
    struct span at;
    const char *row;   /* its name */
    uint32_t deferred; /* a bit for each pin that has a `const struct detail *` for its value */
};

/* Whether a pin of this type is deferred if it may change with time. */
static inline bool type_can_be_driven(struct type type)
{
    return type_is(type, TYPE_FLOAT) || type_is(type, TYPE_VECTOR) ||
           type_is(type, TYPE_ROTATION) || type_is(type, TYPE_MATRIX);
}

struct driver {
    const struct suspension *code;
    const struct driver *next;
    uint32_t offset; /* among its owner's settings */
    struct type type;
};

/* A camera's angle of view, in degrees. */
#define LEAST_FOV 0.01
#define MOST_FOV 179.0

enum object_kind {
    OBJECT_PLAIN,
    OBJECT_BONE,
    OBJECT_VERTEX,
    OBJECT_TRIANGLE,
    OBJECT_GROUP,
    OBJECT_CAMERA,
    OBJECT_SUN
};

struct object_settings {
    struct vec3 location;
    struct rotation rotation;
    struct vec3 scale;
    union {
        struct {
            struct vec3 delta_location;
            struct rotation delta_rotation;
            struct vec3 delta_scale;
            struct affine parent_inverse;
        };
        struct {
            struct vec3 points[3]; /* a bone's head and tail; a group's middle and normal */
            double degrees;        /* a bone's roll, or a camera's angle of view */
        };
    };
};

/* A Constraint. */
struct rule {
    struct constraint constraint;
    const struct object *target;
    const struct driver *drivers;
};

enum body_shape { BODY_BOX, BODY_SPHERE, BODY_CYLINDER };

/* NULL ends them. */
extern const char *const body_shape_names[];

/* A Body; NULL is none. */
struct body {
    struct span at;
    const char *cache; /* its path */
    enum body_shape shape;
    bool is_active;
    double mass;
    double friction;
    double bounce;
    struct vec3 size; /* 0 for the model's */
};

/* The model in which vertices are picked, and a group's points in it. */
struct rest {
    const struct detail *model;
    struct point_group group;
};

/* An Object; NULL is the world. */
struct object {
    enum object_kind kind;
    struct span at;
    const char *name;
    const struct object *parent;
    const struct rule *const *rules;
    size_t rule_count;
    const struct body *body;
    const struct detail *deferred_model; /* or else */
    const struct part *model;            /* may be NULL */
    const struct rest *rest;             /* of vertices that follow their parent's model, or NULL */
    const struct driver *drivers;
    struct object_settings settings;
};

typedef ARRAY(const struct object *) object_list;

/* Writes a value into settings, which hold a Matrix as a struct affine. */
void setting_store(void *to, struct type type, const void *value);

/* Where an operator puts its pins: into the settings, or if they are deferred, among the drivers.
 */
struct settings_sink {
    struct op_call *call;
    void *settings;
    const struct driver **drivers;
};

void take_setting(const struct settings_sink *sink, uint32_t pin_index, enum type_base base,
                  void *to);

static inline const struct scene_site *scene_site_of(const struct op_call *call)
{
    return call->use->extra;
}

static inline const void *pin_pointer(const struct op_call *call, uint32_t index)
{
    return *(const void *const *)pin(call, index);
}

#endif
