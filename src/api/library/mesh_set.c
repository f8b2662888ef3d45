#include "src/api/library/mesh_set.h"

#include "src/io/gltf_mesh.h"

#include <errno.h>

/* What the primitives of one mesh have in common. */
struct mesh_kind {
    bool is_lines;
    bool is_two_sided;
    bool is_translucent;
    enum finish finish;
    const struct bitmap *bitmap; /* or NULL */
};

struct growing_mesh {
    struct mesh_kind kind;
    corbel_mesh *mesh;
    float *positions;
    float *normals;
    uint8_t *colours;
    uint32_t *indices;
    float *coordinates;
    uint8_t *tints;
};

/* The meshes of one cell of some content. */
struct mesh_maker {
    struct mesh_set *set;
    struct writer *writer;
    struct gltf_mesh *source;
    ARRAY(struct growing_mesh) meshes;
};

static corbel_finish finish_for_host(enum finish finish)
{
    if (finish >= FINISH_GRADED)
        return finish_roughness(finish) < 0.5 ? CORBEL_GLOSS : CORBEL_MATT;
    if (finish == FINISH_MATT)
        return CORBEL_MATT;
    return finish == FINISH_GLOSS ? CORBEL_GLOSS : CORBEL_GLOW;
}

static bool kinds_are_same(const struct mesh_kind *a, const struct mesh_kind *b)
{
    return a->is_lines == b->is_lines && a->is_two_sided == b->is_two_sided &&
           a->is_translucent == b->is_translucent && a->finish == b->finish &&
           bitmaps_are_same(a->bitmap, b->bitmap);
}

static struct growing_mesh *mesh_for(struct mesh_maker *maker, const struct primitive *primitive)
{
    const bool is_line = primitive->shape == SHAPE_LINE;
    const struct mesh_kind kind = {
        is_line, primitive->shape == SHAPE_PATCH && primitive->patch->two_sided,
        !look_is_opaque(primitive->look), is_line ? FINISH_MATT : look_finish(primitive->look),
        primitive_bitmap(primitive)};
    for (size_t i = 0; i < maker->meshes.count; i++)
        if (kinds_are_same(&maker->meshes.items[i].kind, &kind))
            return &maker->meshes.items[i];
    struct mesh_set *set = maker->set;
    const corbel_mesh wanted = {.is_lines = kind.is_lines,
                                .is_two_sided = kind.is_two_sided,
                                .is_translucent = kind.is_translucent,
                                .finish = finish_for_host(kind.finish),
                                .roughness = (float)finish_roughness(kind.finish),
                                .metalness = (float)finish_metalness(kind.finish),
                                .image = kind.bitmap ? album_image(set->album, kind.bitmap) : NULL};
    corbel_mesh *mesh = arena_copy(&set->arena, &wanted, sizeof wanted);
    ARRAY_PUSH(&set->arena, &set->meshes, mesh);
    ARRAY_PUSH(&maker->writer->arena, &maker->meshes, (struct growing_mesh){kind, .mesh = mesh});
    return &ARRAY_LAST(&maker->meshes);
}

/* It only counts them if the mesh has no arrays yet. */
static void add_vertex_set(struct growing_mesh *growing, const struct facets *facets,
                           const uint32_t *colours, struct vec3 origin)
{
    corbel_mesh *mesh = growing->mesh;
    const uint32_t index_count = mesh->is_lines ? 2 : 3 * facets->triangle_count;
    for (uint32_t i = 0; growing->indices && i < index_count; i++)
        growing->indices[mesh->index_count + i] =
            (uint32_t)mesh->vertex_count + (mesh->is_lines ? i : facets->triangles[i / 3][i % 3]);
    for (size_t i = 0; growing->indices && i < facets->point_count; i++) {
        const size_t vertex = mesh->vertex_count + i;
        for (size_t k = 0; k < 3; k++) {
            growing->positions[3 * vertex + k] = (float)(origin.at[k] + facets->points[i].at[k]);
            growing->normals[3 * vertex + k] = (float)facets->normals[i].at[k];
        }
        put_little_endian(growing->colours + 4 * vertex, colours[i]);
        if (mesh->image) {
            memcpy(growing->coordinates + 2 * vertex, facets->coordinates[i], sizeof(float[2]));
            put_little_endian(growing->tints + 4 * vertex, facets->tints[i]);
        }
    }
    mesh->index_count += index_count;
    mesh->vertex_count += facets->point_count;
}

