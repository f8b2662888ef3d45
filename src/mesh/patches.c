#include "src/mesh/patches.h"

#include "src/mesh/halving.h"
#include "src/model/precision.h"

#include <assert.h>
#include <string.h>

struct cutter {
    struct geometry *geometry;
    const struct mesh *mesh;
    struct primitive like;
    enum patch_start start;
    struct centre *centres;
    struct triangle_shift *shifts; /* as the centres; or NULL */
    uint32_t *seen_in;             /* by point: the last patch that took it, counted from 1 */
    uint8_t *numbers;              /* its number there */
    uint32_t patch_count;
    struct model_joiner joiner;
};

static void store_points(struct cutter *cutter, struct patch *patch, const uint32_t *points,
                         struct bounds *box)
{
    const struct mesh *mesh = cutter->mesh;
    struct arena *arena = &cutter->geometry->parts;
    const size_t count = patch->point_count;
    float *stored = ARENA_ARRAY(arena, float, 3 * count);
    float(*normals)[3] = mesh->normals.count ? arena_zeroed(arena, count, sizeof *normals) : NULL;
    patch->points = stored;
    patch->normals = (const float(*)[3])normals;
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            stored[axis * count + i] =
                (float)(mesh->points.items[points[i]].at[axis] - cutter->like.origin.at[axis]);
            if (normals)
                normals[i][axis] = (float)mesh->normals.items[points[i]].at[axis];
        }
        bounds_include(box, patch_point(patch, i));
    }
}

static void add_patch(struct cutter *cutter, const struct centre *centres, size_t count)
{
    const struct mesh *mesh = cutter->mesh;
    struct arena *arena = &cutter->geometry->parts;
    struct patch *patch = ARENA_NEW(arena, struct patch);
    uint8_t(*triangles)[3] = arena_zeroed(arena, count, sizeof *triangles);
    uint32_t *colours = mesh->has_colours ? ARENA_ARRAY(arena, uint32_t, count) : NULL;
    struct decal *decals = mesh->decals ? ARENA_ARRAY(arena, struct decal, count) : NULL;
    const bool is_first = cutter->patch_count++ == 0;
    *patch = (struct patch){0,
                            (uint8_t)count,
                            mesh->two_sided,
                            is_first && cutter->start == PATCH_STARTS_MESH,
                            is_first && cutter->start != PATCH_GOES_ON,
                            mesh->is_resolved,
                            .colours = colours,
                            .decals = decals,
                            .triangles = (const uint8_t(*)[3])triangles};
    if (cutter->shifts)
        patch->shifts = cutter->shifts + (centres - cutter->centres);
    uint32_t points[PATCH_MAX_POINTS];
    for (size_t i = 0; i < count; i++) {
        const struct triangle *triangle = &mesh->triangles.items[centres[i].triangle];
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t point = triangle->corners[corner];
            if (cutter->seen_in[point] != cutter->patch_count) {
                cutter->seen_in[point] = cutter->patch_count;
                cutter->numbers[point] = patch->point_count;
                points[patch->point_count++] = point;
            }
            triangles[i][corner] = cutter->numbers[point];
        }
        if (decals)
            decals[i] = mesh->decals[triangle->rgba];
        if (colours)
            colours[i] = decals ? decals[i].rgba : triangle->rgba;
    }
    struct bounds box = bounds_empty();
    store_points(cutter, patch, points, &box);

    struct model model;
    const struct bounds bounds = bounds_moved(&box, cutter->like.origin);
    struct primitive *primitive = model_begin(cutter->geometry, &model, &bounds);
    *primitive = cutter->like;
    primitive->patch = patch;
    for (int axis = 0; axis < 3; axis++) {
        primitive->low[axis] = (float)box.low.at[axis];
        primitive->high[axis] = (float)box.high.at[axis];
    }
    model_joiner_add(&cutter->joiner, &model);
}

static const struct bitmap *bitmap_at(const struct mesh *mesh, const struct centre *centre)
{
    return mesh->decals[mesh->triangles.items[centre->triangle].rgba].bitmap;
}

/* One for each image that the triangles have. */
static void add_patches(struct cutter *cutter, struct centre *centres, size_t count)
{
    const struct mesh *mesh = cutter->mesh;
    for (size_t taken; count > 0; centres += taken, count -= taken) {
        taken = mesh->decals ? 1 : count;
        for (size_t i = taken; i < count; i++) {
            const struct centre centre = centres[i];
            if (!bitmaps_are_same(bitmap_at(mesh, &centre), bitmap_at(mesh, centres)))
                continue;
            centres[i] = centres[taken];
            centres[taken++] = centre;
        }
        add_patch(cutter, centres, taken);
    }
}

