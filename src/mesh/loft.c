#include "src/mesh/loft.h"

#include "src/mesh/figure_fill.h"
#include "src/mesh/figure_make.h"
#include "src/mesh/welder.h"

#include <assert.h>

/* Either diagonal would fold a warped quad in or out. Four triangles about its middle enclose the
 * same volume as the smooth surface between its sides. */
static void add_warped_quad(struct mesh *mesh, const uint32_t corners[4])
{
    const struct vec3 *points = mesh->points.items;
    const struct vec3 sum = vec3_add(vec3_add(points[corners[0]], points[corners[1]]),
                                     vec3_add(points[corners[2]], points[corners[3]]));
    const uint32_t middle = mesh_add_point(mesh, vec3_scale(sum, 0.25));
    for (int i = 0; i < 4; i++)
        mesh_add_triangle(mesh, corners[i], corners[(i + 1) % 4], middle);
}

void mesh_add_wall(struct mesh *mesh, const uint32_t corners[4])
{
    struct vec3 sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] =
            vec3_subtract(mesh->points.items[corners[(i + 1) % 4]], mesh->points.items[corners[i]]);
    const struct vec3 area = vec3_cross(vec3_add(sides[0], sides[1]), vec3_add(sides[1], sides[2]));
    const double warp = fabs(vec3_dot(vec3_unit(area), sides[0]));
    if (warp * warp > 1e-12 * vec3_length(area))
        add_warped_quad(mesh, corners);
    else
        mesh_add_quad(mesh, corners[0], corners[1], corners[2], corners[3]);
}

static void add_folded_quad(struct mesh *mesh, const uint32_t corners[4], int fold,
                            bool is_reversed)
{
    const struct vec3 *points = mesh->points.items;
    const struct vec3 edge = vec3_subtract(points[corners[1]], points[corners[0]]);
    const struct vec3 first = vec3_subtract(points[corners[2]], points[corners[0]]);
    const struct vec3 second = vec3_subtract(points[corners[3]], points[corners[1]]);
    const double excess = vec3_dot(first, first) - vec3_dot(second, second);
    const bool is_tie = fabs(excess) <= 1e-5 * vec3_dot(edge, edge);
    const int from = (is_tie ? fold < 0 : excess > 0) != is_reversed;
    mesh_add_quad(mesh, corners[from], corners[from + 1], corners[from + 2],
                  corners[(from + 3) % 4]);
}

static bool add_walls(struct mesh *mesh, const struct loft *loft)
{
    const struct figure *figure = loft->figure;
    const uint32_t count = (uint32_t)figure->corners.count;
    size_t turns = 0;
    for (uint32_t ring = 0; ring + !loft->loops < loft->ring_count; ring++) {
        const uint32_t near = ring * count;
        const uint32_t far = (ring + 1) % (uint32_t)loft->ring_count * count;
        const uint32_t *joins = far == 0 ? loft->joins : NULL;
        for (size_t i = 0; i < figure->edges.count; i++) {
            const uint32_t start = figure_edge_start(&figure->edges.items[i]);
            const uint32_t end = figure_edge_end(&figure->edges.items[i]);
            const uint32_t quad[4] = {near + start, near + end, far + (joins ? joins[end] : end),
                                      far + (joins ? joins[start] : start)};
            if (figure_is_stopped(figure, turns++))
                return false;
            if (loft->fold)
                add_folded_quad(mesh, quad, loft->fold,
                                loft->ends_flat && ring + 2 == loft->ring_count);
            else if (loft->twists && loft->twists[ring])
                add_warped_quad(mesh, quad);
            else
                mesh_add_quad(mesh, quad[0], quad[1], quad[2], quad[3]);
        }
    }
    return true;
}

static bool add_ends(struct mesh *mesh, const struct loft *loft)
{
    const uint32_t last = (uint32_t)((loft->ring_count - 1) * loft->figure->corners.count);
    figure_triangles fill;
    if (!figure_fill(loft->figure, &fill))
        return false;
    for (size_t i = 0; i < fill.count; i++) {
        const uint32_t *c = fill.items[i].corners;
        if (loft->has_start)
            mesh_add_triangle(mesh, c[0], c[2], c[1]);
        if (loft->has_end)
            mesh_add_triangle(mesh, last + c[0], last + c[1], last + c[2]);
    }
    return true;
}

