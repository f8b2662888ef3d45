/* A sheet is triangles that are shaded smoothly into each other. It is laid out in the first way
 * that fits: as a plane, about an axis, unrolled, from above, as a grid, or as seen along the
 * world's axes. */
#include "src/mesh/unwrap.h"

#include "src/base/hash_map.h"
#include "src/maths/maths.h"
#include "src/mesh/unwrapping.h"

#include <string.h>

/* By how much of its radius a round sheet's normals may miss its axis. */
#define MOST_MISS 0.03

/* An unrolled sheet may tear along one side in so many, as a tube has to. */
enum { SIDES_FOR_A_TEAR = 16 };

/* By point, the first that has its place. Patches each have their own points. */
static const uint32_t *find_leaders(const struct mesh *mesh)
{
    uint32_t *leaders = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count);
    struct hash_map known = {0};
    for (uint32_t i = 0; i < mesh->points.count; i++) {
        struct hasher hasher = hasher_start();
        for (int axis = 0; axis < 3; axis++)
            hasher_add_float(&hasher, mesh->points.items[i].at[axis] + 0.0);
        const struct hash key = hasher_finish(&hasher);
        const uint32_t *leader = hash_map_get(&known, key);
        leaders[i] = leader ? *leader : i;
        if (!leader)
            hash_map_put(mesh->arena, &known, key, &leaders[i]);
    }
    return leaders;
}

static bool shade_alike(const struct mesh *mesh, uint32_t corner, uint32_t other)
{
    return vec3_dot(mesh->normals.items[point_of(mesh, corner)],
                    mesh->normals.items[point_of(mesh, other)]) > 1 - 1e-4;
}

/* One end is enough at a gentle fold, since each face has a normal of its own at a cone's tip. */
static bool is_smooth_across(const struct mesh *mesh, uint32_t side, uint32_t twin)
{
    const int ends = shade_alike(mesh, side, after(twin)) + shade_alike(mesh, after(side), twin);
    return ends == 2 || (ends == 1 && vec3_dot(face_of(mesh, side), face_of(mesh, twin)) > 0.8);
}

static void find_twins(struct unwrapping *job)
{
    const struct mesh *mesh = job->mesh;
    memset(job->twins, 0xff, 3 * mesh->triangles.count * sizeof *job->twins);
    if (mesh->normals.count == 0)
        return;
    const uint32_t *leaders = find_leaders(mesh);
    struct hash_map sides = {0};
    for (uint32_t side = 0; side < 3 * mesh->triangles.count; side++) {
        const uint64_t from = leaders[point_of(mesh, side)];
        const uint64_t to = leaders[point_of(mesh, after(side))];
        if (vec3_length(face_of(mesh, side)) == 0)
            continue;
        uint32_t *twin = hash_map_get(&sides, number_key(to << 32 | from));
        if (twin && *twin == NO_SIDE &&
            is_smooth_across(mesh, side, (uint32_t)(twin - job->twins))) {
            *twin = side;
            job->twins[side] = (uint32_t)(twin - job->twins);
        } else {
            hash_map_put(mesh->arena, &sides, number_key(from << 32 | to), &job->twins[side]);
        }
    }
}

static void gather_sheet(struct unwrapping *job, uint32_t triangle)
{
    job->entries.count = 0;
    job->is_taken[triangle] = true;
    ARRAY_PUSH(job->mesh->arena, &job->entries, 3 * triangle);
    for (size_t i = 0; i < job->entries.count; i++) {
        uint32_t side = job->entries.items[i];
        for (int k = 0; k < 3; k++, side = after(side)) {
            const uint32_t twin = job->twins[side];
            if (twin == NO_SIDE || job->is_taken[twin / 3])
                continue;
            job->is_taken[twin / 3] = true;
            ARRAY_PUSH(job->mesh->arena, &job->entries, twin);
        }
    }
}

static uint32_t corner_count(const struct unwrapping *job)
{
    return 3 * (uint32_t)job->entries.count;
}

static uint32_t nth_corner(const struct unwrapping *job, uint32_t n)
{
    return job->entries.items[n / 3] / 3 * 3 + n % 3;
}

