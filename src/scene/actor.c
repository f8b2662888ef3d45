#include "src/scene/actor.h"

#include "src/scene/follower.h"

#include <assert.h>

const char *const stage_names[STAGE_COUNT] = {"local", "parent", "constraints", "body"};

bool actor_has_stage(const struct actor *actor, enum stage stage)
{
    const struct object *object = &actor->object;
    if (stage == STAGE_PARENT)
        return object->parent;
    if (stage == STAGE_CONSTRAINTS)
        return object->rule_count > 0;
    return stage == STAGE_LOCAL || object_is_active(object);
}

/* The deltas join channel by channel: they are no transform on top. */
static struct affine object_local(const struct object_settings *own)
{
    const struct linear rotation = linear_multiply(&own->delta_rotation.map, &own->rotation.map);
    return (struct affine){linear_scaled(&rotation, vec3_multiply(own->scale, own->delta_scale)),
                           vec3_add(own->location, own->delta_location)};
}

static double bone_length(const struct actor *bone)
{
    return vec3_length(
        vec3_subtract(bone->object.settings.points[1], bone->object.settings.points[0]));
}

static struct affine bone_local(const struct actor *bone)
{
    const struct object_settings *own = &bone->object.settings;
    const struct vec3 along = vec3_unit(vec3_subtract(own->points[1], own->points[0]));
    const struct linear aim = linear_arc(vec3(0, 1, 0), along);
    const struct linear roll = linear_rotation(along, own->degrees);
    const struct affine rest = {linear_multiply(&roll, &aim), own->points[0]};
    const struct affine pose = {linear_scaled(&own->rotation.map, own->scale), own->location};
    *bone->unposed = affine_inverse(&rest);
    return affine_multiply(&rest, &pose);
}

/* Z is as given, and X is at right angles to it and to `beside`. */
static struct linear axes_about(struct vec3 z, struct vec3 beside)
{
    z = vec3_length(z) > 0 ? vec3_unit(z) : vec3(0, 0, 1);
    const struct vec3 across = vec3_cross(z, beside);
    const struct vec3 x = vec3_length(across) > 0 ? vec3_unit(across) : vec3_level_across(z);
    return (struct linear){{x, vec3_cross(z, x), z}};
}

static struct affine triangle_local(const struct vec3 points[3])
{
    const struct vec3 edge = vec3_subtract(points[1], points[0]);
    const struct vec3 normal = vec3_cross(edge, vec3_subtract(points[2], points[0]));
    const struct vec3 sum = vec3_add(vec3_add(points[0], points[1]), points[2]);
    return (struct affine){axes_about(normal, vec3_cross(edge, normal)), vec3_divide(sum, 3)};
}

static struct affine group_under(const struct affine *parent, const struct vec3 means[2])
{
    const double sign = linear_determinant(&parent->linear) < 0 ? -1 : 1;
    const struct linear cofactors = linear_cofactors(&parent->linear);
    const struct linear normals = linear_scaled(&cofactors, vec3(sign, sign, sign));
    const struct vec3 normal = vec3_length(means[1]) > 0 ? means[1] : vec3(0, 0, 1);
    return (struct affine){axes_about(linear_apply(&normals, normal), normals.columns[1]),
                           affine_apply(parent, means[0])};
}

/* Of a vertex, three vertices or a group, in its parent's space. */
static const struct vec3 *points_of(const struct actor *actor)
{
    const struct follower *follower = actor->follower;
    return follower && follower->vertices ? follower->points : actor->object.settings.points;
}

static struct affine local_of(const struct actor *actor)
{
    const struct affine none = affine_moving(vec3(0, 0, 0));
    switch (actor->object.kind) {
    case OBJECT_PLAIN:
        return object_local(&actor->object.settings);
    case OBJECT_BONE:
        return bone_local(actor);
    case OBJECT_VERTEX:
        return affine_moving(points_of(actor)[0]);
    case OBJECT_TRIANGLE:
        return triangle_local(points_of(actor));
    case OBJECT_GROUP:
        return group_under(&none, points_of(actor));
    default:
        return none;
    }
}

static struct affine under_parent(const struct actor *actor)
{
    const struct actor *parent = actor->parent;
    const enum object_kind kind = actor->object.kind;
    const bool hangs_from_bone = parent->object.kind == OBJECT_BONE;
    if (kind == OBJECT_VERTEX)
        return affine_moving(affine_apply(parent->world, points_of(actor)[0]));
    if (kind == OBJECT_GROUP)
        return group_under(parent->world, points_of(actor));

