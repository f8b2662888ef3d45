/* Writing 3MF: one object in millimetres, with a base material for each colour. */
#include "src/base/hash_map.h"
#include "src/io/numbering.h"
#include "src/io/write.h"
#include "src/model/precision.h"

#include <inttypes.h>

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define PACKAGE_SCHEMAS "http://schemas.openxmlformats.org/package/2006/"
#define MODEL_PATH "3D/3dmodel.model"

enum stage { STAGE_COLOURS, STAGE_VERTICES, STAGE_TRIANGLES };

struct object_writer {
    struct writer *writer;
    bool is_coloured;
    int digits;
    struct hash_map colours; /* by rgba: its index among the materials */
    struct numbering points;
};

static void begin_entry(struct writer *writer, const char *name)
{
    if (writer->filled > 0)
        writer_flush(writer);
    if (!writer->error)
        writer->error = zip_begin_entry(writer->zip, name);
    writer_print(writer, XML_DECLARATION);
}

/* A new one is written. */
static size_t index_of_colour(struct object_writer *object, uint32_t rgba)
{
    const size_t *known = hash_map_get(&object->colours, number_key(rgba));
    if (known)
        return *known;
    struct arena *arena = &object->writer->arena;
    const size_t index = object->colours.count;
    hash_map_put(arena, &object->colours, number_key(rgba),
                 arena_copy(arena, &index, sizeof index));
    const uint32_t digits = __builtin_bswap32(rgba);
    writer_print(object->writer, "<base name=\"%08" PRIx32 "\" displaycolor=\"#%08" PRIX32 "\"/>\n",
                 digits, digits);
    return index;
}

static uint64_t index_of_point(struct object_writer *object, struct vec3 point, bool writes)
{
    const uint64_t known = object->points.count;
    const uint64_t number = numbering_take(&object->writer->arena, &object->points, point);
    const int digits = object->digits;
    if (writes && number > known)
        writer_print(object->writer, "<vertex x=\"%.*g\" y=\"%.*g\" z=\"%.*g\"/>\n", digits,
                     point.x + 0.0, digits, point.y + 0.0, digits, point.z + 0.0);
    return number - 1;
}

static void write_triangle(struct object_writer *object, const uint64_t v[3], uint32_t rgba)
{
    if (v[0] == v[1] || v[1] == v[2] || v[2] == v[0])
        return; /* the format forbids it */
    writer_print(object->writer,
                 "<triangle v1=\"%" PRIu64 "\" v2=\"%" PRIu64 "\" v3=\"%" PRIu64 "\"", v[0], v[1],
                 v[2]);
    const size_t colour = object->is_coloured ? index_of_colour(object, rgba) : 0;
    if (colour > 0)
        writer_print(object->writer, " pid=\"1\" p1=\"%zu\"", colour);
    writer_bytes(object->writer, "/>\n", 3);
}

static void write_set(struct object_writer *object, enum stage stage,
                      const struct primitive *primitive)
{
    const struct facets *facets = &object->writer->facets;
    uint64_t points[PATCH_MAX_POINTS] = {0};
    for (uint32_t i = 0; stage != STAGE_COLOURS && i < facets->point_count; i++)
        points[i] = index_of_point(object, vec3_add(primitive->origin, facets->points[i]),
                                   stage == STAGE_VERTICES);
    for (uint32_t i = 0; stage != STAGE_VERTICES && i < facets->triangle_count; i++) {
        const uint8_t *c = facets->triangles[i];
        const uint32_t rgba = facets->colours ? facets->colours[i] : primitive->look.rgba;
        if (stage == STAGE_COLOURS)
            index_of_colour(object, rgba);
        else
            write_triangle(object, (uint64_t[]){points[c[0]], points[c[1]], points[c[2]]}, rgba);
    }
}

static void write_stage(struct object_writer *object, enum stage stage)
{
    struct writer *writer = object->writer;
    object->points = (struct numbering){0};
    writer_walk_model(writer);
    for (struct placed_primitive placed; writer_next(writer, &placed);) {
        /* Solids that touch share no points, or they would not be manifold. */
        if (primitive_starts_solid(&placed.primitive))
            numbering_forget(&object->points);
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &writer->facets);
            write_set(object, stage, &placed.primitive);
        }
    }
}

static void write_object(struct writer *writer)
{
    const struct bounds bounds = export_bounds(writer->export);
    struct object_writer object = {
        writer, writer->export->model->flags & (PART_HAS_OPAQUE | PART_HAS_TRANSLUCENT),
        .digits = digits_for_detail(&bounds)};
    writer->work *= object.is_coloured ? 3 : 2;
    if (object.is_coloured) {
        writer_print(writer, "<basematerials id=\"1\">\n");
        write_stage(&object, STAGE_COLOURS);
        writer_print(writer, "</basematerials>\n");
    }
    writer_print(writer, "<object id=\"2\" type=\"model\"%s>\n<mesh>\n<vertices>\n",
                 object.is_coloured ? " pid=\"1\" pindex=\"0\"" : "");
    write_stage(&object, STAGE_VERTICES);
    writer_print(writer, "</vertices>\n<triangles>\n");
    write_stage(&object, STAGE_TRIANGLES);
    writer_print(writer, "</triangles>\n</mesh>\n</object>\n");
}

void write_3mf(struct writer *writer)
{
    const bool has_object = writer->export->model && writer->export->model->triangles > 0;
    writer->zip = zip_writer_new(&writer->arena, writer->file.stream);
    begin_entry(writer, "[Content_Types].xml");
    writer_print(writer, "<Types xmlns=\"" PACKAGE_SCHEMAS "content-types\">\n"
                         "<Default Extension=\"rels\" ContentType=\"application/"
                         "vnd.openxmlformats-package.relationships+xml\"/>\n"
                         "<Default Extension=\"model\" ContentType=\"application/"
                         "vnd.ms-package.3dmanufacturing-3dmodel+xml\"/>\n</Types>\n");
    begin_entry(writer, "_rels/.rels");
    writer_print(writer, "<Relationships xmlns=\"" PACKAGE_SCHEMAS "relationships\">\n"
                         "<Relationship Target=\"/" MODEL_PATH "\" Id=\"rel0\" Type=\"http://"
                         "schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel\"/>\n"
                         "</Relationships>\n");
    begin_entry(writer, MODEL_PATH);
    writer_print(writer, "<model unit=\"millimeter\" xmlns=\"http://schemas.microsoft.com/"
                         "3dmanufacturing/core/2015/02\">\n"
                         "<metadata name=\"Application\">Corbel</metadata>\n<resources>\n");
    if (has_object)
        write_object(writer);
    writer_print(writer, "</resources>\n<build>%s</build>\n</model>\n",
                 has_object ? "<item objectid=\"2\"/>" : "");
    writer_flush(writer);
    if (!writer->error)
        writer->error = zip_finish(writer->zip);
    writer->zip = NULL;
}