/* Rows are level, and count from the world's origin, so that they run on across pieces. */
static void project(struct unwrapping *job, uint32_t side, struct vec3 normal)
{
    const bool is_level = normal.x * normal.x + normal.y * normal.y < 1e-6;
    const struct vec3 across = is_level ? vec3(1, 0, 0) : vec3_unit(vec3(-normal.y, normal.x, 0));
    const struct vec3 up = vec3_cross(normal, across);
    for (int k = 0; k < 3; k++, side = after(side)) {
        const struct vec3 point = corner_at(job->mesh, side);
        job->places[side] = vec3(vec3_dot(point, across), vec3_dot(point, up), 0);
    }
}

static bool try_plane(struct unwrapping *job)
{
    const struct vec3 normal = face_of(job->mesh, job->entries.items[0]);
    for (size_t i = 1; i < job->entries.count; i++)
        if (vec3_dot(face_of(job->mesh, job->entries.items[i]), normal) < 1 - 1e-6)
            return false;
    for (size_t i = 0; i < job->entries.count; i++)
        project(job, job->entries.items[i], normal);
    return true;
}

/* Its axes are square to each other, and the last is the one that the sheet is round about. */
struct spindle {
    struct vec3 origin;
    struct vec3 axes[3];
    double radius; /* the greatest */
};

static struct vec3 along_spindle(const struct spindle *spindle, struct vec3 vector)
{
    return vec3(vec3_dot(vector, spindle->axes[0]), vec3_dot(vector, spindle->axes[1]),
                vec3_dot(vector, spindle->axes[2]));
}

static struct vec3 on_spindle(const struct unwrapping *job, const struct spindle *spindle,
                              uint32_t corner)
{
    return along_spindle(spindle, vec3_subtract(corner_at(job->mesh, corner), spindle->origin));
}

static double radius_of(struct vec3 local)
{
    return sqrt(local.x * local.x + local.y * local.y);
}

/* Moves the spindle to where the normals pass nearest, by least squares. False if they miss. */
static bool centre_spindle(const struct unwrapping *job, struct spindle *spindle)
{
    const struct mesh *mesh = job->mesh;
    struct vec3 by_x = vec3(0, 0, 0);
    struct vec3 by_y = vec3(0, 0, 0);
    double squares = 0;
    for (uint32_t i = 0; i < corner_count(job); i++) {
        const uint32_t corner = nth_corner(job, i);
        const struct vec3 at = on_spindle(job, spindle, corner);
        const struct vec3 n = along_spindle(spindle, mesh->normals.items[point_of(mesh, corner)]);
        const struct vec3 row = vec3(n.y, -n.x, at.x * n.y - at.y * n.x);
        by_x = vec3_step(by_x, row, row.x);
        by_y = vec3_step(by_y, row, row.y);
        squares += row.z * row.z;
    }
    const double weight = by_x.x + by_y.y;
    const double determinant = by_x.x * by_y.y - by_x.y * by_y.x;
    if (!(determinant > 1e-3 * weight * weight))
        return false;
    const double x = (by_x.z * by_y.y - by_x.y * by_y.z) / determinant;
    const double y = (by_x.x * by_y.z - by_x.z * by_y.x) / determinant;
    spindle->origin =
        vec3_step(vec3_step(spindle->origin, spindle->axes[0], x), spindle->axes[1], y);
    for (uint32_t i = 0; i < corner_count(job); i++)
        spindle->radius =
            fmax(spindle->radius, radius_of(on_spindle(job, spindle, nth_corner(job, i))));
    const double most = MOST_MISS * spindle->radius;
    return squares - x * by_x.z - y * by_y.z < most * most * weight;
}

/* Sets a corner's height from a neighbour's, by the way between them along the profile. */
static void climb(struct unwrapping *job, const struct spindle *spindle, uint32_t from, uint32_t to,
                  struct vec3 uphill)
{
    const struct vec3 start = on_spindle(job, spindle, from);
    const struct vec3 end = on_spindle(job, spindle, to);
    const struct vec3 step = vec3(radius_of(end) - radius_of(start), end.z - start.z, 0);
    job->places[to].y = job->places[from].y + copysign(vec3_length(step), vec3_dot(step, uphill));
}