/* Whether each point, as floats that count from `origin`, is within half a millimetre of itself. */
static bool fits_floats(const struct mesh *mesh, const struct bounds *bounds, struct vec3 origin)
{
    const struct bounds relative = bounds_moved(bounds, vec3_scale(origin, -1));
    if (greatest_coordinate(&relative) <= PRECISE_CELL_SIDE)
        return true;
    for (size_t i = 0; i < mesh->points.count; i++) {
        const struct vec3 point = vec3_subtract(mesh->points.items[i], origin);
        for (int axis = 0; axis < 3; axis++)
            if (fabs((float)point.at[axis] - point.at[axis]) > 0.0005)
                return false;
    }
    return true;
}

static struct bounds bounds_of_points(const struct mesh *mesh)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < mesh->points.count; i++)
        bounds_include(&bounds, mesh->points.items[i]);
    return bounds;
}

struct vec3 patches_origin(const struct bounds *bounds)
{
    const struct vec3 centre = bounds_centre(bounds);
    return vec3_length(centre) > 2 * vec3_length(bounds_size(bounds)) ? centre : vec3(0, 0, 0);
}

static struct vec3 choose_origin(const struct mesh *mesh, const struct bounds *bounds)
{
    return fits_floats(mesh, bounds, vec3(0, 0, 0)) ? patches_origin(bounds)
                                                    : bounds_centre(bounds);
}

struct vec3 mesh_origin(const struct mesh *mesh)
{
    const struct bounds bounds = bounds_of_points(mesh);
    return choose_origin(mesh, &bounds);
}

bool mesh_fits_patches(const struct mesh *mesh)
{
    const struct bounds bounds = bounds_of_points(mesh);
    return bounds_is_empty(&bounds) || fits_floats(mesh, &bounds, choose_origin(mesh, &bounds));
}

static void note_shifts(const struct cutter *cutter)
{
    for (int32_t stored = 0; stored < (int32_t)cutter->mesh->triangles.count; stored++) {
        const int32_t made = (int32_t)cutter->centres[stored].triangle;
        cutter->shifts[stored].to_made = made - stored;
        cutter->shifts[made].to_stored = stored - made;
    }
}

bool mesh_is_within_reach(const struct mesh *mesh)
{
    for (size_t i = 0; i < mesh->points.count; i++)
        if (!is_within_reach(mesh->points.items[i]))
            return false;
    return true;
}

static struct model make_patches(struct geometry *geometry, const struct mesh *mesh,
                                 const struct primitive *like, enum patch_start start,
                                 bool is_numbered)
{
    if (mesh->triangles.count == 0)
        return model_empty();
    assert(mesh->normals.count == 0 || mesh->normals.count == mesh->points.count);
    struct cutter *cutter = ARENA_NEW(mesh->arena, struct cutter);
    cutter->geometry = geometry;
    cutter->mesh = mesh;
    cutter->start = start;
    cutter->like = (struct primitive){like->origin, .look = like->look, .maker = like->maker,
                                      .shape = SHAPE_PATCH};
    if (mesh->has_colours)
        cutter->like.look = look_by_triangle(like->look);
    else if (look_coat(like->look) == COAT_TRIANGLES)
        cutter->like.look = look_in_colour(like->look, UNPAINTED_RGBA);
    cutter->centres = ARENA_UNCLEARED(mesh->arena, struct centre, mesh->triangles.count);
    cutter->seen_in = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count);
    cutter->numbers = ARENA_ARRAY(mesh->arena, uint8_t, mesh->points.count);
    for (uint32_t i = 0; i < mesh->triangles.count; i++)
        cutter->centres[i] = mesh->is_in_order ? (struct centre){.triangle = i}
                                               : centre_of(mesh, i, cutter->like.origin);
    if (!mesh->is_in_order)
        centres_arrange(mesh->pool, cutter->centres, mesh->triangles.count);
    model_joiner_start(&cutter->joiner, geometry);
    if (is_numbered)
        cutter->shifts =
            ARENA_ARRAY(&geometry->parts, struct triangle_shift, mesh->triangles.count);
    for (size_t i = 0; i < mesh->triangles.count; i += PATCH_MAX_TRIANGLES)
        add_patches(cutter, cutter->centres + i,
                    MIN(mesh->triangles.count - i, PATCH_MAX_TRIANGLES));
    if (cutter->shifts)
        note_shifts(cutter);
    return model_joiner_finish(&cutter->joiner);
}

struct model mesh_model(struct geometry *geometry, const struct mesh *mesh,
                        const struct primitive *like)
{
    struct primitive placed = *like;
    placed.origin = mesh_origin(mesh);
    return make_patches(geometry, mesh, &placed, PATCH_STARTS_MESH, geometry->numbers_triangles);
}

struct model mesh_stretch(struct geometry *geometry, const struct mesh *mesh,
                          const struct primitive *like, enum patch_start start)
{
    return make_patches(geometry, mesh, like, start, false);
}
