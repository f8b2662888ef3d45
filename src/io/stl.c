#include "src/io/stl.h"

#include "src/base/file.h"
#include "src/base/memory.h"
#include "src/geom/visit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { TITLE_BYTES = 80, HEADER_BYTES = 84, RECORD_BYTES = 50, BUFFER_BYTES = 4096 * RECORD_BYTES };

struct stl_writer {
    const struct part *model;
    placed_parts pending;
    struct output_file file;
    struct stop *stop;
    int error;
    size_t filled;
    unsigned char buffer[BUFFER_BYTES];
};

static void put_little_endian(unsigned char *to, uint32_t bits)
{
    to[0] = (unsigned char)bits;
    to[1] = (unsigned char)(bits >> 8);
    to[2] = (unsigned char)(bits >> 16);
    to[3] = (unsigned char)(bits >> 24);
}

static void put_vector(unsigned char *to, struct vec3 vector)
{
    for (size_t i = 0; i < 3; i++) {
        const float number = (float)vector.at[i] + 0.0F; /* no negative zero */
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        put_little_endian(to + 4 * i, bits);
    }
}

static void flush(struct stl_writer *writer)
{
    if (stop_requested(writer->stop))
        writer->error = ECANCELED;
    if (!writer->error &&
        fwrite(writer->buffer, 1, writer->filled, writer->file.stream) < writer->filled)
        writer->error = errno;
    writer->filled = 0;
}

static void write_primitive(struct stl_writer *writer, const struct primitive *primitive,
                            struct vec3 move)
{
    const struct vec3 origin = vec3_add(primitive->origin, move);
    const uint32_t count = primitive_triangle_count(primitive);
    for (uint32_t i = 0; i < count && !writer->error; i++) {
        if (writer->filled + RECORD_BYTES > BUFFER_BYTES)
            flush(writer);
        struct vec3 corners[3];
        primitive_triangle(primitive, i, corners);
        const struct vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]),
                                              vec3_subtract(corners[2], corners[0]));
        unsigned char *record = writer->buffer + writer->filled;
        put_vector(record, vec3_unit(normal));
        for (size_t corner = 0; corner < 3; corner++)
            put_vector(record + 12 * (corner + 1), vec3_add(origin, corners[corner]));
        memset(record + RECORD_BYTES - 2, 0, 2);
        writer->filled += RECORD_BYTES;
    }
}

static void write_model(void *context)
{
    /* Readers take a file that begins with "solid" for a text one. */
    static const char title[] = "Corbel binary STL, metres, Z up";
    struct stl_writer *writer = context;
    const struct part *model = writer->model;
    memcpy(writer->buffer, title, sizeof title);
    put_little_endian(writer->buffer + TITLE_BYTES, model ? (uint32_t)model->triangles : 0);
    writer->filled = HEADER_BYTES;
    if (model && model->triangles)
        ARRAY_PUSH(NULL, &writer->pending, place_model(model));
    for (struct placed_part run; !writer->error && next_run(&writer->pending, 0, &run);) {
        for (uint64_t i = 0; i < run.part->primitives; i++)
            write_primitive(writer, &run.part->run[i], run.move);
        if (run.part->triangles == 0)
            flush(writer); /* polls, however many lines there are to pass over */
    }
    flush(writer);
}

int stl_save(const char *path, const struct part *model, struct stop *stop)
{
    struct stl_writer *writer = memory_zeroed(1, sizeof *writer);
    writer->model = model;
    writer->stop = stop;
    int error = output_file_open(&writer->file, path);
    if (!error)
        error = output_file_expect(&writer->file,
                                   HEADER_BYTES + RECORD_BYTES * (model ? model->triangles : 0));
    if (!error)
        error = memory_guard(write_model, writer) ? writer->error : ENOMEM;
    if (!error)
        error = output_file_commit(&writer->file);
    output_file_abandon(&writer->file);
    free(writer->pending.items);
    free(writer);
    return error;
}