    struct affine within = actor->stages[STAGE_LOCAL];
    if (kind == OBJECT_BONE && hangs_from_bone)
        within = affine_multiply(parent->unposed, &within);
    if (kind == OBJECT_PLAIN) {
        within = affine_multiply(&actor->object.settings.parent_inverse, &within);
        within.move.y += hangs_from_bone ? bone_length(parent) : 0;
    }
    return affine_multiply(parent->world, &within);
}

static void constrain(const struct actor *actor, struct affine *placement)
{
    static const struct affine origin = {.linear.columns = {{.x = 1}, {.y = 1}, {.z = 1}}};
    for (size_t i = 0; i < actor->object.rule_count; i++) {
        const struct aimed_constraint *aimed = &actor->constraints[i];
        constraint_apply(&aimed->constraint, aimed->target ? aimed->target->world : &origin,
                         (enum euler_order)actor->object.settings.rotation.order, placement);
    }
}

/* Of its own transform a body keeps only the scale, in which a mirror counts along X. */
static void take_pose(struct affine *placement, const struct affine *pose, bool keeps_mirror)
{
    struct vec3 scale = linear_sizes(&placement->linear);
    if (keeps_mirror && linear_determinant(&placement->linear) < 0)
        scale.x = -scale.x;
    *placement = (struct affine){linear_scaled(&pose->linear, scale), pose->move};
}

/* The body starts one frame before its first sample. */
static void follow_motion(const struct motion *motion, double time, bool keeps_mirror,
                          struct affine *placement)
{
    const struct motion_sample *samples = motion->samples.items;
    if (time <= samples[0].frame - 1)
        return;
    size_t later = 0;
    for (size_t end = motion->samples.count - 1; later < end;) {
        const size_t middle = (later + end) / 2;
        if (samples[middle].frame < time)
            later = middle + 1;
        else
            end = middle;
    }
    struct motion_sample now = samples[later];
    if (time < now.frame) {
        struct vec3 scale;
        const struct motion_sample before =
            later > 0 ? samples[later - 1]
                      : (struct motion_sample){now.frame - 1, placement->move,
                                               linear_decompose(&placement->linear, &scale)};
        const double share = (time - before.frame) / (now.frame - before.frame);
        now.place = vec3_step(before.place, vec3_subtract(now.place, before.place), share);
        now.rotation = quaternion_between(before.rotation, now.rotation, share);
    }
    take_pose(placement, &(struct affine){quaternion_rotation(now.rotation), now.place},
              keeps_mirror);
}

static const struct affine *stage_before(const struct actor *actor, enum stage stage)
{
    while (!actor_has_stage(actor, --stage))
        continue;
    return &actor->stages[stage];
}

const char *actor_run_stage(struct actor *actor, enum stage stage, double time)
{
    struct affine *result = &actor->stages[stage];
    if (stage == STAGE_LOCAL) {
        if (actor->object.kind == OBJECT_BONE && bone_length(actor) == 0)
            return "its head and its tail are the same point";
        *result = local_of(actor);
    } else if (stage == STAGE_PARENT) {
        *result = under_parent(actor);
    } else if (stage == STAGE_CONSTRAINTS) {
        *result = *stage_before(actor, stage);
        constrain(actor, result);
    } else {
        const struct motion *motion =
            actor->motions ? map_get(&actor->motions->by_name, actor->name_in_cache) : NULL;
        *result = *stage_before(actor, stage);
        if (motion)
            follow_motion(motion, time, actor->motions->keeps_mirrors, result);
    }
    return result != actor->world || affine_is_finite(result) ? NULL
                                                              : "its matrix is no longer finite";
}

void actor_put_body(struct actor *actor, const struct affine *pose)
{
    assert(object_is_active(&actor->object));
    actor->stages[STAGE_BODY] = *stage_before(actor, STAGE_BODY);
    take_pose(&actor->stages[STAGE_BODY], pose, true);
}

void actor_follow(struct actor *actor)
{
    for (enum stage stage = STAGE_PARENT; stage < STAGE_BODY; stage++)
        if (actor_has_stage(actor, stage))
            actor_run_stage(actor, stage, 0);
}
