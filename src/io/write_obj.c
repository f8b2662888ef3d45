/* Writing Wavefront OBJ, with a material for each colour in an MTL file beside it. */
#include "src/base/map.h"
#include "src/io/numbering.h"
#include "src/io/write.h"
#include "src/model/precision.h"

#include <inttypes.h>

/* Points or normals. */
struct vector_list {
    const char *keyword;
    int digits;
    struct numbering numbering;
};

struct obj {
    struct writer *writer;
    struct vector_list points;
    struct vector_list normals;
    struct map materials;
    uint64_t look_in_use; /* its key; at first that of no look */
};

static uint64_t number_of(struct writer *writer, struct vector_list *list, struct vec3 vector)
{
    const uint64_t known = list->numbering.count;
    const uint64_t number = numbering_take(&writer->arena, &list->numbering, vector);
    const int digits = list->digits;
    if (number > known)
        writer_print(writer, "%s %.*g %.*g %.*g\n", list->keyword, digits, vector.x + 0.0, digits,
                     vector.y + 0.0, digits, vector.z + 0.0);
    return number;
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
        if (primitive_is_dot(primitive))
            writer_print(writer, "p %" PRIu64 "\n", points[0]);
        else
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
    writer_print(writer, "# Corbel, in %s\n", unit_plural(writer->export->unit));
    open_library(writer);
    writer_expect(writer,
                  writer->export->model ? 30 * (double)writer->export->model->triangles : 0);
    writer_walk_model(writer);
    for (struct placed_primitive placed; writer_next(writer, &placed);) {
        /* Solids that touch share no points, or they would not be manifold. */
        if (primitive_starts_solid(&placed.primitive))
            numbering_forget(&obj.points.numbering);
        if (obj.normals.numbering.count - obj.normals.numbering.floor > 4096)
            numbering_forget(&obj.normals.numbering);
        for (uint32_t set = 0; set < vertex_set_count(&placed.primitive); set++) {
            uint32_t colours[PATCH_MAX_POINTS];
            writer_vertex_set(writer, &placed, set, colours);
            write_set(&obj, &placed.primitive);
        }
    }
}
