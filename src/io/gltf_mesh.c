#include "src/io/gltf_mesh.h"

#include "src/model/precision.h"

#include <errno.h>
#include <pthread.h>

static pthread_once_t light_once = PTHREAD_ONCE_INIT;
static uint16_t light_of_byte[256];

static void tabulate_light(void)
{
    for (int byte = 0; byte < 256; byte++)
        light_of_byte[byte] = (uint16_t)(srgb_to_linear(byte / 255.0) * UINT16_MAX + 0.5);
}

bool gltf_mesh_next(struct writer *writer, const struct gltf_mesh *mesh, size_t *passed,
                    struct placed_primitive *placed)
{
    const struct gltf_cell *cell = &mesh->cell;
    while (next_unshared(writer, mesh->left_out, passed, placed))
        if (cell->side == 0 ||
            vec3_equal(cell_of(placed->primitive.origin, cell->middle, cell->side), cell->number))
            return true;
    return false;
}

/* More than GLTF_MOST_CELLS if cubes of this side are too small. */
static size_t try_cells(struct writer *writer, const struct placed_part *content,
                        appearances left_out, double side, struct gltf_cell *cells)
{
    const struct bounds whole = placed_bounds(content);
    const struct vec3 middle = bounds_centre(&whole);
    struct bounds origins[GLTF_MOST_CELLS];
    size_t count = 0;
    size_t passed = 0;
    writer_walk(writer, content);
    for (struct placed_primitive placed; next_unshared(writer, left_out, &passed, &placed);) {
        const struct vec3 number = cell_of(placed.primitive.origin, middle, side);
        size_t index = 0;
        while (index < count && !vec3_equal(cells[index].number, number))
            index++;
        if (index == GLTF_MOST_CELLS)
            return index + 1;
        if (index == count) {
            cells[count] = (struct gltf_cell){middle, side, .number = number};
            origins[count++] = bounds_empty();
        }
        bounds_include(&origins[index], placed.primitive.origin);
    }
    for (size_t i = 0; i < count; i++)
        cells[i].origin =
            round_origin(bounds_centre(&origins[i]), vec3_length(bounds_size(&whole)));
    return count;
}

size_t gltf_find_cells(struct writer *writer, const struct placed_part *content,
                       appearances left_out, struct gltf_cell cells[GLTF_MOST_CELLS])
{
    const struct bounds whole = placed_bounds(content);
    if (!floats_lose_detail(&whole)) {
        cells[0] = (struct gltf_cell){0};
        return 1;
    }
    double side = PRECISE_CELL_SIDE;
    size_t count;
    while ((count = try_cells(writer, content, left_out, side, cells)) > GLTF_MOST_CELLS)
        side *= 4;
    return count;
}

static struct gltf_material material_of(const struct gltf_mesh *mesh,
                                        const struct primitive *primitive)
{
    const bool is_line = primitive->shape == SHAPE_LINE;
    struct look look = is_line ? look_painted(primitive->look.rgba) : primitive->look;
    const struct bitmap *bitmap = primitive_bitmap(primitive);
    if (mesh->has_vertex_colours || bitmap)
        look = look_in_colour(look, look_is_opaque(look) ? 0xffffffff : 0xffffff);
    return (struct gltf_material){look, is_line, primitive_is_dot(primitive),
                                  primitive->shape == SHAPE_PATCH && primitive->patch->two_sided,
                                  bitmap};
}

/* The count of groups if it belongs to none yet. */
static size_t group_for(const struct gltf_mesh *mesh, const struct primitive *primitive)
{
    const struct gltf_material material = material_of(mesh, primitive);
    for (size_t i = 0; i < mesh->group_count; i++) {
        const struct gltf_material *other = &mesh->groups[i].material;
        if (look_key(other->look) == look_key(material.look) &&
            other->is_line == material.is_line && other->is_dot == material.is_dot &&
            other->two_sided == material.two_sided &&
            bitmaps_are_same(other->bitmap, material.bitmap))
            return i;
    }
    return mesh->group_count;
}

static struct vec3 position_of(const struct gltf_mesh *mesh, const struct placed_primitive *placed,
                               struct vec3 point)
{
    const struct vec3 origin = vec3_subtract(placed->primitive.origin, mesh->cell.origin);
    const struct vec3 position = gltf_vector(vec3_add(origin, point));
    return vec3((float)position.x, (float)position.y, (float)position.z);
}

static uint32_t index_count_of(const struct gltf_group *group, const struct facets *facets)
{
    return group->material.is_line ? facets->point_count : 3 * facets->triangle_count;
}

