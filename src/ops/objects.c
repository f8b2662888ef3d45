/* Objects, and the bones, points and cameras that hang from them. */
#include "src/maths/angles.h"
#include "src/ops/object.h"
#include "src/ops/table.h"
#include "src/os/file.h"

#include <inttypes.h>

static bool give_nothing(struct op_call *call)
{
    *(const void **)op_result(call) = NULL;
    return true;
}

static const char *keep_string(struct op_call *call, uint32_t index)
{
    return arena_string(&call->geometry->parts, pin_list(call, index)->items,
                        pin_list(call, index)->count);
}

/* Starts the result, and points the sink at it. */
static struct object *begin_object(struct op_call *call, enum object_kind kind, uint32_t parent_pin,
                                   uint32_t name_pin, struct settings_sink *sink)
{
    struct object *object = ARENA_NEW(&call->geometry->parts, struct object);
    object->kind = kind;
    object->at = scene_site_of(call)->at;
    object->name =
        pin_list(call, name_pin)->count ? keep_string(call, name_pin) : scene_site_of(call)->row;
    object->parent = pin_pointer(call, parent_pin);
    *sink = (struct settings_sink){call, &object->settings, &object->drivers};
    *(const struct object **)op_result(call) = object;
    return object;
}

static void take_model(struct op_call *call, uint32_t index, struct object *object)
{
    if (scene_site_of(call)->deferred >> index & 1)
        object->deferred_model = pin_pointer(call, index);
    else
        object->model = model_part(call->geometry, pin(call, index));
}

/* From three pins in a row. */
static void take_pose(const struct settings_sink *sink, uint32_t first, struct vec3 *location,
                      struct rotation *rotation, struct vec3 *scale)
{
    take_setting(sink, first, TYPE_VECTOR, location);
    take_setting(sink, first + 1, TYPE_ROTATION, rotation);
    take_setting(sink, first + 2, TYPE_VECTOR, scale);
}

static bool make_object(struct op_call *call)
{
    enum { MODEL, POSE, PARENT = POSE + 3, CONSTRAINTS, RIGID, NAME, INVERSE, DELTAS };
    struct settings_sink sink;
    struct object *object = begin_object(call, OBJECT_PLAIN, PARENT, NAME, &sink);
    struct object_settings *settings = &object->settings;
    const struct block *rules = pin_list(call, CONSTRAINTS);
    take_model(call, MODEL, object);
    take_pose(&sink, POSE, &settings->location, &settings->rotation, &settings->scale);
    take_pose(&sink, DELTAS, &settings->delta_location, &settings->delta_rotation,
              &settings->delta_scale);
    take_setting(&sink, INVERSE, TYPE_MATRIX, &settings->parent_inverse);
    object->rules = arena_copy(&call->geometry->parts, rules->items, rules->count * WORD);
    object->rule_count = rules->count;
    object->body = pin_pointer(call, RIGID);
    return true;
}

static bool make_bone(struct op_call *call)
{
    enum { PARENT, HEAD, TAIL, ROLL, POSE, MODEL = POSE + 3, NAME };
    struct settings_sink sink;
    struct object *bone = begin_object(call, OBJECT_BONE, PARENT, NAME, &sink);
    struct object_settings *settings = &bone->settings;
    take_setting(&sink, HEAD, TYPE_VECTOR, &settings->points[0]);
    take_setting(&sink, TAIL, TYPE_VECTOR, &settings->points[1]);
    take_setting(&sink, ROLL, TYPE_FLOAT, &settings->degrees);
    take_pose(&sink, POSE, &settings->location, &settings->rotation, &settings->scale);
    take_model(call, MODEL, bone);
    return true;
}

/* Its pins are the parent, some points or an angle, and the name. */
static bool make_anchor(struct op_call *call, enum object_kind kind)
{
    const uint32_t name_pin = call->use->operand_count - 1;
    struct settings_sink sink;
    struct object_settings *settings = &begin_object(call, kind, 0, name_pin, &sink)->settings;
    if (kind == OBJECT_CAMERA)
        take_setting(&sink, 1, TYPE_FLOAT, &settings->degrees);
    for (uint32_t i = 1; kind != OBJECT_CAMERA && i < name_pin; i++)
        take_setting(&sink, i, TYPE_VECTOR, &settings->points[i - 1]);
    return true;
}

static bool make_vertex(struct op_call *call)
{
    return make_anchor(call, OBJECT_VERTEX);
}

