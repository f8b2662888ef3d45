/* Objects, and the bones, points and cameras that hang from them. */
#include "src/base/hash_map.h"
#include "src/ops/object.h"
#include "src/ops/spatial.h"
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

/* NULL if the pin has no model. */
static struct rest *take_rest(struct op_call *call, uint32_t index, struct object *object)
{
    if (!(scene_site_of(call)->deferred >> index & 1))
        return NULL;
    struct rest *rest = ARENA_NEW(&call->geometry->parts, struct rest);
    rest->model = pin_pointer(call, index);
    object->rest = rest;
    return rest;
}

/* Its pins are the parent, the points, the name and the model at rest. */
static bool make_anchor(struct op_call *call, enum object_kind kind, uint32_t point_count)
{
    struct settings_sink sink;
    struct object *object = begin_object(call, kind, 0, point_count + 1, &sink);
    for (uint32_t i = 0; i < point_count; i++)
        take_setting(&sink, i + 1, TYPE_VECTOR, &object->settings.points[i]);
    take_rest(call, point_count + 2, object);
    return true;
}

static bool make_vertex(struct op_call *call)
{
    return make_anchor(call, OBJECT_VERTEX, 1);
}

static bool make_vertices(struct op_call *call)
{
    return make_anchor(call, OBJECT_TRIANGLE, 3);
}

static bool make_camera(struct op_call *call)
{
    enum { PARENT, FOV, NAME };
    struct settings_sink sink;
    struct object *camera = begin_object(call, OBJECT_CAMERA, PARENT, NAME, &sink);
    take_setting(&sink, FOV, TYPE_FLOAT, &camera->settings.degrees);
    return true;
}

static bool make_sun(struct op_call *call)
{
    enum { PARENT, NAME };
    begin_object(call, OBJECT_SUN, PARENT, NAME, &(struct settings_sink){0});
    return true;
}

static bool take_faces(struct op_call *call, struct arena *arena, const struct block *list,
                       struct point_group *group)
{
    struct group_face *faces = ARENA_ARRAY(arena, struct group_face, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const struct block *face = value_block(list->items + i * WORD);
        const int64_t *corners = arena_copy(arena, face->items, face->count * WORD);
        for (size_t k = 0; k < face->count; k++)
            if (corners[k] < 0 || (size_t)corners[k] >= group->count)
                return op_fail(call, "a face has the corner %" PRId64 ", but there are %zu points",
                               corners[k], group->count);
        faces[i] = (struct group_face){corners, face->count};
    }
    group->faces = faces;
    group->face_count = list->count;
    return true;
}

static bool make_vertex_group(struct op_call *call)
{
    enum { PARENT, POINTS, FACES, WEIGHTS, NAME, REST };
    const struct block *points = pin_list(call, POINTS);
    const struct block *weights = pin_list(call, WEIGHTS);
    if (weights->count != 0 && weights->count != points->count)
        return op_fail(call, "there are %zu points, but %zu weights", points->count,
                       weights->count);
    struct settings_sink sink;
    struct object *object = begin_object(call, OBJECT_GROUP, PARENT, NAME, &sink);
    struct rest *rest = take_rest(call, REST, object);
    struct arena *arena = rest ? &call->geometry->parts : &call->scratch;
    struct point_group group = {
        points->count, arena_copy(arena, points->items, points->count * sizeof(struct vec3)),
        .weights =
            weights->count ? arena_copy(arena, weights->items, weights->count * WORD) : NULL};
    if (!take_faces(call, arena, pin_list(call, FACES), &group))
        return false;
    if (rest)
        rest->group = group;
    struct vec3 *normals = ARENA_ARRAY(&call->scratch, struct vec3, points->count);
    point_group_add_normals(&group, normals);
    const bool has_weight = point_group_means(&group, normals, object->settings.points);
    arena_free(&call->scratch);
    return has_weight || op_fail(call, "a vertex group needs a point whose weight is above 0");
}

static bool world_matrix(struct op_call *call)
{
    const struct object *object = pin_pointer(call, 0);
    if (!object)
        return give_affine(call, affine_moving(vec3(0, 0, 0)));
    effects_lose_track(&call->effects);
    call->lacks_matrix = !call->world.matrices;
    if (call->lacks_matrix)
        return op_fail(call, "an object's matrix is known only to a scene's models, outside their "
                             "details, and to the pins that place its objects");
    const struct affine *world = hash_map_get(call->world.matrices, number_key((uintptr_t)object));
    if (!world)
        return op_fail(call,
                       "'%.100s' is not in the scene; give it a row, and list that among the "
                       "scene's objects",
                       object->name);
    return give_affine(call, *world);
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
     .example = "object(cube(frame()), (0, 0, 2), name: \"crate\")", .flags = OP_OF_SCENE,
     .words = "scene instance"},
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
    {"vertex",
     "(of: Object, at: Vector, name: String = \"\", rest: Model = empty()) -> (vertex: Object)",
     make_vertex,
     .help = "A point in an object's space. It passes on only its place. Given rest, the object's "
             "model before it moves or "
             "deforms, it is the vertex of that which is nearest, and goes wherever the model "
             "takes it.",
     .example = "vertex(object(), (1, 0, 0))", .flags = OP_OF_SCENE | OP_FOLLOWS_MESH},
    {"vertices",
     "(of: Object, a: Vector, b: Vector, c: Vector, name: String = \"\", rest: Model = empty()) -> "
     "(triangle: Object)",
     make_vertices,
     .help = "The middle of three points in an object's space, with X from a to b and Z out "
             "of their plane. Given rest, they follow the model as a vertex does.",
     .example = "vertices(object(), (0, 0, 0), (1, 0, 0), (0, 1, 0))",
     .flags = OP_OF_SCENE | OP_FOLLOWS_MESH},
    {"vertex_group",
     "(of: Object, points: [Vector], faces: [[Int]] = [], weights: [Float] = [], "
     "name: String = \"\", rest: Model = empty()) -> (group: Object)",
     make_vertex_group,
     .help = "The weighted mean of points in an object's space, with Z along the mean of "
             "their normals on the faces. It has no scale. Given rest, they follow the model as a "
             "vertex "
             "does, and without faces they have the model's normals.",
     .example = "vertex_group(object(), [(0, 0, 0), (1, 0, 0), (0, 1, 0)], [[0, 1, 2]])",
     .flags = OP_OF_SCENE | OP_FOLLOWS_MESH},
    {"world_matrix", "(of: Object) -> (matrix: Matrix)", world_matrix,
     .help = "Where an object ends up, after its parent, constraints and body. Another "
             "object's model may read it, or a pin that places one.",
     .example = "world_matrix(world()) * (1, 2, 3)",
     .flags = OP_READS_WORLD | OP_READS_TIME | OP_READS_OBJECT},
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
     .example = "body(\"sphere\", bounce: 0.6)", .flags = OP_OF_SCENE, .words = "physics rigid"},
    {"no_body", "() -> (body: Body)", give_nothing,
     .help = "What an object has if it is no rigid body.", .example = "no_body()"},
};

const struct op_family object_ops = {"Objects", ops, COUNT_OF(ops)};