static bool needs_vertex_colours(const struct primitive *primitive)
{
    if (!primitive_bitmap(primitive))
        return look_coat(primitive->look) == COAT_TRIANGLES;
    for (int i = 0; i < 3 * primitive->patch->triangle_count; i++)
        if (primitive->patch->decals[i / 3].colours[i % 3] != WHITE_RGBA)
            return true;
    return false;
}

/* False if the mesh turns out to need colours in its vertices. */
static bool try_measuring(struct writer *writer, struct gltf_mesh *mesh)
{
    size_t passed = 0;
    ARRAY(struct gltf_group) groups = {0};
    mesh->group_count = 0;
    writer_walk(writer, &mesh->content);
    for (struct placed_primitive placed; gltf_mesh_next(writer, mesh, &passed, &placed);) {
        const size_t index = group_for(mesh, &placed.primitive);
        if (!mesh->has_vertex_colours &&
            (index == GLTF_MOST_GROUPS || needs_vertex_colours(&placed.primitive)))
            return false;
        if (index == groups.count)
            ARRAY_PUSH(&writer->arena, &groups,
                       (struct gltf_group){material_of(mesh, &placed.primitive),
                                           placed.primitive.maker, .bounds = bounds_empty()});
        mesh->groups = groups.items;
        mesh->group_count = groups.count;
        struct gltf_group *group = &mesh->groups[index];
        for (uint32_t set = 0; set < vertex_set_count(&placed.primitive); set++) {
            uint32_t colours[PATCH_MAX_POINTS];
            writer_vertex_set(writer, &placed, set, colours);
            group->vertex_count += writer->facets.point_count;
            group->index_count += index_count_of(group, &writer->facets);
            for (uint32_t i = 0; i < writer->facets.point_count; i++)
                bounds_include(&group->bounds,
                               position_of(mesh, &placed, writer->facets.points[i]));
        }
        if (group->vertex_count * gltf_vertex_bytes(mesh, group) > UINT32_MAX)
            writer->error = EFBIG;
    }
    return true;
}

void gltf_mesh_measure(struct writer *writer, struct gltf_mesh *mesh)
{
    if (try_measuring(writer, mesh))
        return;
    mesh->has_vertex_colours = true;
    try_measuring(writer, mesh);
}

static void write_vertices(struct writer *writer, const struct gltf_mesh *mesh,
                           const struct gltf_group *group, const struct placed_primitive *placed,
                           const uint32_t *colours)
{
    const struct facets *facets = &writer->facets;
    for (uint32_t i = 0; i < facets->point_count; i++) {
        put_vector(writer_take(writer, 12), position_of(mesh, placed, facets->points[i]));
        if (!group->material.is_line)
            put_vector(writer_take(writer, 12), gltf_vector(facets->normals[i]));
        for (int k = 0; group->material.bitmap && k < 2; k++)
            put_float(writer_take(writer, 4), facets->coordinates[i][k]);
        if (!mesh->has_vertex_colours)
            continue;
        const uint32_t rgba = group->material.bitmap ? facets->tints[i] : colours[i];
        put_little_endian(writer_take(writer, 4),
                          light_of_byte[rgba_channel(rgba, 0)] |
                              (uint32_t)light_of_byte[rgba_channel(rgba, 1)] << 16);
        put_little_endian(writer_take(writer, 4), light_of_byte[rgba_channel(rgba, 2)] |
                                                      rgba_channel(rgba, RGBA_ALPHA) * 257 << 16);
    }
}

static void write_group(struct writer *writer, const struct gltf_mesh *mesh, size_t index,
                        bool indices)
{
    const struct gltf_group *group = &mesh->groups[index];
    const struct facets *facets = &writer->facets;
    size_t passed = 0;
    uint32_t first = 0;
    writer_walk(writer, &mesh->content);
    for (struct placed_primitive placed; gltf_mesh_next(writer, mesh, &passed, &placed);) {
        if (group_for(mesh, &placed.primitive) != index)
            continue;
        for (uint32_t set = 0; set < vertex_set_count(&placed.primitive); set++) {
            uint32_t colours[PATCH_MAX_POINTS];
            writer_vertex_set(writer, &placed, set, colours);
            if (!indices)
                write_vertices(writer, mesh, group, &placed, colours);
            const uint32_t count = index_count_of(group, facets);
            for (uint32_t i = 0; indices && i < count; i++)
                put_little_endian(
                    writer_take(writer, 4),
                    first + (group->material.is_line ? i : facets->triangles[i / 3][i % 3]));
            first += facets->point_count;
        }
    }
}

void gltf_mesh_write(struct writer *writer, const struct gltf_mesh *mesh)
{
    pthread_once(&light_once, tabulate_light);
    for (size_t i = 0; i < mesh->group_count; i++) {
        write_group(writer, mesh, i, false);
        write_group(writer, mesh, i, true);
    }
}
