#include "src/io/read_model.h"

#include "src/mesh/crease.h"
#include "src/mesh/large.h"
#include "src/mesh/patches.h"
#include "src/mesh/pieces.h"
#include "src/mesh/welder.h"
#include "src/model/precision.h"

#include <stdlib.h>

/* Each takes a mesh of its own, so beyond these a file's colours are opaque. */
enum { MOST_TRANSLUCENT_COLOURS = 64 };

/* Smooth normals face against a few triangles in any rough mesh. */
enum { MOST_CONTRARY_ONE_IN = 10 };

static struct look look_of_reading(uint32_t rgba, enum finish finish)
{
    return look_within(look_finished(finish), rgba ? look_painted(rgba) : look_unpainted());
}

/* Triangles of one class can be in one mesh. */
static uint32_t class_of(uint32_t rgba)
{
    return rgba_is_opaque(rgba) ? UINT32_MAX : rgba;
}

/* Adds the triangles of the first one's class, and takes them out of the mesh. */
static void add_class(struct model_joiner *joiner, struct mesh *mesh,
                      const struct mesh_reading *reading, bool creases)
{
    struct triangle *triangles = mesh->triangles.items;
    const uint32_t rgba = *mesh_colour(mesh, triangles);
    struct mesh part = *mesh;
    part.triangles.count = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const struct triangle triangle = triangles[i];
        const uint32_t own = *mesh_colour(mesh, &triangles[i]);
        if (class_of(own) != class_of(rgba))
            continue;
        part.has_colours = part.has_colours || own != rgba ||
                           (mesh->decals && decal_varies(&mesh->decals[triangle.rgba]));
        if (i > part.triangles.count) {
            triangles[i] = triangles[part.triangles.count];
            triangles[part.triangles.count] = triangle;
        }
        part.triangles.count++;
    }
    const struct primitive like = {.look = look_of_reading(rgba, reading->finish)};
    const struct model model =
        mesh_is_large(&part)
            ? large_mesh_model(joiner->geometry, &part, &like, creases, reading->crew)
            : mesh_model(joiner->geometry, &part, &like);
    model_joiner_add(joiner, &model);
    mesh->triangles.items += part.triangles.count;
    mesh->triangles.count -= part.triangles.count;
}

static bool is_of_one_class(const struct mesh *mesh, const struct mesh_reading *reading)
{
    if (reading->face_colours.count + reading->point_colours.count == 0)
        return true;
    const uint32_t first = class_of(*mesh_colour(mesh, mesh->triangles.items));
    for (size_t i = 1; i < mesh->triangles.count; i++)
        if (class_of(*mesh_colour(mesh, &mesh->triangles.items[i])) != first)
            return false;
    return true;
}

static void add_mesh(struct model_joiner *joiner, struct mesh *mesh,
                     const struct mesh_reading *reading)
{
    /* Shading runs on from one class to the next, so several are creased together first. */
    const bool creases_by_region =
        mesh->normals.count == 0 && mesh_is_large(mesh) && is_of_one_class(mesh, reading);
    if (mesh->normals.count == 0 && !creases_by_region)
        mesh_crease(mesh, USUAL_CREASE);
    for (int classes = 0; mesh->triangles.count > 0; classes++) {
        for (size_t i = 0; classes == MOST_TRANSLUCENT_COLOURS && i < mesh->triangles.count; i++) {
            uint32_t *rgba = mesh_colour(mesh, &mesh->triangles.items[i]);
            if (*rgba && mesh->decals && !rgba_is_opaque(*rgba))
                mesh->decals[mesh->triangles.items[i].rgba] = decal_plain(*rgba | 0xff000000);
            *rgba |= *rgba ? 0xff000000 : 0;
        }
        add_class(joiner, mesh, reading, creases_by_region);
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
static void add_by_cells(struct model_joiner *joiner, const struct mesh *mesh,
                         const struct mesh_reading *reading)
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
        struct mesh part = {
            .arena = mesh->arena, .decals = mesh->decals, .two_sided = mesh->two_sided};
        for (; end < count && vec3_equal(order[end].cell, order[first].cell); end++)
            copy_triangle(&part, mesh, order[end].number);
        mesh_weld(&part);
        add_mesh(joiner, &part, reading);
    }
}

static void start_mesh(struct mesh_reading *reading)
{
    reading->mesh = (struct mesh){.arena = reading->mesh.arena};
    reading->segments.count = 0;
    reading->face_colours.count = 0;
    reading->point_colours.count = 0;
    reading->decals.count = 0;
    reading->is_welded = false;
    reading->has_unusable_points = false;
}

struct placed_segment {
    uint64_t order;
    struct segment segment;
};

static int compare_orders(const void *first, const void *second)
{
    const uint64_t a = ((const struct placed_segment *)first)->order;
    const uint64_t b = ((const struct placed_segment *)second)->order;
    return (a > b) - (a < b);
}

