/* Writing binary PLY, with a normal and a colour for each vertex, and lines as edges. */
#include "src/io/write.h"
#include "src/model/precision.h"

#include <errno.h>
#include <inttypes.h>

enum { VERTEX_BYTES = 28, FACE_BYTES = 13, EDGE_BYTES = 8 };

enum stage { STAGE_COUNT, STAGE_VERTICES, STAGE_FACES, STAGE_EDGES };

static void write_position(struct writer *writer, struct vec3 position, bool in_doubles)
{
    if (!in_doubles)
        put_vector(writer_take(writer, 12), position);
    for (int i = 0; in_doubles && i < 3; i++)
        put_double(writer_take(writer, 8), position.at[i]);
}

static void write_set(struct writer *writer, enum stage stage, bool in_doubles, struct vec3 origin,
                      const uint32_t *colours, uint32_t first)
{
    const struct facets *facets = &writer->facets;
    for (uint32_t i = 0; stage == STAGE_VERTICES && i < facets->point_count; i++) {
        write_position(writer, vec3_add(origin, facets->points[i]), in_doubles);
        unsigned char *to = writer_take(writer, 16);
        put_vector(to, facets->normals[i]);
        put_little_endian(to + 12, colours[i]);
    }
    for (uint32_t i = 0; stage == STAGE_FACES && i < facets->triangle_count; i++) {
        unsigned char *to = writer_take(writer, FACE_BYTES);
        to[0] = 3;
        for (size_t corner = 0; corner < 3; corner++)
            put_little_endian(to + 1 + 4 * corner, first + facets->triangles[i][corner]);
    }
    for (uint32_t end = 0; stage == STAGE_EDGES && facets->point_count == 2 && end < 2; end++)
        put_little_endian(writer_take(writer, EDGE_BYTES / 2), first + end);
}

struct counts {
    uint64_t vertices;
    uint64_t edges;
};

static struct counts write_stage(struct writer *writer, enum stage stage, bool in_doubles)
{
    struct counts counts = {0};
    writer_walk_model(writer);
    for (struct placed_primitive placed; writer_next(writer, &placed);) {
        for (uint32_t set = 0; set < vertex_set_count(&placed.primitive); set++) {
            uint32_t colours[PATCH_MAX_POINTS];
            writer_vertex_set(writer, &placed, set, colours);
            write_set(writer, stage, in_doubles, placed.primitive.origin, colours,
                      (uint32_t)counts.vertices);
            counts.vertices += writer->facets.point_count;
            counts.edges += writer->facets.point_count == 2;
        }
    }
    return counts;
}

void write_ply(struct writer *writer)
{
    const struct part model = writer->export->model ? *writer->export->model : (struct part){0};
    const struct bounds bounds = export_bounds(writer->export);
    const bool in_doubles = floats_lose_detail(&bounds);
    const char *type = in_doubles ? "double" : "float";
    writer->work *= model.lines ? 4 : 3;
    writer_expect(writer, (double)model.triangles * (FACE_BYTES + VERTEX_BYTES / 2.0));
    const struct counts counts = write_stage(writer, STAGE_COUNT, in_doubles);
    if (counts.vertices > INT32_MAX)
        writer->error = EFBIG;
    writer_print(
        writer,
        "ply\nformat binary_little_endian 1.0\ncomment Corbel, in %s\n"
        "element vertex %" PRIu64 "\nproperty %s x\nproperty %s y\nproperty %s z\n"
        "property float nx\nproperty float ny\nproperty float nz\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
        "element face %" PRIu64 "\nproperty list uchar int vertex_indices\n",
        unit_plural(writer->export->unit), counts.vertices, type, type, type, model.triangles);
    if (counts.edges)
        writer_print(writer,
                     "element edge %" PRIu64 "\nproperty int vertex1\nproperty int vertex2\n",
                     counts.edges);
    writer_print(writer, "end_header\n");
    write_stage(writer, STAGE_VERTICES, in_doubles);
    write_stage(writer, STAGE_FACES, in_doubles);
    if (counts.edges)
        write_stage(writer, STAGE_EDGES, in_doubles);
}