/* Returns how far the triangle faces away from the axis. */
static double wrap_triangle(struct unwrapping *job, const struct spindle *spindle, uint32_t side,
                            bool is_first)
{
    const uint32_t corners[3] = {side, after(side), after(after(side))};
    struct vec3 middle = vec3(0, 0, 0);
    for (int k = 0; k < 3; k++)
        middle = vec3_add(middle, on_spindle(job, spindle, corners[k]));
    const double bearing = maths_atan2(middle.y, middle.x);
    for (int k = 0; k < 3; k++) {
        const struct vec3 at = on_spindle(job, spindle, corners[k]);
        const bool is_pole = radius_of(at) < 1e-3 * spindle->radius;
        const double turn = is_pole ? 0 : remainder(maths_atan2(at.y, at.x) - bearing, 360);
        job->places[corners[k]].x = (bearing + turn) * MATHS_PI / 180 * spindle->radius;
    }
    const struct vec3 normal = along_spindle(spindle, face_of(job->mesh, side));
    const double outward = vec3_dot(normal, vec3_unit(vec3(middle.x, middle.y, 0)));
    job->places[side].y = is_first ? 0 : job->places[after(job->twins[side])].y;
    for (int k = 1; k < 3; k++)
        climb(job, spindle, side, corners[k], vec3(-normal.z, outward, 0));
    return outward;
}

/* The image keeps its size at the widest place, and its seam is at the back. */
static bool try_spindle(struct unwrapping *job, struct vec3 axis)
{
    const uint32_t first = job->entries.items[0];
    const struct vec3 level = vec3_cross(vec3(0, 0, 1), axis);
    const struct vec3 right =
        vec3_length(level) > 1e-3 ? vec3_unit(level) : vec3_unit(vec3_cross(vec3(0, 1, 0), axis));
    struct spindle spindle = {corner_at(job->mesh, first),
                              .axes = {vec3_cross(right, axis), right, axis}};
    if (!centre_spindle(job, &spindle))
        return false;
    double outward = 0;
    for (size_t i = 0; i < job->entries.count; i++)
        outward += wrap_triangle(job, &spindle, job->entries.items[i], i == 0);
    const struct vec3 start = vec3(0, vec3_dot(corner_at(job->mesh, first), axis), 0);
    for (uint32_t i = 0; i < corner_count(job); i++) {
        struct vec3 *place = &job->places[nth_corner(job, i)];
        *place = vec3_step(start, *place, outward < 0 ? -1 : 1);
    }
    return true;
}

static struct vec3 stretched(struct vec3 vector, struct vec3 direction, double factor)
{
    return vec3_step(vector, direction, (factor - 1) * vec3_dot(vector, direction));
}

static const struct mesh *make_round(const struct mesh *mesh, const struct linear *axes)
{
    const struct vec3 sizes = linear_sizes(axes);
    struct mesh *round = arena_copy(mesh->arena, mesh, sizeof *mesh);
    const size_t bytes = mesh->points.count * sizeof(struct vec3);
    struct vec3 *points = round->points.items = arena_copy(mesh->arena, mesh->points.items, bytes);
    struct vec3 *normals = round->normals.items =
        arena_copy(mesh->arena, mesh->normals.items, bytes);
    for (int axis = 0; axis < 2; axis++) {
        const struct vec3 direction = vec3_unit(axes->columns[axis]);
        const double factor = (sizes.x + sizes.y) / 2 / sizes.at[axis];
        for (size_t i = 0; i < mesh->points.count; i++) {
            points[i] = stretched(points[i], direction, factor);
            normals[i] = vec3_unit(stretched(normals[i], direction, 1 / factor));
        }
    }
    return round;
}

/* For a round thing in an oblong frame, such as an ellipsoid. */
static bool try_oval_spindle(struct unwrapping *job)
{
    const struct mesh *mesh = job->mesh;
    const struct vec3 sizes = linear_sizes(&job->axes);
    if (sizes.x == sizes.y || !(sizes.x * sizes.y > 0))
        return false;
    if (!job->rounded)
        job->rounded = make_round(mesh, &job->axes);
    job->mesh = job->rounded;
    const bool fits = try_spindle(job, vec3_unit(job->axes.columns[2]));
    job->mesh = mesh;
    return fits;
}

/* Folds a triangle down beside the one that it was reached from. */
static void unfold(struct unwrapping *job, uint32_t side)
{
    const struct vec3 from = job->places[side] = job->places[after(job->twins[side])];
    const struct vec3 to = job->places[after(side)] = job->places[job->twins[side]];
    const struct vec3 start = corner_at(job->mesh, side);
    const struct vec3 hinge = vec3_unit(vec3_subtract(corner_at(job->mesh, after(side)), start));
    const struct vec3 arm = vec3_subtract(corner_at(job->mesh, after(after(side))), start);
    const struct vec3 along = vec3_unit(vec3_subtract(to, from));
    job->places[after(after(side))] =
        vec3_step(vec3_step(from, along, vec3_dot(arm, hinge)), vec3(-along.y, along.x, 0),
                  vec3_length(vec3_cross(arm, hinge)));
}

