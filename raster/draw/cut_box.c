#include "raster/draw/cut_box.h"

#include "raster/draw/polygon.h"

void draw_cut_box(struct tile *tile, const struct instance *instance)
{
    const struct view *view = &tile->view;
    struct vec3 edges[3];
    struct clip_point points[8] = {view_clip(view, vec3_scale(instance->origin, view->scale))};
    for (int axis = 0; axis < 3; axis++) {
        const float *edge = instance->primitive->edges[axis];
        edges[axis] = vec3_scale(vec3(edge[0], edge[1], edge[2]), view->scale);
        for (int i = 0; i < 1 << axis; i++)
            points[i + (1 << axis)] = clip_add(points[i], view_clip_step(view, edges[axis]), 1);
    }
    struct vertex corners[8];
    for (int i = 0; i < 8; i++)
        vertex_set(&corners[i], points[i]);
    mark_cut_vertices(tile, corners, 8);
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const bool is_high = face % 2;
        const int first = (axis + 2 - is_high) % 3;
        const int second = (axis + 1 + is_high) % 3;
        const struct vertex *from = &corners[is_high << axis];
        tile_try_surface(tile, instance);
        if (!draw_quad(tile, from, from + (1 << first), from + (1 << first) + (1 << second),
                       from + (1 << second)))
            continue;
        const struct vec3f normal =
            vec3f_of(vec3_unit(vec3_cross(vec3_unit(edges[first]), vec3_unit(edges[second]))));
        tile_keep_surface(tile, instance, &normal, 1);
    }
}
