#include "src/mesh/stretches.h"

#include "src/mesh/patches.h"

bool has_several_stretches(const struct placed_primitive *patches, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (patches[i].primitive.patch->starts_stretch)
            return true;
    return false;
}

const struct triangle_origin *
mesh_add_stretches(struct mesh *mesh, const struct placed_primitive *patches, size_t count)
{
    ARRAY(struct triangle_origin) origins = {0};
    const struct primitive *stretch = &patches->primitive;
    for (size_t i = 0; i < count; i++) {
        if (patches[i].primitive.patch->starts_stretch)
            stretch = &patches[i].primitive;
        mesh_add_primitive(mesh, &patches[i]);
        while (mesh->normals.count < mesh->points.count)
            ARRAY_PUSH(mesh->arena, &mesh->normals, vec3(0, 0, 0));
        while (origins.count < mesh->triangles.count) {
            uint32_t *rgba = &mesh->triangles.items[origins.count].rgba;
            ARRAY_PUSH(mesh->arena, &origins, (struct triangle_origin){stretch, *rgba});
            *rgba = (uint32_t)origins.count - 1;
        }
    }
    return origins.items;
}

/* Where a point of the whole is in the stretch that last took it. */
struct taken_point {
    const struct primitive *stretch;
    uint32_t number;
};

static void take_triangle(struct mesh *part, const struct mesh *whole, struct taken_point *taken,
                          struct triangle triangle, const struct triangle_origin *origin)
{
    for (int i = 0; i < 3; i++) {
        const uint32_t point = triangle.corners[i];
        if (taken[point].stretch != origin->stretch) {
            taken[point] = (struct taken_point){origin->stretch,
                                                mesh_add_point(part, whole->points.items[point])};
            if (whole->normals.count > 0)
                ARRAY_PUSH(part->arena, &part->normals, whole->normals.items[point]);
        }
        triangle.corners[i] = taken[point].number;
    }
    if (whole->decals)
        part->has_colours = part->has_colours || whole->decals[triangle.rgba].bitmap;
    else
        triangle.rgba = origin->rgba;
    ARRAY_PUSH(part->arena, &part->triangles, triangle);
}

struct model stretches_model(struct geometry *geometry, const struct mesh *mesh,
                             const struct triangle_origin *origins)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < mesh->points.count; i++)
        bounds_include(&bounds, mesh->points.items[i]);
    struct taken_point *taken = ARENA_ARRAY(mesh->arena, struct taken_point, mesh->points.count);
    struct model_joiner joiner;
    model_joiner_start(&joiner, geometry);
    const struct triangle *triangles = mesh->triangles.items;
    for (size_t first = 0, end; first < mesh->triangles.count; first = end) {
        const struct primitive *stretch = origins[triangles[first].rgba].stretch;
        struct mesh part = {mesh->arena, .decals = mesh->decals,
                            .has_colours = look_coat(stretch->look) == COAT_TRIANGLES};
        for (end = first;
             end < mesh->triangles.count && origins[triangles[end].rgba].stretch == stretch; end++)
            take_triangle(&part, mesh, taken, triangles[end], &origins[triangles[end].rgba]);
        if (part.normals.count > 0 && !(vec3_length(part.normals.items[0]) > 0))
            part.normals.count = 0;
        struct primitive like = *stretch;
        like.origin = patches_origin(&bounds);
        const struct model model = mesh_stretch(
            geometry, &part, &like, first == 0 ? PATCH_STARTS_MESH : PATCH_STARTS_STRETCH);
        model_joiner_add(&joiner, &model);
    }
    return model_joiner_finish(&joiner);
}
