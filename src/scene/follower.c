#include "src/scene/follower.h"

#include <inttypes.h>
#include <stdio.h>

static size_t point_count(const struct object *object)
{
    if (object->kind == OBJECT_GROUP)
        return object->rest->group.count;
    return object->kind == OBJECT_TRIANGLE ? 3 : 1;
}

static bool refuse(char fault[FOLLOWER_FAULT_BYTES], const char *reason)
{
    snprintf(fault, FOLLOWER_FAULT_BYTES, "%s", reason);
    return false;
}

bool follower_bind(struct follower *follower, const struct object *object, const struct part *rest,
                   struct stop *stop, char fault[FOLLOWER_FAULT_BYTES])
{
    struct arena *arena = &follower->arena;
    follower->vertices = NULL;
    arena_free(arena);
    if (!rest)
        return true;
    if (part_has_details(rest))
        return refuse(fault, "its model at rest has details, so it has no fixed vertices");
    if (rest->triangles == 0 || rest->triangles > MOST_NUMBERED_TRIANGLES)
        return refuse(fault, "its model at rest has no triangles, or too many to count");
    const size_t count = point_count(object);
    const struct vec3 *points =
        object->kind == OBJECT_GROUP ? object->rest->group.points : object->settings.points;
    corner_list *vertices = ARENA_ARRAY(arena, corner_list, count);
    for (size_t i = 0; i < count; i++) {
        vertices[i] = model_nearest_vertex(arena, rest, points[i], stop);
        if (vertices[i].count == 0) {
            stop_describe(stop, fault, FOLLOWER_FAULT_BYTES);
            return false;
        }
    }
    follower->triangles = rest->triangles;
    follower->places = ARENA_ARRAY(arena, struct vec3, count);
    follower->normals = ARENA_ARRAY(arena, struct vec3, count);
    follower->vertices = vertices;
    return true;
}

static struct vec3 normal_at(const struct part *model, const corner_list *vertex)
{
    struct vec3 sum = vec3(0, 0, 0);
    for (size_t i = 0; i < vertex->count; i++) {
        struct vec3 at[3];
        model_corner(model, vertex->items[i], at);
        const struct vec3 normal =
            vec3_cross(vec3_subtract(at[1], at[0]), vec3_subtract(at[2], at[0]));
        sum = vec3_step(sum, vec3_unit(normal), corner_angle(at[0], at[1], at[2]));
    }
    return sum;
}

static void track_group(struct follower *follower, struct point_group group,
                        const struct part *model)
{
    group.points = follower->places;
    for (size_t i = 0; i < group.count; i++)
        follower->normals[i] =
            group.face_count ? vec3(0, 0, 0) : normal_at(model, &follower->vertices[i]);
    point_group_add_normals(&group, follower->normals);
    point_group_means(&group, follower->normals, follower->points);
}

bool follower_track(struct follower *follower, const struct object *object,
                    const struct part *model, char fault[FOLLOWER_FAULT_BYTES])
{
    if (!follower->vertices)
        return true;
    if (part_has_details(model))
        return refuse(fault, "its parent's model has details, so it has no fixed vertices");
    if (!model || model->triangles != follower->triangles) {
        snprintf(fault, FOLLOWER_FAULT_BYTES,
                 "its parent's model has %" PRIu64 " triangles, but the one at rest has %" PRIu64,
                 model ? model->triangles : 0, follower->triangles);
        return false;
    }
    struct vec3 *places = object->kind == OBJECT_GROUP ? follower->places : follower->points;
    for (size_t i = 0; i < point_count(object); i++) {
        struct vec3 at[3];
        model_corner(model, follower->vertices[i].items[0], at);
        places[i] = at[0];
    }
    if (object->kind == OBJECT_GROUP)
        track_group(follower, object->rest->group, model);
    return true;
}
