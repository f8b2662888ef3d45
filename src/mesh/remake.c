#include "src/mesh/remake.h"

#include "src/base/memory.h"
#include "src/maths/maths.h"
#include "src/mesh/box_patch.h"
#include "src/mesh/crease.h"
#include "src/mesh/patches.h"
#include "src/mesh/stretches.h"
#include "src/mesh/welder.h"
#include "src/model/names.h"

#include <assert.h>
#include <stdlib.h>

enum { BATCH_SOLIDS = 4096, TASK_SOLIDS = 64, TASK_POINTS = 2048 };

struct share {
    struct arena scratch;
    struct model model;
};

struct remake {
    const struct geometry_pool *geometry_pool;
    const struct recipe *recipe;
    placed_parts pending;
    ARRAY(struct placed_primitive) primitives; /* of the batch */
    ARRAY(size_t) starts;                      /* of its solids among them */
    struct share shares[BATCH_SOLIDS / TASK_SOLIDS];
    atomic_bool failed;
    struct model_joiner joiner;
    ARRAY(struct model_joiner) outer; /* those around the named part that is being made */
};

struct deforming {
    const struct remake *remake;
    struct mesh *mesh;
    struct vec3 centre;
    double step;
};

static void deform_points(void *context, size_t index, int thread)
{
    (void)thread;
    const struct deforming *job = context;
    const struct deformation *deformation = &job->remake->recipe->deformation;
    const struct mesh *mesh = job->mesh;
    if (mesh->points.count > TASK_POINTS && stop_requested(job->remake->geometry_pool->stop))
        return;
    for (size_t i = index * TASK_POINTS; i < MIN((index + 1) * TASK_POINTS, mesh->points.count);
         i++) {
        const struct vec3 point = mesh->points.items[i];
        /* A little way inside, since a map may pinch or change at the very end of a model. */
        const struct vec3 inside = vec3_step(point, vec3_subtract(job->centre, point), 1e-3);
        if (mesh->normals.count && !vec3_equal(mesh->normals.items[i], vec3(0, 0, 0)))
            mesh->normals.items[i] =
                deform_normal(deformation, inside, mesh->normals.items[i], job->step);
        mesh->points.items[i] = deform_point(deformation, point);
    }
}

static void deform_mesh(const struct remake *remake, struct mesh *mesh)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < mesh->points.count; i++)
        bounds_include(&bounds, mesh->points.items[i]);
    struct deforming job = {remake, mesh, bounds_centre(&bounds),
                            1e-5 * vec3_length(bounds_size(&bounds))};
    if (mesh->points.count <= TASK_POINTS)
        deform_points(&job, 0, 0);
    else
        pool_for(remake->geometry_pool->pool, (mesh->points.count + TASK_POINTS - 1) / TASK_POINTS,
                 deform_points, &job);
}

static void add_line(struct model_joiner *joiner, struct vec3 from, struct vec3 to,
                     const struct primitive *like)
{
    const struct model line = model_line(joiner->geometry, from, to);
    line.run->look = look_of(like->look.rgba, look_coat(like->look), FINISH_MATT);
    line.run->maker = like->maker;
    model_joiner_add(joiner, &line);
}

struct side {
    uint64_t ends; /* the lower in the high half */
    uint64_t triangle;
};

