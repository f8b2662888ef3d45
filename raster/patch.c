#include "raster/patch.h"

#include "raster/polygon.h"

struct drawn_patch {
    const struct instance *instance;
    const struct patch *patch;
    struct affine to_local;
    struct linear to_normal;
    struct vertex vertices[PATCH_MAX_POINTS];
};

static struct vec3 normal_of_point(const struct drawn_patch *drawn, uint8_t point)
{
    const float *normal = drawn->patch->normals[point];
    return vec3_unit(linear_apply(&drawn->to_normal, vec3(normal[0], normal[1], normal[2])));
}

/* The corners' normals, blended over the triangle, as a linear function of the position. */
static void blend_normals(const struct drawn_patch *drawn, const uint8_t *corners,
                          const struct vec3 *points, struct vec3 face,
                          struct vec3f normals[SURFACE_FACES])
{
    struct vec3 own[3];
    for (int i = 0; i < 3; i++)
        own[i] = normal_of_point(drawn, corners[i]);
    const double side = vec3_dot(vec3_add(vec3_add(own[0], own[1]), own[2]), face) < 0 ? -1 : 1;
    const struct vec3 dual = vec3_divide(face, vec3_dot(face, face));
    const struct vec3 to_second = vec3_cross(vec3_subtract(points[2], points[0]), dual);
    const struct vec3 to_third = vec3_cross(dual, vec3_subtract(points[1], points[0]));
    struct vec3 offset;
    for (int i = 0; i < 3; i++) {
        const struct vec3 row = vec3_step(vec3_scale(to_second, own[1].at[i] - own[0].at[i]),
                                          to_third, own[2].at[i] - own[0].at[i]);
        normals[i] = vec3f_of(vec3_scale(row, side));
        offset.at[i] = (own[0].at[i] - vec3_dot(row, points[0])) * side;
    }
    normals[FACE_ROUND] = vec3f_of(offset);
}

/* `corners` run anticlockwise in the picture. */
static void keep_triangle(struct tile *tile, const struct drawn_patch *drawn, size_t triangle,
                          const uint8_t *corners, bool is_round)
{
    struct instance instance = *drawn->instance;
    if (instance.has_colours)
        instance.rgba = drawn->patch->colours[triangle];
    if (tile->pass->need == NEED_DEPTH_ONLY) {
        tile_keep_surface(tile, &instance, NULL, 0);
        return;
    }
    struct vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = affine_apply(&drawn->to_local, patch_point(drawn->patch, corners[i]));
    const struct vec3 face =
        vec3_cross(vec3_subtract(points[1], points[0]), vec3_subtract(points[2], points[0]));
    struct vec3f normals[SURFACE_FACES] = {vec3f_of(vec3_unit(face))};
    if (is_round && vec3_dot(face, face) > 0)
        blend_normals(drawn, corners, points, face, normals);
    tile_keep_surface(tile, &instance, normals, is_round ? SURFACE_FACES : 1);
}

static bool draw_side(struct tile *tile, const struct drawn_patch *drawn, size_t triangle,
                      bool reversed)
{
    const uint8_t *given = drawn->patch->triangles[triangle];
    const uint8_t corners[3] = {given[0], given[1 + reversed], given[2 - reversed]};
    const struct vertex *vertices = drawn->vertices;
    const bool is_round = drawn->patch->normals && tile->pass->need == NEED_NORMALS;
    tile_try_surface(tile, drawn->instance);
    tile->fill.id += is_round ? FACE_ROUND : 0;
    if (!draw_polygon(tile,
                      (const struct vertex *[]){&vertices[corners[0]], &vertices[corners[1]],
                                                &vertices[corners[2]]},
                      3))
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
    drawn.patch = patch;
    drawn.to_local =
        (struct affine){linear_scaled(&map, vec3(view->scale, view->scale, view->scale)),
                        vec3_scale(instance->origin, view->scale)};
    drawn.to_normal = linear_cofactors(&map);
    for (size_t i = 0; i < patch->point_count; i++)
        drawn.vertices[i] =
            vertex_at(view_clip(view, affine_apply(&drawn.to_local, patch_point(patch, i))));
    const bool mirrored = linear_determinant(&map) < 0;
    for (size_t i = 0; i < patch->triangle_count; i++)
        if (!draw_side(tile, &drawn, i, mirrored) && patch->two_sided)
            draw_side(tile, &drawn, i, !mirrored);
}