/* The bits of its cell in a grid over the bounds, interleaved. */
static uint64_t morton_code(struct vec3 point, const struct bounds *bounds)
{
    enum { BITS = 10 };
    const struct vec3 size = bounds_size(bounds);
    const double side = fmax(fmax(size.x, size.y), size.z);
    uint64_t code = 0;
    for (int axis = 0; side > 0 && axis < 3; axis++) {
        const uint64_t cell =
            (uint64_t)((point.at[axis] - bounds->low.at[axis]) / side * ((1 << BITS) - 1));
        for (int bit = 0; bit < BITS; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

/* A scanner's points come in any order, and only neighbours can be culled together. */
static void sort_cloud(struct mesh_reading *reading)
{
    struct segment *segments = reading->segments.items;
    const size_t count = reading->segments.count;
    const struct vec3 *points = reading->mesh.points.items;
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        if (segments[i].ends[0] != segments[i].ends[1])
            return;
        bounds_include(&bounds, points[segments[i].ends[0]]);
    }
    if (count <= MODEL_CLUSTER)
        return;
    struct placed_segment *sorted = ARENA_ARRAY(reading->mesh.arena, struct placed_segment, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (struct placed_segment){
            morton_code(points[segments[i].ends[0]], &bounds) << 32 | i, segments[i]};
    qsort(sorted, count, sizeof *sorted, compare_orders);
    for (size_t i = 0; i < count; i++)
        segments[i] = sorted[i].segment;
}

static void add_segments(struct model_joiner *joiner, struct mesh_reading *reading)
{
    const struct vec3 *points = reading->mesh.points.items;
    sort_cloud(reading);
    for (size_t i = 0; i < reading->segments.count; i++) {
        const struct segment segment = reading->segments.items[i];
        const struct model line =
            model_line(joiner->geometry, points[segment.ends[0]], points[segment.ends[1]]);
        line.run->look = look_of_reading(segment.rgba, FINISH_MATT);
        model_joiner_add(joiner, &line);
    }
}

/* Makes them of length 1. False if some are missing, or if many face against their triangles. */
static bool settle_normals(struct mesh *mesh)
{
    if (mesh->normals.count != mesh->points.count)
        return false;
    struct vec3 *normals = mesh->normals.items;
    for (size_t i = 0; i < mesh->normals.count; i++)
        normals[i] = isnormal(vec3_length(normals[i])) ? vec3_unit(normals[i]) : vec3(0, 0, 0);
    size_t contrary = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const struct triangle *triangle = &mesh->triangles.items[i];
        const struct vec3 face = mesh_face_normal(mesh, triangle);
        for (int k = 0; k < 3 && vec3_length(face) > 0; k++) {
            if (vec3_equal(normals[triangle->corners[k]], vec3(0, 0, 0)))
                return false;
            contrary += vec3_dot(normals[triangle->corners[k]], face) < 0;
        }
    }
    return contrary <= 3 * mesh->triangles.count / MOST_CONTRARY_ONE_IN;
}

static bool is_solid(const struct mesh_reading *reading)
{
    struct mesh mesh = reading->mesh;
    mesh.arena = reading->passing;
    mesh.pool = reading->crew.pool;
    if (!reading->is_welded) {
        mesh.points.items =
            arena_copy(mesh.arena, mesh.points.items, mesh.points.count * sizeof(struct vec3));
        mesh.triangles.items = arena_copy(mesh.arena, mesh.triangles.items,
                                          mesh.triangles.count * sizeof(struct triangle));
        mesh_weld(&mesh);
    }
    const bool result = mesh_is_solid(&mesh);
    arena_free(reading->passing);
    return result;
}

/* The same that welding would drop. */
static void drop_pinched_triangles(struct mesh *mesh)
{
    const struct vec3 *at = mesh->points.items;
    size_t kept = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        if (!vec3_equal(at[c[0]], at[c[1]]) && !vec3_equal(at[c[1]], at[c[2]]) &&
            !vec3_equal(at[c[2]], at[c[0]]))
            mesh->triangles.items[kept++] = mesh->triangles.items[i];
    }
    mesh->triangles.count = kept;
}

static void add_triangles(struct model_joiner *joiner, struct mesh_reading *reading)
{
    struct mesh *mesh = &reading->mesh;
    const bool fits = mesh_fits_patches(mesh);
    if (fits && settle_normals(mesh)) {
        drop_pinched_triangles(mesh);
    } else if (reading->is_welded) {
        mesh_drop_pinched(mesh);
    } else {
        mesh_weld(mesh);
        reading->is_welded = true;
    }
    mesh->two_sided = !is_solid(reading);
    if (fits)
        add_mesh(joiner, mesh, reading);
    else
        add_by_cells(joiner, mesh, reading);
}

struct model reading_take_model(struct mesh_reading *reading)
{
    struct model_joiner joiner;
    model_joiner_start(&joiner, reading->geometry);
    reading_finish(reading);
    add_segments(&joiner, reading);
    if (reading->mesh.triangles.count > 0)
        add_triangles(&joiner, reading);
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