static bool try_unrolling(struct unwrapping *job)
{
    project(job, job->entries.items[0], face_of(job->mesh, job->entries.items[0]));
    for (size_t i = 1; i < job->entries.count; i++)
        unfold(job, job->entries.items[i]);
    uint32_t torn = 0;
    for (uint32_t i = 0; i < corner_count(job); i++) {
        const uint32_t side = nth_corner(job, i);
        const struct vec3 from = job->places[side];
        if (job->twins[side] != NO_SIDE)
            torn += vec3_length(vec3_subtract(job->places[after(job->twins[side])], from)) >
                    1e-3 * vec3_length(vec3_subtract(job->places[after(side)], from));
    }
    return torn <= 2 + corner_count(job) / SIDES_FOR_A_TEAR;
}

static struct vec3 nearest_axis(struct vec3 normal)
{
    const struct vec3 size = vec3_abs(normal);
    const int index = size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x;
    struct vec3 axis = vec3(0, 0, 0);
    axis.at[index] = copysign(1, normal.at[index]);
    return axis;
}

static bool try_terrain(struct unwrapping *job)
{
    for (size_t i = 0; i < job->entries.count; i++)
        if (!(face_of(job->mesh, job->entries.items[i]).z > 0))
            return false;
    for (size_t i = 0; i < job->entries.count; i++)
        project(job, job->entries.items[i], vec3(0, 0, 1));
    return true;
}

static void lay_out_sheet(struct unwrapping *job)
{
    if (try_plane(job) || try_spindle(job, vec3_unit(job->axes.columns[2])))
        return;
    for (int i = 3; i-- > 0;)
        if (try_spindle(job, vec3(i == 0, i == 1, i == 2)))
            return;
    if (try_unrolling(job) || try_terrain(job) || try_oval_spindle(job) || unwrap_grid(job))
        return;
    for (size_t i = 0; i < job->entries.count; i++) {
        const uint32_t side = job->entries.items[i];
        project(job, side, nearest_axis(face_of(job->mesh, side)));
    }
}

/* Whole repeats are taken off, so that floats do as well far from the origin. */
static void cover_sheet(const struct unwrapping *job, const struct texturing *texturing)
{
    const struct vec3 scale = vec3(1 / texturing->width, -1 / texturing->height, 0);
    const struct vec3 first = vec3_multiply(job->places[job->entries.items[0]], scale);
    for (size_t i = 0; i < job->entries.count; i++) {
        const size_t triangle = job->entries.items[i] / 3;
        struct decal *decal = &job->mesh->decals[job->mesh->triangles.items[triangle].rgba];
        if (decal->bitmap || !rgba_is_opaque(decal->rgba))
            continue;
        const bool has_own = decal_has_coordinates(decal);
        for (int k = 0; k < 3; k++) {
            const float *own = decal->coordinates[k];
            const struct vec3 at = vec3_multiply(job->places[3 * triangle + (size_t)k], scale);
            if (has_own)
                decal_set_coordinates(decal, k, own[0] * texturing->own_scale,
                                      1 + (own[1] - 1) * texturing->own_scale);
            else
                decal_set_coordinates(decal, k, at.x - floor(first.x), at.y - floor(first.y));
            decal->colours[k] = WHITE_RGBA;
        }
        decal->bitmap = texturing->bitmap;
        decal->rgba = bitmap_mean(texturing->bitmap);
    }
}

void mesh_texture(struct mesh *mesh, const struct texturing *texturing, const struct linear *axes)
{
    const size_t count = mesh->triangles.count;
    struct unwrapping job = {mesh,
                             ARENA_ARRAY(mesh->arena, uint32_t, 3 * count),
                             ARENA_ARRAY(mesh->arena, struct vec3, 3 * count),
                             .is_taken = ARENA_ARRAY(mesh->arena, bool, count),
                             .walks = ARENA_ARRAY(mesh->arena, uint32_t, count),
                             .axes = *axes};
    find_twins(&job);
    for (uint32_t i = 0; i < count; i++) {
        if (job.is_taken[i])
            continue;
        gather_sheet(&job, i);
        lay_out_sheet(&job);
        cover_sheet(&job, texturing);
    }
}
