/* The writers of mesh files, and what they share. After an error the rest does nothing. */
#ifndef CORBEL_IO_WRITE_H
#define CORBEL_IO_WRITE_H

#include "src/io/export_request.h"
#include "src/io/zip.h"
#include "src/mesh/facets.h"
#include "src/os/output_file.h"

#include <string.h>

enum { WRITER_BUFFER_BYTES = 256 << 10 };

struct writer {
    const struct export *export;
    struct arena arena;
    struct output_file file;
    struct output_file companion; /* committed just before the file */
    const char *companion_path;   /* NULL if there is to be none */
    struct zip_writer *zip;       /* if not NULL, bytes go into its open entry */
    int error;
    double work; /* primitives that all the walks will pass, for the progress */
    uint64_t passed;
    placed_parts pending;
    struct placed_part run;
    uint64_t next_in_run;
    struct facets facets;
    size_t filled;
    unsigned char buffer[WRITER_BUFFER_BYTES];
};

void write_stl(struct writer *writer);
void write_obj(struct writer *writer);
void write_ply(struct writer *writer);
void write_glb(struct writer *writer);
void write_3mf(struct writer *writer);

/* Fails at once if so many bytes will not fit on the disk. */
void writer_expect(struct writer *writer, double bytes);

/* Tells of the progress, and makes a stop an error. */
void writer_poll(struct writer *writer);

void writer_flush(struct writer *writer);

/* Straight to the file, ahead of anything that is still to be flushed. */
void writer_send(struct writer *writer, const unsigned char *bytes, size_t count);

/* Room for some bytes, far fewer than the buffer holds, which the caller fills. */
static inline unsigned char *writer_take(struct writer *writer, size_t bytes)
{
    if (UNLIKELY(writer->filled + bytes > WRITER_BUFFER_BYTES))
        writer_flush(writer);
    writer->filled += bytes;
    return writer->buffer + writer->filled - bytes;
}

void writer_bytes(struct writer *writer, const void *bytes, size_t count);

/* At most a line. */
void writer_print(struct writer *writer, const char *format, ...) PRINTF_LIKE(2);

static inline void put_little_endian(unsigned char *to, uint32_t bits)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bits = __builtin_bswap32(bits);
#endif
    memcpy(to, &bits, sizeof bits);
}

static inline void put_float(unsigned char *to, double number)
{
    const union {
        float number;
        uint32_t bits;
    } narrow = {(float)number + 0.0F}; /* no negative zero */
    put_little_endian(to, narrow.bits);
}

static inline void put_vector(unsigned char *to, struct vec3 vector)
{
    for (size_t i = 0; i < 3; i++)
        put_float(to + 4 * i, vector.at[i]);
}

static inline void put_double(unsigned char *to, double number)
{
    const union {
        double number;
        uint64_t bits;
    } wide = {number + 0.0};
    put_little_endian(to, (uint32_t)wide.bits);
    put_little_endian(to + 4, (uint32_t)(wide.bits >> 32));
}

/* Starts a walk over the export's model, shifted, turned and in its unit; or over an unwrapped
 * part, or NULL. */
void writer_walk_model(struct writer *writer);
void writer_walk(struct writer *writer, const struct placed_part *placed);

/* False at the end of the walk, or after an error. */
bool writer_next(struct writer *writer, struct placed_primitive *placed);

/* In place of that, goes on to the whole of the next `run`. */
bool writer_next_run(struct writer *writer);

/* One set of the primitive's facets, with a normal and a colour for each point. A line is two
 * points with no triangles, and counts as one set. */
uint32_t vertex_set_count(const struct primitive *primitive);
void vertex_set(const struct placed_primitive *placed, uint32_t index, struct facets *facets,
                uint32_t colours[PATCH_MAX_POINTS]);

/* The same into the writer's facets, but a dot is one point. */
void writer_vertex_set(struct writer *writer, const struct placed_primitive *placed, uint32_t index,
                       uint32_t colours[PATCH_MAX_POINTS]);

#endif
