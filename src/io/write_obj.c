/* Writing Wavefront OBJ, with a material for each colour in an MTL file beside it. */
#include "src/base/map.h"
#include "src/io/write.h"
#include "src/model/precision.h"

#include <inttypes.h>

struct numbered {
    struct vec3 vector;
    uint64_t number; /* from 1 */
};

/* Finds the points or normals that were written since `floor`, so as not to write them again. */
struct numbering {
    const char *keyword;
    int digits;
    struct numbered *table;
    size_t size;
    uint64_t floor;
    uint64_t count;
};

struct obj {
    struct writer *writer;
    struct numbering points;
    struct numbering normals;
    struct map materials;
    uint64_t look_in_use; /* its key; at first that of no look */
};

static struct numbered *place_for(const struct numbering *numbering, struct vec3 vector)
{
    for (uint64_t slot = vec3_hash(vector);; slot++) {
        struct numbered *entry = &numbering->table[slot & (numbering->size - 1)];
        if (entry->number <= numbering->floor || vec3_equal(entry->vector, vector))
            return entry;
    }
}

static uint64_t number_of(struct writer *writer, struct numbering *numbering, struct vec3 vector)
{
    if (2 * (numbering->count - numbering->floor) >= numbering->size) {
        const struct numbering old = *numbering;
        numbering->size = MAX(2 * old.size, 256);
        numbering->table = ARENA_ARRAY(&writer->arena, struct numbered, numbering->size);
        for (size_t i = 0; i < old.size; i++)
            if (old.table[i].number > old.floor)
                *place_for(numbering, old.table[i].vector) = old.table[i];
    }
    struct numbered *entry = place_for(numbering, vector);
    if (entry->number <= numbering->floor) {
        const int digits = numbering->digits;
        *entry = (struct numbered){vector, ++numbering->count};
        writer_print(writer, "%s %.*g %.*g %.*g\n", numbering->keyword, digits, vector.x + 0.0,
                     digits, vector.y + 0.0, digits, vector.z + 0.0);
    }
    return entry->number;
}

/* Colours are linear light, as Blender reads them. */
static void define_material(FILE *stream, const char *name, struct look look)
{
    struct vec3 light;
    for (int i = 0; i < 3; i++)
        light.at[i] = srgb_to_linear(rgba_channel(look.rgba, i) / 255.0);
    fprintf(stream, "newmtl %s\nKd %.6f %.6f %.6f\nd %.4f\nKs 0.5 0.5 0.5\nNs %d\nillum 2\n", name,
            light.x, light.y, light.z, rgba_channel(look.rgba, RGBA_ALPHA) / 255.0,
            look_finish(look) == FINISH_GLOSS ? 720 : 40);
    if (look_finish(look) == FINISH_GLOW)
        fprintf(stream, "Ke %.6f %.6f %.6f\n", light.x, light.y, light.z);
    fputs("\n", stream);
}

static void use_material(struct obj *obj, struct look look)
{
    struct writer *writer = obj->writer;
    if (look_key(look) == obj->look_in_use || !writer->companion.stream)
        return;
    obj->look_in_use = look_key(look);
    char name[32];
    snprintf(name, sizeof name, "%s_%08" PRIx32, finish_name(look_finish(look)),
             __builtin_bswap32(look.rgba));
    writer_print(writer, "usemtl %s\n", name);
    if (map_get(&obj->materials, name))
        return;
    map_put(&writer->arena, &obj->materials, arena_format(&writer->arena, "%s", name), obj);
    define_material(writer->companion.stream, name, look);
}

static void write_set(struct obj *obj, const struct primitive *primitive)
{
    struct writer *writer = obj->writer;
    const struct facets *facets = &writer->facets;
    uint64_t points[PATCH_MAX_POINTS];
    uint64_t normals[PATCH_MAX_POINTS];
    for (uint32_t i = 0; i < facets->point_count; i++) {
        points[i] = number_of(writer, &obj->points, vec3_add(primitive->origin, facets->points[i]));
        normals[i] =
            facets->triangle_count ? number_of(writer, &obj->normals, facets->normals[i]) : 0;
    }
    for (uint32_t i = 0; i < facets->triangle_count; i++) {
        const uint8_t *c = facets->triangles[i];
        use_material(obj, facets->colours ? look_in_colour(primitive->look, facets->colours[i])
                                          : primitive->look);
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): corners are below point_count
        writer_print(
            writer,
            "f %" PRIu64 "//%" PRIu64 " %" PRIu64 "//%" PRIu64 " %" PRIu64 "//%" PRIu64 "\n",
            points[c[0]], normals[c[0]], points[c[1]], normals[c[1]], points[c[2]], normals[c[2]]);
    }
    if (primitive->shape == SHAPE_LINE) {
        use_material(obj, look_painted(primitive->look.rgba));
        writer_print(writer, "l %" PRIu64 " %" PRIu64 "\n", points[0], points[1]);
    }
}

static void open_library(struct writer *writer)
{
    const char *path = writer->companion_path;
    if (!path)
        return;
    writer->error = output_file_open(&writer->companion, path);
    writer_print(writer, "mtllib %s\n", path + path_folder_length(path));
}

void write_obj(struct writer *writer)
{
    const struct bounds bounds = export_bounds(writer->export);
    struct obj obj = {writer,
                      {"v", .digits = digits_for_detail(&bounds)},
                      .normals = {"vn", .digits = 5},
                      .look_in_use = UINT64_MAX};
    writer_print(writer, "# Corbel, in metres\n");
    open_library(writer);
    writer_expect(writer,
                  writer->export->model ? 30 * (double)writer->export->model->triangles : 0);
    writer_walk_model(writer);
    for (struct placed_primitive placed; writer_next(writer, &placed);) {
        /* Solids that touch share no points, or they would not be manifold. */
        if (primitive_starts_solid(&placed.primitive))
            obj.points.floor = obj.points.count;
        if (obj.normals.count - obj.normals.floor > 4096)
            obj.normals.floor = obj.normals.count;
        for (uint32_t set = 0; set < vertex_set_count(&placed.primitive); set++) {
            uint32_t colours[PATCH_MAX_POINTS];
            vertex_set(&placed, set, &writer->facets, colours);
            write_set(&obj, &placed.primitive);
        }
    }
}
