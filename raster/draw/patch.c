#include "raster/draw/patch.h"

#include "raster/draw/polygon.h"

struct drawn_patch {
    const struct instance *instance;
    struct instance painted; /* with the colour of the latest triangle */
    const struct patch *patch;
    struct affine to_local;
    struct linear to_normal;
    struct vertex vertices[PATCH_MAX_POINTS];
};

static struct vec3 quick_unit(struct vec3 a)
{
    const double square = vec3_dot(a, a);
    return square > 0 ? vec3_scale(a, 1 / sqrt(square)) : a;
}

static struct vec3 normal_of_point(const struct drawn_patch *drawn, uint8_t point)
{
    const float *stored = drawn->patch->normals[point];
    const struct vec3 normal = vec3(stored[0], stored[1], stored[2]);
    return drawn->instance->linear ? quick_unit(linear_apply(&drawn->to_normal, normal)) : normal;
}

ALWAYS_INLINE struct vec3 local_step(const struct drawn_patch *drawn, struct vec3 step)
{
    const struct linear *map = &drawn->to_local.linear;
    return drawn->instance->linear ? linear_apply(map, step) : vec3_scale(step, map->columns[0].x);
}

/* The corners' normals, blended over the triangle, as a linear function of the position. */
static void blend_normals(const struct drawn_patch *drawn, const uint8_t *corners,
                          const struct vec3 sides[2], struct vec3 face,
                          struct vec3f normals[SURFACE_FACES])
{
    struct vec3 own[3];
    UNROLLED_FOR (int i = 0; i < 3; i++)
        own[i] = normal_of_point(drawn, corners[i]);
    const double side = vec3_dot(vec3_add(vec3_add(own[0], own[1]), own[2]), face) < 0 ? -1 : 1;
    const struct vec3 dual = vec3_scale(face, 1 / vec3_dot(face, face));
    const struct vec3 to_second = vec3_cross(sides[1], dual);
    const struct vec3 to_third = vec3_cross(dual, sides[0]);
    const struct vec3 first =
        vec3_add(drawn->to_local.move, local_step(drawn, patch_point(drawn->patch, corners[0])));
    struct vec3 offset;
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        const struct vec3 row = vec3_step(vec3_scale(to_second, own[1].at[i] - own[0].at[i]),
                                          to_third, own[2].at[i] - own[0].at[i]);
        normals[i] = vec3f_of(vec3_scale(row, side));
        offset.at[i] = (own[0].at[i] - vec3_dot(row, first)) * side;
    }
    normals[FACE_ROUND] = vec3f_of(offset);
}

/* `corners` run anticlockwise in the picture. */
static void keep_triangle(struct tile *tile, struct drawn_patch *drawn, size_t triangle,
                          const uint8_t *corners, bool is_round)
{
    struct instance *instance = &drawn->painted;
    if (look_coat(instance->look) == COAT_TRIANGLES)
        instance->look.rgba = drawn->patch->colours[triangle];
    if (tile->pass->need == NEED_DEPTH_ONLY) {
        tile_keep_surface(tile, instance, NULL, 0);
        return;
    }
    const struct vec3 first = patch_point(drawn->patch, corners[0]);
    const struct vec3 sides[2] = {
        local_step(drawn, vec3_subtract(patch_point(drawn->patch, corners[1]), first)),
        local_step(drawn, vec3_subtract(patch_point(drawn->patch, corners[2]), first))};
    const struct vec3 face = vec3_cross(sides[0], sides[1]);
    struct vec3f normals[SURFACE_FACES] = {0};
    if (is_round && vec3_dot(face, face) > 0)
        blend_normals(drawn, corners, sides, face, normals);
    else
        normals[0] = vec3f_of(quick_unit(face));
    tile_keep_surface(tile, instance, normals, is_round ? SURFACE_FACES : 1);
}

ALWAYS_INLINE bool draw_side(struct tile *tile, struct drawn_patch *drawn, size_t triangle,
                             bool reversed)
{
    const uint8_t *given = drawn->patch->triangles[triangle];
    const uint8_t corners[3] = {given[0], given[1 + reversed], given[2 - reversed]};
    const struct vertex *vertices = drawn->vertices;
    const bool is_round = drawn->patch->normals && tile->pass->need == NEED_NORMALS;
    tile_try_surface(tile, drawn->instance);
    tile->fill.id += is_round ? FACE_ROUND : 0;
    if (!draw_triangle(tile, &vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]]))
        return false;
    keep_triangle(tile, drawn, triangle, corners, is_round);
    return true;
}

void draw_patch(struct tile *tile, const struct instance *instance)
{
    const struct view *view = &tile->view;
    const struct patch *patch = instance->primitive->patch;
    const struct linear map = instance->linear ? *instance->linear : linear_identity();
    struct drawn_patch drawn;
    drawn.instance = instance;
    drawn.painted = *instance;
    drawn.patch = patch;
    drawn.to_local =
        (struct affine){linear_scaled(&map, vec3(view->scale, view->scale, view->scale)),
                        vec3_scale(instance->origin, view->scale)};
    drawn.to_normal = linear_cofactors(&map);
    const struct clip_point origin = view_clip(view, drawn.to_local.move);
    struct clip_point steps[3];
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = view_clip_step(view, drawn.to_local.linear.columns[axis]);
    for (size_t i = 0; i < patch->point_count; i++) {
        const struct vec3 point = patch_point(patch, i);
        vertex_set(&drawn.vertices[i],
                   clip_add(clip_add(clip_add(origin, steps[0], point.x), steps[1], point.y),
                            steps[2], point.z));
    }
    mark_cut_vertices(tile, drawn.vertices, patch->point_count);
    const bool mirrored = linear_determinant(&map) < 0;
    for (size_t i = 0; i < patch->triangle_count; i++)
        if (!draw_side(tile, &drawn, i, mirrored) && patch->two_sided)
            draw_side(tile, &drawn, i, !mirrored);
}
