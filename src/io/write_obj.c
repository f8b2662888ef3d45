/* Writing Wavefront OBJ, with a material for each colour in an MTL file beside it, and any images
 * beside that. */
#include "src/base/map.h"
#include "src/io/image_file.h"
#include "src/io/numbering.h"
#include "src/io/write.h"
#include "src/model/precision.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* Points, normals or places in images. */
struct vector_list {
    const char *keyword;
    int digits;
    struct numbering numbering;
};

struct obj {
    struct writer *writer;
    struct vector_list points;
    struct vector_list normals;
    struct vector_list coordinates;
    struct map materials;
    struct map images; /* their files' names, by their keys */
    const struct bitmap *bitmap_in_use;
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

/* Its file is named for its content, so an older OBJ's is never replaced. Returns that name. */
static const char *save_image(struct obj *obj, const struct bitmap *bitmap)
{
    struct writer *writer = obj->writer;
    char *key = arena_format(&writer->arena, "%016" PRIx64, bitmap->key.low);
    const char *known = map_get(&obj->images, key);
    if (known)
        return known;
    const struct image_file image = image_file_of(&writer->arena, bitmap);
    const char *library = writer->companion_path;
    char *path = arena_format(&writer->arena, "%.*s-%s.%s", (int)(strlen(library) - strlen(".mtl")),
                              library, key, image.is_jpeg ? "jpg" : "png");
    struct output_file file = {0};
    int error = output_file_open(&file, path);
    if (!error && fwrite(image.bytes, 1, image.length, file.stream) < image.length)
        error = errno;
    if (!error)
        error = output_file_commit(&file);
    output_file_abandon(&file);
    writer->error = writer->error ? writer->error : error;
    map_put(&writer->arena, &obj->images, key, path + path_folder_length(path));
    return path + path_folder_length(path);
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
    if (look_finish(look) >= FINISH_GRADED)
        fprintf(stream, "Pr %g\nPm %g\n", finish_roughness(look_finish(look)),
                finish_metalness(look_finish(look)));
}

static void use_material(struct obj *obj, struct look look, const struct bitmap *bitmap)
{
    struct writer *writer = obj->writer;
    if ((look_key(look) == obj->look_in_use && bitmap == obj->bitmap_in_use) ||
        !writer->companion.stream)
        return;
    obj->look_in_use = look_key(look);
    obj->bitmap_in_use = bitmap;
    char name[64];
    int length = snprintf(name, sizeof name, "%s_%08" PRIx32, finish_name(look_finish(look)),
                          __builtin_bswap32(look.rgba));
    if (look_finish(look) >= FINISH_GRADED)
        length += snprintf(name + length, sizeof name - (size_t)length, "_%d", look_finish(look));
    if (bitmap)
        snprintf(name + length, sizeof name - (size_t)length, "_%016" PRIx64, bitmap->key.low);
    writer_print(writer, "usemtl %s\n", name);
    if (map_get(&obj->materials, name))
        return;
    map_put(&writer->arena, &obj->materials, arena_format(&writer->arena, "%s", name), obj);
    define_material(writer->companion.stream, name, look);
    if (bitmap)
        fprintf(writer->companion.stream, "map_Kd %s\n", save_image(obj, bitmap));
    if (bitmap && bitmap->has_holes)
        fprintf(writer->companion.stream, "map_d %s\n", save_image(obj, bitmap));
    fputs("\n", writer->companion.stream);
}

static void write_textured_faces(struct obj *obj, struct look look, const uint64_t *points,
                                 const uint64_t *normals)
{
    struct writer *writer = obj->writer;
    const struct facets *facets = &writer->facets;
    for (uint32_t i = 0; i < facets->triangle_count; i++) {
        const uint8_t *corners = facets->triangles[i];
        uint64_t places[3];
        for (int k = 0; k < 3; k++) {
            const float *at = facets->coordinates[corners[k]];
            places[k] = number_of(writer, &obj->coordinates, vec3(at[0], 1 - at[1], 0));
        }
        use_material(obj, look_in_colour(look, WHITE_RGBA), facets->decals->bitmap);
        for (int k = 0; k < 3; k++)
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): corners are below point_count
            writer_print(writer, "%s %" PRIu64 "/%" PRIu64 "/%" PRIu64 "%s", k == 0 ? "f" : "",
                         points[corners[k]], places[k], normals[corners[k]], k == 2 ? "\n" : "");
    }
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
    if (primitive_bitmap(primitive)) {
        write_textured_faces(obj, primitive->look, points, normals);
        return;
    }
    for (uint32_t i = 0; i < facets->triangle_count; i++) {
        const uint8_t *c = facets->triangles[i];
        use_material(obj,
                     facets->colours ? look_in_colour(primitive->look, facets->colours[i])
                                     : primitive->look,
                     NULL);
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): corners are below point_count
        writer_print(
            writer,
            "f %" PRIu64 "//%" PRIu64 " %" PRIu64 "//%" PRIu64 " %" PRIu64 "//%" PRIu64 "\n",
            points[c[0]], normals[c[0]], points[c[1]], normals[c[1]], points[c[2]], normals[c[2]]);
    }
    if (primitive->shape == SHAPE_LINE) {
        use_material(obj, look_painted(primitive->look.rgba), NULL);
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
                      .coordinates = {"vt", .digits = 7},
                      .look_in_use = UINT64_MAX};
    writer_print(writer, "# Corbel, in %s\n", unit_plural(writer->export->unit));
    open_library(writer);
    writer_expect(writer,
                  writer->export->model ? 30 * (double)writer->export->model->triangles : 0);
    writer_walk_model(writer);
    for (struct placed_primitive placed; writer_next(writer, &placed);) {
        /* Solids that touch share no points, or they would not be manifold. */
        if (primitive_starts_solid(&placed.primitive)) {
            numbering_forget(&obj.points.numbering);
            numbering_forget(&obj.coordinates.numbering);
        }
        if (obj.normals.numbering.count - obj.normals.numbering.floor > 4096)
            numbering_forget(&obj.normals.numbering);
        for (uint32_t set = 0; set < vertex_set_count(&placed.primitive); set++) {
            uint32_t colours[PATCH_MAX_POINTS];
            writer_vertex_set(writer, &placed, set, colours);
            write_set(&obj, &placed.primitive);
        }
    }
}