static int compare_sides(const void *first, const void *second)
{
    const struct side *a = first;
    const struct side *b = second;
    if (a->ends != b->ends)
        return a->ends < b->ends ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static void add_sharp_edges(struct model_joiner *joiner, const struct mesh *mesh, double degrees,
                            struct primitive like, const struct triangle_origin *origins)
{
    const size_t count = 3 * mesh->triangles.count;
    const double least_cosine = maths_sine_cosine(degrees).cosine;
    struct side *sides = ARENA_ARRAY(mesh->arena, struct side, count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t from = mesh->triangles.items[i / 3].corners[i % 3];
        const uint64_t to = mesh->triangles.items[i / 3].corners[(i + 1) % 3];
        sides[i] = (struct side){MIN(from, to) << 32 | MAX(from, to), i / 3};
    }
    qsort(sides, count, sizeof *sides, compare_sides);
    for (size_t first = 0, end; first < count; first = end) {
        const struct triangle *triangle = &mesh->triangles.items[sides[first].triangle];
        const struct vec3 normal = vec3_unit(mesh_face_normal(mesh, triangle));
        bool sharp = degrees <= 0;
        for (end = first + 1; end < count && sides[end].ends == sides[first].ends; end++)
            sharp =
                sharp ||
                fabs(vec3_dot(normal, vec3_unit(mesh_face_normal(
                                          mesh, &mesh->triangles.items[sides[end].triangle])))) <
                    least_cosine;
        if (origins)
            like = *origins[triangle->rgba].stretch;
        if (origins ? look_coat(like.look) == COAT_TRIANGLES : mesh->has_colours)
            like.look =
                look_in_colour(like.look, origins ? origins[triangle->rgba].rgba : triangle->rgba);
        if (sharp || end == first + 1)
            add_line(joiner, mesh->points.items[sides[first].ends >> 32],
                     mesh->points.items[(uint32_t)sides[first].ends], &like);
    }
}

/* So that the new solid's triangles have the numbers of the old one's, whose first patch this is.
 */
static void put_in_order_of_making(struct mesh *mesh, const struct patch *first)
{
    const struct triangle *stored = arena_copy(mesh->arena, mesh->triangles.items,
                                               mesh->triangles.count * sizeof(struct triangle));
    for (ptrdiff_t i = 0; i < (ptrdiff_t)mesh->triangles.count; i++)
        mesh->triangles.items[i + first->shifts[i].to_made] = stored[i];
}

static bool needs_decals(const struct recipe *recipe, const struct placed_primitive *primitives,
                         size_t count)
{
    if (recipe->kind == RECIPE_WIREFRAME || primitives->primitive.shape == SHAPE_LINE)
        return false;
    for (size_t i = 0; i < count; i++)
        if (primitives[i].primitive.shape == SHAPE_PATCH && primitives[i].primitive.patch->decals)
            return true;
    return recipe->kind == RECIPE_TEXTURE;
}

static void texture_solid(struct mesh *mesh, const struct texturing *texturing,
                          const struct placed_primitive *first)
{
    struct linear axes = first->linear;
    for (int i = 0; first->primitive.shape != SHAPE_PATCH && i < 3; i++)
        axes.columns[i] = primitive_edge(&first->primitive, i);
    mesh_texture(mesh, texturing, &axes);
    mesh->has_colours = look_is_opaque(first->primitive.look);
}

/* Whether a textured solid can be drawn as the box that it was. Its corners are now floats from
 * another origin, which have to keep its thinnest side. */
static bool stays_a_box(const struct primitive *old, const struct model *model,
                        const struct bitmap *bitmap)
{
    if (old->shape != SHAPE_BOX || old->flat || bitmap->has_holes || !look_is_opaque(old->look))
        return false;
    assert(model->run_length == 1);
    for (int axis = 0; axis < 3; axis++) {
        const struct vec3 edge = primitive_edge(old, axis);
        const struct vec3 error = vec3_subtract(box_patch_edge(model->run->patch, axis), edge);
        if (!(vec3_length(error) < 1e-3 * vec3_length(edge)))
            return false;
    }
    return true;
}

static void mark_as_box(struct primitive *made, const struct texturing *texturing)
{
    bool is_upright = true;
    for (int axis = 0; axis < 3; axis++) {
        const struct vec3 edge = box_patch_edge(made->patch, axis);
        is_upright = is_upright && edge.at[axis] > 0 && edge.at[(axis + 1) % 3] == 0 &&
                     edge.at[(axis + 2) % 3] == 0;
    }
    made->sides = is_upright ? BOX_PATCH_UPRIGHT : BOX_PATCH_TURNED;
    made->from_afar = box_patch_from_afar(bitmap_mean(texturing->bitmap),
                                          MAX(texturing->width, texturing->height));
}

static bool remake_solid(const struct remake *remake, size_t solid, struct arena *scratch,
                         struct model_joiner *joiner)
{
    const struct recipe *recipe = remake->recipe;
    const size_t first = remake->starts.items[solid];
    const size_t end = solid + 1 < remake->starts.count ? remake->starts.items[solid + 1]
                                                        : remake->primitives.count;
    const struct primitive *like = &remake->primitives.items[first].primitive;
    struct mesh mesh = {.arena = scratch};
    const struct triangle_origin *origins = NULL;
    if (has_several_stretches(&remake->primitives.items[first], end - first))
        origins = mesh_add_stretches(&mesh, &remake->primitives.items[first], end - first);
    for (size_t i = first; !origins && i < end; i++)
        mesh_add_primitive(&mesh, &remake->primitives.items[i]);
    if (needs_decals(recipe, &remake->primitives.items[first], end - first))
        mesh_take_decals(&mesh, &remake->primitives.items[first], end - first);
    if (like->shape == SHAPE_PATCH && like->patch->shifts)
        put_in_order_of_making(&mesh, like->patch);
    for (int i = 0; like->shape == SHAPE_LINE && i < 2; i++)
        mesh_add_point(&mesh, vec3_step(like->origin, primitive_edge(like, 0), i));
    if (recipe->kind == RECIPE_DEFORM)
        deform_mesh(remake, &mesh);
    else if (recipe->kind == RECIPE_TEXTURE && like->shape != SHAPE_LINE)
        texture_solid(&mesh, &recipe->texturing, &remake->primitives.items[first]);
    else if (like->shape != SHAPE_LINE)
        mesh_weld(&mesh);
    if (!mesh_is_within_reach(&mesh))
        return false;
    if (like->shape == SHAPE_LINE) {
        add_line(joiner, mesh.points.items[0], mesh.points.items[1], like);
    } else if (recipe->kind == RECIPE_WIREFRAME) {
        add_sharp_edges(joiner, &mesh, recipe->degrees, *like, origins);
    } else {
        if (recipe->kind == RECIPE_CREASE)
            mesh_crease(&mesh, recipe->degrees);
        const struct model model = origins ? stretches_model(joiner->geometry, &mesh, origins)
                                           : mesh_model(joiner->geometry, &mesh, like);
        if (recipe->kind == RECIPE_TEXTURE && stays_a_box(like, &model, recipe->texturing.bitmap))
            mark_as_box(model.run, &recipe->texturing);
        model_joiner_add(joiner, &model);
    }
    return true;
}

static void remake_share(void *context, size_t index, int thread)
{
    struct remake *remake = context;
    struct share *share = &remake->shares[index];
    struct model_joiner joiner;
    model_joiner_start(&joiner, &remake->geometry_pool->geometries[thread]);
    share->scratch.budget = remake->geometry_pool->budget;
    for (size_t i = index * TASK_SOLIDS; i < MIN((index + 1) * TASK_SOLIDS, remake->starts.count);
         i++) {
        if (!remake_solid(remake, i, &share->scratch, &joiner))
            atomic_store(&remake->failed, true);
        arena_free(&share->scratch);
    }
    share->model = model_joiner_finish(&joiner);
}

static void finish_batch(struct remake *remake)
{
    const size_t count = (remake->starts.count + TASK_SOLIDS - 1) / TASK_SOLIDS;
    pool_for(remake->geometry_pool->pool, count, remake_share, remake);
    for (size_t i = 0; i < count; i++)
        model_joiner_add(&remake->joiner, &remake->shares[i].model);
    remake->starts.count = 0;
    remake->primitives.count = 0;
    if (stop_requested(remake->geometry_pool->stop))
        atomic_store(&remake->failed, true);
}

static void add_suspended(struct remake *remake, const struct placed_part *source)
{
    const struct recipe *recipe = remake->recipe;
    struct geometry *geometry = remake->joiner.geometry;
    const struct remaking remaking = {*source, *recipe};
    struct detail detail = *source->part->detail;
    const struct vec3 scales = linear_sizes(&source->map.linear);
    detail.feature *= fmax(scales.x, fmax(scales.y, scales.z));
    detail.is_tied = true;
    detail.suspension = NULL;
    detail.remaking = arena_copy(&geometry->parts, &remaking, sizeof remaking);
    detail.key = hash_of_bytes(&detail.remaking, sizeof detail.remaking);
    struct bounds bounds = placed_bounds(source);
    if (recipe->kind == RECIPE_DEFORM)
        bounds = deform_bounds(&recipe->deformation, &bounds);
    const struct model model = model_suspended(geometry, &bounds, detail);
    finish_batch(remake);
    model_joiner_add(&remake->joiner, &model);
}

static void add_nameless(struct remake *remake, struct placed_part whole)
{
    const size_t floor = remake->pending.count;
    placed_unwrap(&whole);
    ARRAY_PUSH(NULL, &remake->pending, whole);
    for (struct placed_part run;
         !atomic_load(&remake->failed) && next_run(&remake->pending, floor, &run);) {
        if (run.part->kind == PART_DETAIL)
            add_suspended(remake, &run);
        for (uint64_t i = 0; run.part->kind == PART_RUN && i < run.part->primitives; i++) {
            struct placed_primitive placed;
            place_primitive(&run, i, &placed);
            const bool starts = primitive_starts_solid(&placed.primitive);
            if (starts && remake->starts.count == BATCH_SOLIDS)
                finish_batch(remake);
            if (starts)
                ARRAY_PUSH(NULL, &remake->starts, remake->primitives.count);
            ARRAY_PUSH(NULL, &remake->primitives, placed);
        }
    }
}

static void add_pending(struct remake *remake, size_t floor);

static void add_named(struct remake *remake, struct placed_part named)
{
    struct geometry *geometry = remake->joiner.geometry;
    const char *name = named.part->name;
    finish_batch(remake);
    ARRAY_PUSH(NULL, &remake->outer, remake->joiner);
    model_joiner_start(&remake->joiner, geometry);
    placed_unwrap_one(&named);
    ARRAY_PUSH(NULL, &remake->pending, named);
    add_pending(remake, remake->pending.count - 1);
    struct model model = model_joiner_finish(&remake->joiner);
    model_name(geometry, &model, name, strlen(name));
    remake->joiner = ARRAY_POP(&remake->outer);
    model_joiner_add(&remake->joiner, &model);
}

static void add_pending(struct remake *remake, size_t floor)
{
    for (struct placed_part piece;
         !atomic_load(&remake->failed) && next_name_or_nameless(&remake->pending, floor, &piece);) {
        if (piece.part->kind == PART_NAME && remake->outer.count < MOST_NAME_LEVELS)
            add_named(remake, piece);
        else
            add_nameless(remake, piece);
    }
    finish_batch(remake);
}

static void remake_all(void *context)
{
    add_pending(context, 0);
}

bool model_remake(const struct geometry_pool *geometry_pool, const struct placed_part *source,
                  const struct recipe *recipe, struct model *model)
{
    struct remake remake = {geometry_pool, .recipe = recipe};
    model_joiner_start(&remake.joiner,
                       &geometry_pool->geometries[pool_this_thread(geometry_pool->pool)]);
    ARRAY_PUSH(NULL, &remake.pending, *source);
    const bool finished = memory_guard(remake_all, &remake);
    for (size_t i = 0; i < COUNT_OF(remake.shares); i++)
        arena_free(&remake.shares[i].scratch);
    free(remake.pending.items);
    free(remake.primitives.items);
    free(remake.starts.items);
    free(remake.outer.items);
    if (!finished)
        memory_fail();
    *model = model_joiner_finish(&remake.joiner);
    return !atomic_load(&remake.failed);
}
