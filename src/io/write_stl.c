/* Writing binary STL, which holds neither colours nor lines. */
#include "src/io/stl.h"
#include "src/io/write.h"

#include <string.h>

static void write_facets(struct writer *writer, const struct facets *facets, struct vec3 origin)
{
    unsigned char points[PATCH_MAX_POINTS][12];
    for (uint32_t i = 0; i < facets->point_count; i++)
        put_vector(points[i], vec3_add(origin, facets->points[i]));
    unsigned char *record = writer_take(writer, (size_t)facets->triangle_count * STL_RECORD_BYTES);
    for (uint32_t i = 0; i < facets->triangle_count; i++, record += STL_RECORD_BYTES) {
        put_vector(record, facets_normal(facets, i));
        for (size_t corner = 0; corner < 3; corner++)
            memcpy(record + 12 * (corner + 1), points[facets->triangles[i][corner]], 12);
        memset(record + STL_RECORD_BYTES - 2, 0, 2);
    }
}

void write_stl(struct writer *writer)
{
    /* Readers take a file that begins with "solid" for a text one. */
    char title[STL_TITLE_BYTES] = {0};
    snprintf(title, sizeof title, "Corbel binary STL, in %s", unit_plural(writer->export->unit));
    const uint32_t count = writer->export->model ? (uint32_t)writer->export->model->triangles : 0;
    writer_expect(writer, STL_HEADER_BYTES + (double)count * STL_RECORD_BYTES);
    writer_bytes(writer, title, sizeof title);
    put_little_endian(writer_take(writer, 4), count);
    writer_walk_model(writer);
    for (struct placed_primitive placed; writer_next(writer, &placed);) {
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &writer->facets);
            write_facets(writer, &writer->facets, placed.primitive.origin);
        }
    }
}
