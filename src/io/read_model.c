#include "src/io/read_model.h"

#include "src/mesh/crease.h"
#include "src/mesh/patches.h"
#include "src/model/precision.h"

#include <stdlib.h>

/* Each takes a mesh of its own, so beyond these a file's colours are opaque. */
enum { MOST_TRANSLUCENT_COLOURS = 64 };

static struct look look_of_reading(uint32_t rgba)
{
    return rgba ? look_painted(rgba) : look_unpainted();
}

/* Triangles of one class can be in one mesh. */
static uint32_t class_of(uint32_t rgba)
{
    return rgba_is_opaque(rgba) ? UINT32_MAX : rgba;
}

/* Adds the triangles of the first one's class, and takes them out of the mesh. */
static void add_class(struct model_joiner *joiner, struct mesh *mesh)
{
    struct triangle *triangles = mesh->triangles.items;
    const uint32_t rgba = triangles[0].rgba;
    struct mesh part = *mesh;
    part.triangles.count = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const struct triangle triangle = triangles[i];
        if (class_of(triangle.rgba) != class_of(rgba))
            continue;
        part.has_colours = part.has_colours || triangle.rgba != rgba;
        triangles[i] = triangles[part.triangles.count];
        triangles[part.triangles.count++] = triangle;
    }
    const struct model model =
        mesh_model(joiner->geometry, &part, &(struct primitive){.look = look_of_reading(rgba)});
    model_joiner_add(joiner, &model);
    mesh->triangles.items += part.triangles.count;
    mesh->triangles.count -= part.triangles.count;
}

static void add_mesh(struct model_joiner *joiner, struct mesh *mesh)
{
    mesh_crease(mesh, USUAL_CREASE);
    for (int classes = 0; mesh->triangles.count > 0; classes++) {
        for (size_t i = 0; classes == MOST_TRANSLUCENT_COLOURS && i < mesh->triangles.count; i++)
            mesh->triangles.items[i].rgba |= mesh->triangles.items[i].rgba ? 0xff000000 : 0;
        add_class(joiner, mesh);
    }
}

struct placed_triangle {
    struct vec3 cell;
    uint32_t number;
};

static int compare_places(const void *first, const void *second)
{
    const struct placed_triangle *a = first;
    const struct placed_triangle *b = second;
    for (int i = 0; i < 3; i++)
        if (a->cell.at[i] != b->cell.at[i])
            return a->cell.at[i] < b->cell.at[i] ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void copy_triangle(struct mesh *to, const struct mesh *from, uint32_t number)
{
    struct triangle triangle = from->triangles.items[number];
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = mesh_add_point(to, from->points.items[triangle.corners[i]]);
    ARRAY_PUSH(to->arena, &to->triangles, triangle);
}

/* Patches count from one origin, in floats. So pieces that lie far apart go into a mesh for each
 * cube of a grid. A connected piece stays whole, or it would crack. */
static void add_by_cells(struct model_joiner *joiner, const struct mesh *mesh)
{
    const size_t count = mesh->triangles.count;
    const uint32_t *pieces = mesh_pieces(mesh);
    struct placed_triangle *order = ARENA_ARRAY(mesh->arena, struct placed_triangle, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct vec3 point = mesh->points.items[pieces[mesh->triangles.items[i].corners[0]]];
        order[i] = (struct placed_triangle){cell_of(point, vec3(0, 0, 0), PRECISE_CELL_SIDE), i};
    }
    if (count > 1)
        qsort(order, count, sizeof *order, compare_places);
    for (size_t first = 0, end = 0; first < count; first = end) {
        struct mesh part = {.arena = mesh->arena, .two_sided = mesh->two_sided};
        for (; end < count && vec3_equal(order[end].cell, order[first].cell); end++)
            copy_triangle(&part, mesh, order[end].number);
        mesh_weld(&part);
        add_mesh(joiner, &part);
    }
}

static void start_mesh(struct mesh_reading *reading)
{
    reading->mesh = (struct mesh){.arena = reading->mesh.arena};
    reading->segments.count = 0;
    reading->face_colours.count = 0;
    reading->point_colours.count = 0;
    reading->has_unusable_points = false;
}

struct model reading_take_model(struct mesh_reading *reading)
{
    struct geometry *geometry = reading->geometry;
    struct mesh *mesh = &reading->mesh;
    struct model_joiner joiner;
    model_joiner_start(&joiner, geometry);
    reading_finish(reading);
    for (size_t i = 0; i < reading->segments.count; i++) {
        const struct segment segment = reading->segments.items[i];
        const struct model line = model_line(geometry, mesh->points.items[segment.ends[0]],
                                             mesh->points.items[segment.ends[1]]);
        line.run->look = look_of_reading(segment.rgba);
        model_joiner_add(&joiner, &line);
    }
    mesh_weld(mesh);
    mesh->two_sided = !mesh_is_solid(mesh);
    if (mesh_fits_patches(mesh))
        add_mesh(&joiner, mesh);
    else
        add_by_cells(&joiner, mesh);
    start_mesh(reading);
    return model_joiner_finish(&joiner);
}

bool reading_place(struct mesh_reading *reading, struct model_joiner *joiner, struct model model,
                   const struct affine *map)
{
    if (bounds_is_empty(&model.extent))
        return true;
    const struct bounds reach = bounds_mapped(&model.extent, map);
    const struct vec3 sizes = linear_sizes(&map->linear);
    if (!affine_is_finite(map) || !is_within_reach(reach.low) || !is_within_reach(reach.high) ||
        !is_within_reach(sizes))
        return reading_fail(reading, "a mesh is placed over %g from the origin",
                            GEOMETRY_MAX_REACH);
    if (!(fabs(linear_determinant(&map->linear)) > 1 / GEOMETRY_MAX_REACH)) {
        reading_warn(reading, NULL, "a mesh that is scaled to nothing is left out");
        return true;
    }
    model_transform(reading->geometry, &model, (struct transform){.map = *map}, false);
    model_joiner_add(joiner, &model);
    return true;
}