static bool make_vertices(struct op_call *call)
{
    return make_anchor(call, OBJECT_TRIANGLE);
}

static bool make_camera(struct op_call *call)
{
    return make_anchor(call, OBJECT_CAMERA);
}

static bool make_sun(struct op_call *call)
{
    return make_anchor(call, OBJECT_SUN);
}

/* Adds the face's normal to those of its corners, by the angle that it has at each. */
static bool add_face_normal(struct op_call *call, const struct block *points,
                            const struct block *face, struct vec3 *normals)
{
    const struct vec3 *at = (const struct vec3 *)points->items;
    const int64_t *corners = (const int64_t *)face->items;
    const size_t count = face->count;
    for (size_t i = 0; i < count; i++)
        if (corners[i] < 0 || (size_t)corners[i] >= points->count)
            return op_fail(call, "a face has the corner %" PRId64 ", but there are %zu points",
                           corners[i], points->count);
    struct vec3 normal = vec3(0, 0, 0);
    for (size_t i = 0; i < count; i++)
        normal = vec3_add(normal, vec3_cross(at[corners[i]], at[corners[(i + 1) % count]]));
    for (size_t i = 0; i < count; i++) {
        const struct vec3 a = vec3_subtract(at[corners[(i + 1) % count]], at[corners[i]]);
        const struct vec3 b = vec3_subtract(at[corners[(i + count - 1) % count]], at[corners[i]]);
        normals[corners[i]] = vec3_step(normals[corners[i]], vec3_unit(normal),
                                        quick_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)));
    }
    return true;
}

static bool make_vertex_group(struct op_call *call)
{
    enum { PARENT, POINTS, FACES, WEIGHTS, NAME };
    const struct block *points = pin_list(call, POINTS);
    const struct block *faces = pin_list(call, FACES);
    const struct block *weights = pin_list(call, WEIGHTS);
    if (weights->count != 0 && weights->count != points->count)
        return op_fail(call, "there are %zu points, but %zu weights", points->count,
                       weights->count);
    struct vec3 *normals = ARENA_ARRAY(&call->scratch, struct vec3, points->count);
    for (size_t i = 0; i < faces->count; i++)
        if (!add_face_normal(call, points, value_block(faces->items + i * WORD), normals))
            return false;
    struct settings_sink sink;
    struct vec3 *means = begin_object(call, OBJECT_GROUP, PARENT, NAME, &sink)->settings.points;
    double total = 0;
    for (size_t i = 0; i < points->count; i++) {
        const double weight = weights->count ? ((const double *)weights->items)[i] : 1;
        means[0] = vec3_step(means[0], ((const struct vec3 *)points->items)[i], weight);
        means[1] = vec3_step(means[1], vec3_unit(normals[i]), weight);
        total += weight;
    }
    arena_free(&call->scratch);
    means[0] = vec3_divide(means[0], total);
    return total > 0 || op_fail(call, "a vertex group needs a point whose weight is above 0");
}

/* Beside the procedure's file, and by default named after it. */
static const char *cache_path(struct op_call *call, const char *given)
{
    const char *own = scene_site_of(call)->at.source->path;
    const size_t stem = path_stem_length(own, ".corbel");
    const size_t kept = !*given ? stem : *given == '/' ? 0 : path_folder_length(own);
    return arena_format(&call->geometry->parts, "%.*s%s", (int)kept, own, *given ? given : ".csv");
}

/* A body's numbers hold for a whole simulation, so they are never deferred. */
static bool make_body(struct op_call *call)
{
    enum { SHAPE, ACTIVE, MASS, FRICTION, BOUNCE, SIZE, CACHE };
    int shape;
    if (!pin_word(call, SHAPE, body_shape_names, &shape))
        return false;
    const struct body body = {scene_site_of(call)->at, cache_path(call, keep_string(call, CACHE)),
                              (enum body_shape)shape,  pin_int(call, ACTIVE),
                              pin_float(call, MASS),   pin_float(call, FRICTION),
                              pin_float(call, BOUNCE), pin_vector(call, SIZE)};
    if (body.mass <= 0)
        return op_fail(call, "the mass must be above 0; a body that is not active never moves");
    if (body.friction < 0 || body.bounce < 0 || body.bounce > 1)
        return op_fail(call, "friction cannot be negative, and bounce is from 0 to 1");
    *(const struct body **)op_result(call) = arena_copy(&call->geometry->parts, &body, sizeof body);
    return true;
}