static void walk_cell(struct mesh_maker *maker)
{
    struct writer *writer = maker->writer;
    size_t passed = 0;
    writer_walk(writer, &maker->source->content);
    for (struct placed_primitive placed; gltf_mesh_next(writer, maker->source, &passed, &placed);) {
        struct growing_mesh *growing = mesh_for(maker, &placed.primitive);
        const struct vec3 origin =
            vec3_subtract(placed.primitive.origin, maker->source->cell.origin);
        for (uint32_t i = 0; i < vertex_set_count(&placed.primitive); i++) {
            uint32_t colours[PATCH_MAX_POINTS];
            vertex_set(&placed, i, &writer->facets, colours);
            add_vertex_set(growing, &writer->facets, colours, origin);
        }
        if (growing->mesh->vertex_count > UINT32_MAX)
            writer->error = EFBIG;
    }
}

static void make_room(struct arena *arena, struct growing_mesh *growing)
{
    corbel_mesh *mesh = growing->mesh;
    mesh->positions = growing->positions = ARENA_ARRAY(arena, float, 3 * mesh->vertex_count);
    mesh->normals = growing->normals = ARENA_ARRAY(arena, float, 3 * mesh->vertex_count);
    mesh->colours = growing->colours = ARENA_ARRAY(arena, uint8_t, 4 * mesh->vertex_count);
    mesh->indices = growing->indices = ARENA_ARRAY(arena, uint32_t, mesh->index_count);
    if (mesh->image) {
        mesh->coordinates = growing->coordinates =
            ARENA_ARRAY(arena, float, 2 * mesh->vertex_count);
        mesh->tints = growing->tints = ARENA_ARRAY(arena, uint8_t, 4 * mesh->vertex_count);
    }
    mesh->vertex_count = 0;
    mesh->index_count = 0;
}

typedef ARRAY(struct vec3) origin_list;

/* Adds its meshes, and where each has its origin. */
static void add_content(struct mesh_set *set, struct writer *writer,
                        const struct placed_part *content, appearances left_out,
                        origin_list *origins)
{
    struct gltf_cell cells[GLTF_MOST_CELLS];
    const size_t cell_count = gltf_find_cells(writer, content, left_out, cells);
    for (size_t i = 0; i < cell_count && !writer->error; i++) {
        struct gltf_mesh source = {*content, left_out, .cell = cells[i]};
        struct mesh_maker maker = {set, writer, .source = &source};
        walk_cell(&maker);
        if (writer->error)
            return;
        for (size_t k = 0; k < maker.meshes.count; k++) {
            make_room(&set->arena, &maker.meshes.items[k]);
            ARRAY_PUSH(&writer->arena, origins, cells[i].origin);
        }
        walk_cell(&maker);
    }
}

void mesh_set_fill(struct mesh_set *set, const struct part *model, struct writer *writer)
{
    const struct placed_part whole = place_model(model);
    const appearances repeats =
        find_repeats(&(struct repeat_search){.writer = writer}, &whole, false);
    origin_list origins = {0};
    add_content(set, writer, &whole, repeats, &origins);
    for (size_t i = 0; i < origins.count; i++)
        ARRAY_PUSH(&set->arena, &set->pieces,
                   (struct mesh_piece){i, affine_moving(origins.items[i])});
    for (size_t i = 0; i < repeats.count && !writer->error; i++) {
        struct repeated *repeated = repeats.items[i].repeated;
        if (!repeated->mesh) {
            repeated->mesh = origins.count + 1;
            add_content(set, writer, &repeated->content, (appearances){0}, &origins);
            repeated->mesh_count = origins.count + 1 - repeated->mesh;
        }
        for (size_t k = 0; k < repeated->mesh_count; k++) {
            const size_t mesh = repeated->mesh - 1 + k;
            const struct affine within = affine_moving(origins.items[mesh]);
            ARRAY_PUSH(
                &set->arena, &set->pieces,
                (struct mesh_piece){mesh, affine_multiply(&repeats.items[i].placed.map, &within)});
        }
    }
}