bool mesh_join_rings(struct mesh *mesh, const struct loft *loft)
{
    assert(loft->ring_count > 0);
    assert(mesh->points.count == loft->ring_count * loft->figure->corners.count);
    if (loft->has_walls && !add_walls(mesh, loft))
        return false;
    if (!loft->loops && !add_ends(mesh, loft))
        return false;
    mesh->two_sided = !loft->has_walls || (!loft->loops && !(loft->has_start && loft->has_end));
    mesh_weld(mesh);
    return !stop_requested(loft->figure->stop);
}

bool mesh_loft(struct mesh *mesh, const struct loft *loft, const struct affine *rings)
{
    const struct figure *figure = loft->figure;
    const double ring_count = (double)loft->ring_count;
    mesh_reserve(mesh, ring_count * (double)figure->corners.count,
                 2 * (ring_count + 1) * (double)figure->edges.count);
    for (size_t ring = 0; ring < loft->ring_count; ring++) {
        for (size_t i = 0; i < figure->corners.count; i++) {
            if (figure_is_stopped(figure, mesh->points.count))
                return false;
            mesh_add_point(mesh, affine_apply(&rings[ring], figure->corners.items[i].point));
        }
    }
    return mesh_join_rings(mesh, loft);
}

/* The corner from which a fan covers the face, if it is the first or the second; else `count`. */
static size_t fan_centre(const struct mesh *mesh, const uint32_t *corners, size_t count)
{
    for (size_t centre = 0; centre < 2; centre++) {
        struct vec3 first = vec3(0, 0, 0);
        bool covers = true;
        for (size_t i = 2; covers && i < count; i++) {
            const struct triangle triangle = {
                {corners[centre], corners[(centre + i - 1) % count], corners[(centre + i) % count]},
                0};
            const struct vec3 normal = mesh_face_normal(mesh, &triangle);
            first = i == 2 ? normal : first;
            covers = vec3_dot(normal, first) > 0;
        }
        if (covers)
            return centre;
    }
    return count;
}

/* False if the face has no area, or if it was stopped. */
static bool add_concave(struct mesh *mesh, const uint32_t *corners, size_t count, struct stop *stop)
{
    struct vec3 *points = ARENA_ARRAY(mesh->arena, struct vec3, count);
    for (size_t i = 0; i < count; i++)
        points[i] = mesh->points.items[corners[i]];
    const outline_loops outline = {&(struct outline_loop){points, count}, 1, 1};
    struct figure figure = {mesh->arena, stop, .normal = outlines_normal(&outline)};
    figure_triangles fill;
    if (!figure_make(&figure, &outline, &(outline_loops){0}, FIGURE_UNION) ||
        !figure_fill(&figure, &fill))
        return false;
    uint32_t *numbers = ARENA_ARRAY(mesh->arena, uint32_t, figure.corners.count);
    for (size_t i = 0; i < figure.corners.count; i++) {
        const struct figure_corner *corner = &figure.corners.items[i];
        numbers[i] =
            corner->source < count ? corners[corner->source] : mesh_add_point(mesh, corner->point);
    }
    for (size_t i = 0; i < fill.count; i++) {
        const uint32_t *c = fill.items[i].corners;
        mesh_add_triangle(mesh, numbers[c[0]], numbers[c[1]], numbers[c[2]]);
    }
    return fill.count > 0;
}

bool mesh_add_face(struct mesh *mesh, const uint32_t *corners, size_t count, struct stop *stop)
{
    const size_t centre = count > 3 ? fan_centre(mesh, corners, count) : 0;
    if (centre == count) {
        const bool is_added = add_concave(mesh, corners, count, stop);
        if (stop_requested(stop))
            return false;
        if (is_added)
            return true;
    }
    for (size_t i = 2; i < count; i++)
        mesh_add_triangle(mesh, corners[centre % count], corners[(centre + i - 1) % count],
                          corners[(centre + i) % count]);
    return true;
}