static const struct op ops[] = {
    {"object",
     "(model: Model = empty(), location: Vector = (0, 0, 0), rotation: Rotation = "
     "(0, 0, 0), scale: Vector = (1, 1, 1), parent: Object = world(), constraints: "
     "[Constraint] = [], rigid: Body = no_body(), name: String = \"\", "
     "parent_inverse: Matrix = identity(), delta_location: Vector = (0, 0, 0), "
     "delta_rotation: Rotation = (0, 0, 0), delta_scale: Vector = (1, 1, 1)) -> "
     "(object: Object)",
     make_object,
     .help = "A model with a place in a scene: scaled, turned and moved within its parent, "
             "then constrained, then moved by its body's cache. Without a name it has its "
             "row's.",
     .example = "object(cube(frame()), (0, 0, 2), name: \"crate\")", .flags = OP_OF_SCENE},
    {"world", "() -> (object: Object)", give_nothing,
     .help = "The origin: the parent of what has no other.", .example = "world()"},
    {"bone",
     "(parent: Object, head: Vector = (0, 0, 0), tail: Vector = head + (0, 0, 1), "
     "roll: Float = 0, location: Vector = (0, 0, 0), rotation: Rotation = (0, 0, 0),"
     " scale: Vector = (1, 1, 1), model: Model = empty(), name: String = \"\") -> "
     "(bone: Object)",
     make_bone,
     .help = "A bone of an object, or of another bone. At rest it runs from head to tail in "
             "that object's space. Its pose and its model are in its own, whose Y runs along"
             " it from the head. An object hangs from its tail, and a constraint aims at its"
             " head.",
     .example = "bone(object(), rotation: (30, 0, 0))", .flags = OP_OF_SCENE},
    {"vertex", "(of: Object, at: Vector, name: String = \"\") -> (vertex: Object)", make_vertex,
     .help = "A point in an object's space. It passes on only its place.",
     .example = "vertex(object(), (1, 0, 0))", .flags = OP_OF_SCENE},
    {"vertices",
     "(of: Object, a: Vector, b: Vector, c: Vector, name: String = \"\") -> "
     "(triangle: Object)",
     make_vertices,
     .help = "The middle of three points in an object's space, with X from a to b and Z out "
             "of their plane.",
     .example = "vertices(object(), (0, 0, 0), (1, 0, 0), (0, 1, 0))", .flags = OP_OF_SCENE},
    {"vertex_group",
     "(of: Object, points: [Vector], faces: [[Int]] = [], weights: [Float] = [], "
     "name: String = \"\") -> (group: Object)",
     make_vertex_group,
     .help = "The weighted mean of points in an object's space, with Z along the mean of "
             "their normals on the faces. It has no scale.",
     .example = "vertex_group(object(), [(0, 0, 0), (1, 0, 0), (0, 1, 0)], [[0, 1, 2]])",
     .flags = OP_OF_SCENE},
    {"camera", "(of: Object, fov: Float = 30, name: String = \"\") -> (camera: Object)",
     make_camera,
     .help = "A camera that looks along an object's -Z, with its Y up. Pictures use the "
             "first in the scene.",
     .example = "camera(object(location: (0, -9, 1), rotation: (90, 0, 0)))", .flags = OP_OF_SCENE},
    {"sun", "(of: Object, name: String = \"\") -> (sun: Object)", make_sun,
     .help = "Sunlight along an object's -Z.", .example = "sun(object(rotation: (40, 0, 30)))",
     .flags = OP_OF_SCENE},
    {"body",
     "(shape: String = \"box\", active: Bool = true, mass: Float = 1, friction: "
     "Float = 0.5, bounce: Float = 0, size: Vector = (0, 0, 0), cache: String = "
     "\"\") -> (body: Body)",
     make_body,
     .help = "A rigid \"box\", \"sphere\" or \"cylinder\" for corbel bake, around the model "
             "unless it has a size. An active one then moves as the cache says: a CSV file, "
             "by default named after the procedure's.",
     .example = "body(\"sphere\", bounce: 0.6)", .flags = OP_OF_SCENE},
    {"no_body", "() -> (body: Body)", give_nothing,
     .help = "What an object has if it is no rigid body.", .example = "no_body()"},
};

const struct op_family object_ops = {"Objects", ops, COUNT_OF(ops)};
