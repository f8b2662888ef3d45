#include "src/mesh/large.h"

#include "src/base/memory.h"
#include "src/mesh/crease.h"
#include "src/mesh/patches.h"
#include "src/mesh/regions.h"

#include <stdlib.h>

enum { TRIANGLES_A_STEP = 32768 };

/* What belongs to one thread. */
struct bench {
    struct geometry geometry;
    struct arena scratch;
};

struct patching {
    const struct mesh *mesh;
    struct crew crew;
    struct primitive like;
    bool creases;
    struct regions regions;
    struct bench *benches;
    struct model *models; /* by region */
    atomic_bool has_slope;
    atomic_bool has_soft_edge;
    bool is_complete;
};

static bool is_square_to_an_axis(const struct vec3 *points, const uint32_t corners[3])
{
    int axes = 0;
    UNROLLED_FOR (int axis = 0; axis < 3; axis++) {
        const double first = points[corners[0]].at[axis];
        axes |= (first == points[corners[1]].at[axis]) & (first == points[corners[2]].at[axis]);
    }
    return axes;
}

/* A mesh without one, as of voxels or plain buildings, has nothing to smooth. */
static void look_for_slope(void *context, struct range range)
{
    struct patching *patching = context;
    const struct mesh *mesh = patching->mesh;
    if (atomic_load(&patching->has_slope))
        return;
    size_t i = range.first;
    while (i < range.end &&
           is_square_to_an_axis(mesh->points.items, mesh->triangles.items[i].corners))
        i++;
    if (i < range.end)
        atomic_store(&patching->has_slope, true);
}

/* The copy lasts until the thread's next. Returns how many of its triangles are the region's. */
static size_t take_region(const struct patching *patching, struct range range, struct mesh *copy)
{
    struct arena *scratch = &patching->benches[range.member].scratch;
    if (arena_used(scratch) == 0) {
        arena_start_large(scratch);
        arena_push(scratch, ARENA_ALIGN);
    }
    arena_rewind(scratch, ARENA_ALIGN);
    return region_copy(&patching->regions, range.first, scratch, copy);
}

static void look_for_soft_edge(void *context, struct range range)
{
    struct patching *patching = context;
    if (atomic_load(&patching->has_soft_edge))
        return;
    struct mesh region;
    take_region(patching, range, &region);
    if (mesh_has_soft_edge(&region, USUAL_CREASE))
        atomic_store(&patching->has_soft_edge, true);
}

static bool judge_shading(struct patching *patching)
{
    const struct crew crew = patching->crew;
    struct regions *regions = &patching->regions;
    if (!crew_for(crew, patching->mesh->triangles.count, TRIANGLES_A_STEP, look_for_slope,
                  patching))
        return false;
    if (!atomic_load(&patching->has_slope))
        return true;
    if (!regions_find_borders(regions, crew) ||
        !crew_for(crew, regions_count(regions), 1, look_for_soft_edge, patching))
        return false;
    if (!atomic_load(&patching->has_soft_edge))
        regions->borders = NULL;
    return true;
}

static void patch_region(void *context, struct range range)
{
    struct patching *patching = context;
    struct mesh region;
    const size_t own = take_region(patching, range, &region);
    if (atomic_load(&patching->has_soft_edge))
        mesh_give_normals(&region, USUAL_CREASE);
    region.triangles.count = own;
    patching->models[range.first] =
        mesh_stretch(&patching->benches[range.member].geometry, &region, &patching->like,
                     range.first == 0 ? PATCH_STARTS_MESH : PATCH_GOES_ON);
}

static void patch_regions(void *context)
{
    struct patching *patching = context;
    patching->is_complete =
        (!patching->creases || judge_shading(patching)) &&
        crew_for(patching->crew, regions_count(&patching->regions), 1, patch_region, patching);
}

/* What was made in vain is not kept. */
static void clear_bench(struct bench *bench, struct geometry *geometry, bool is_complete)
{
    if (is_complete) {
        arena_adopt(&geometry->primitives, &bench->geometry.primitives);
        arena_adopt(&geometry->parts, &bench->geometry.parts);
    }
    geometry_free(&bench->geometry);
    arena_free(&bench->scratch);
}

struct model large_mesh_model(struct geometry *geometry, const struct mesh *mesh,
                              const struct primitive *like, bool creases, struct crew crew)
{
    struct patching patching = {mesh, crew, *like, .creases = creases};
    patching.like.origin = mesh_origin(mesh);
    if (!regions_cut(&patching.regions, mesh, crew))
        return model_empty();
    const size_t count = regions_count(&patching.regions);
    const size_t members = crew_size(crew, count);
    patching.models = ARENA_ARRAY(mesh->arena, struct model, count);
    patching.benches = memory_zeroed(members, sizeof *patching.benches);
    for (size_t i = 0; i < members; i++) {
        geometry_init(&patching.benches[i].geometry, geometry->parts.budget);
        patching.benches[i].scratch.budget = mesh->arena->budget;
    }
    const bool has_fitted = memory_guard(patch_regions, &patching);
    for (size_t i = 0; i < members; i++)
        clear_bench(&patching.benches[i], geometry, patching.is_complete);
    free(patching.benches);
    if (!has_fitted)
        memory_fail();
    struct model_joiner joiner;
    model_joiner_start(&joiner, geometry);
    for (size_t i = 0; patching.is_complete && i < count; i++)
        model_joiner_add(&joiner, &patching.models[i]);
    return model_joiner_finish(&joiner);
}
