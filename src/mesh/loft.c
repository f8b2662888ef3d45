#include "src/mesh/loft.h"

#include "src/mesh/figure_sweep.h"

void mesh_loft(struct mesh *mesh, const struct loft *loft)
{
    const struct figure *figure = loft->figure;
    const uint32_t count = (uint32_t)figure->corners.count;
    const double rings = (double)loft->ring_count;
    mesh_reserve(mesh, rings * count, 2 * (rings + 1) * (double)figure->edges.count);
    for (size_t ring = 0; ring < loft->ring_count; ring++)
        for (uint32_t i = 0; i < count; i++)
            mesh_add_point(mesh, affine_apply(&loft->rings[ring], figure->corners.items[i].point));
    for (uint32_t ring = 0; loft->has_walls && ring + !loft->loops < loft->ring_count; ring++) {
        const uint32_t near = ring * count;
        const uint32_t far = (ring + 1) % (uint32_t)loft->ring_count * count;
        for (size_t i = 0; i < figure->edges.count; i++) {
            const uint32_t start = figure_edge_start(&figure->edges.items[i]);
            const uint32_t end = figure_edge_end(&figure->edges.items[i]);
            mesh_add_quad(mesh, near + start, near + end, far + end, far + start);
        }
    }
    const figure_triangles fill = loft->loops ? (figure_triangles){0} : figure_fill(figure);
    const uint32_t last = ((uint32_t)loft->ring_count - 1) * count;
    for (size_t i = 0; i < fill.count; i++) {
        const uint32_t *c = fill.items[i].corners;
        if (loft->has_start)
            mesh_add_triangle(mesh, c[0], c[2], c[1]);
        if (loft->has_end)
            mesh_add_triangle(mesh, last + c[0], last + c[1], last + c[2]);
    }
    mesh->two_sided = !loft->has_walls || (!loft->loops && !(loft->has_start && loft->has_end));
    mesh_weld(mesh);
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

/* False if the face has no area. */
static bool add_concave(struct mesh *mesh, const uint32_t *corners, size_t count)
{
    struct vec3 *points = ARENA_ARRAY(mesh->arena, struct vec3, count);
    for (size_t i = 0; i < count; i++)
        points[i] = mesh->points.items[corners[i]];
    const outline_loops outline = {&(struct outline_loop){points, count}, 1, 1};
    struct figure figure = {mesh->arena, .normal = outlines_normal(&outline)};
    if (!figure_make(&figure, &outline, &(outline_loops){0}, FIGURE_UNION))
        return false;
    uint32_t *numbers = ARENA_ARRAY(mesh->arena, uint32_t, figure.corners.count);
    for (size_t i = 0; i < figure.corners.count; i++) {
        const struct figure_corner *corner = &figure.corners.items[i];
        numbers[i] =
            corner->source < count ? corners[corner->source] : mesh_add_point(mesh, corner->point);
    }
    const figure_triangles fill = figure_fill(&figure);
    for (size_t i = 0; i < fill.count; i++) {
        const uint32_t *c = fill.items[i].corners;
        mesh_add_triangle(mesh, numbers[c[0]], numbers[c[1]], numbers[c[2]]);
    }
    return fill.count > 0;
}

void mesh_add_polygon(struct mesh *mesh, const uint32_t *corners, size_t count)
{
    const size_t centre = count > 3 ? fan_centre(mesh, corners, count) : 0;
    if (centre == count && add_concave(mesh, corners, count))
        return;
    for (size_t i = 2; i < count; i++)
        mesh_add_triangle(mesh, corners[centre % count], corners[(centre + i - 1) % count],
                          corners[(centre + i) % count]);
}
