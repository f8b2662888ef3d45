/* The readers of mesh files, and what they fill in. Each is false after an error in its scanner.
 *
 * They read what can be read, and warn of what they drop or guess. What is cut short is refused. */
#ifndef CORBEL_IO_READ_H
#define CORBEL_IO_READ_H

#include "src/base/stop.h"
#include "src/base/text.h"
#include "src/io/colouring.h"
#include "src/io/scanner.h"
#include "src/mesh/mesh.h"
#include "src/os/input_file.h"

#include <string.h>

struct segment {
    uint32_t ends[2];
    uint32_t rgba;
};

typedef ARRAY(uint32_t) packed_colours; /* 0 is none */

struct mesh_reading {
    struct scanner scanner;
    struct text *buffer; /* for the bytes of other files; the caller frees it */
    struct crew crew;
    const struct input_file *file;
    /* For what one stage needs, and the next may free. It has the mesh's budget. */
    struct arena *passing;
    struct arena *content; /* for the file's bytes */
    /* Until reading_finish, the rgba of a triangle or segment is the number of one of the
     * face_colours, from 1, or 0. A file may define a colour after its use. The mesh's normals are
     * the file's, and are used if each point has one. */
    struct mesh mesh;
    ARRAY(struct segment) segments; /* a dot has one point for both its ends */
    enum finish finish;
    packed_colours face_colours;
    packed_colours point_colours;   /* by point, as far as any has one */
    ARRAY(struct decal) decals;     /* by triangle, as far as any has an image; without colours */
    bool prefers_point_colours;     /* for a face that has both kinds */
    bool has_no_places;             /* the scanner does not move through the file */
    bool is_welded;                 /* though triangles may name a point twice */
    bool has_unusable_points;       /* they are NaN until reading_finish */
    ARRAY(uint32_t) corners;        /* of the face being read */
    ARRAY(const char *) companions; /* other files that were looked for, found or not */
    ARRAY(const char *) warnings;
    ARRAY(const char *) warned_of;     /* their formats */
    const struct colouring *colouring; /* for a PLY, in place of its own colours; or NULL */
    double range[2];                   /* that its colours then stand for */
    /* A file of many meshes makes each a model as it goes: see read_model.h. */
    struct geometry *geometry;
    struct model_joiner placed;
};

/* Puts the whole file in the scanner, as all readers but the first need. */
bool reading_load_all(struct mesh_reading *reading);

/* The same for at most its first so many bytes. */
bool reading_load_head(struct mesh_reading *reading, size_t most);

bool read_stl(struct mesh_reading *reading);
bool read_obj(struct mesh_reading *reading);
bool read_ply(struct mesh_reading *reading);
bool read_gltf(struct mesh_reading *reading);
bool read_3mf(struct mesh_reading *reading);

/* Warns once for each format, which has to be a literal. `place` may be NULL for the whole file. */
void reading_warn(struct mesh_reading *reading, const struct scanner *place, const char *format,
                  ...) PRINTF_LIKE(3);

/* An error of the whole file, without a line or an offset. Returns false. */
bool reading_fail(struct mesh_reading *reading, const char *format, ...) PRINTF_LIKE(2);

/* For a result of input_file.h. Returns false. */
bool reading_fail_to_read(struct mesh_reading *reading, int error);

void reading_warn_of_point(struct mesh_reading *reading, const struct scanner *place);

/* One that is not finite, or out of reach, keeps its number. What uses it is left out. */
void reading_add_point(struct mesh_reading *reading, struct vec3 point);

/* These take the corners, which are numbers of points, and empty them. With too few they warn. */
void reading_add_face(struct mesh_reading *reading, uint32_t colour_number);
void reading_add_line(struct mesh_reading *reading, uint32_t colour_number);

void reading_add_dot(struct mesh_reading *reading, uint32_t point, uint32_t colour_number);

/* Makes every point a dot, if there are no faces, lines or dots. False if there are some. */
bool reading_make_cloud(struct mesh_reading *reading);

/* The number among the face_colours for an rgba, which may be 0. */
uint32_t reading_colour_number(struct mesh_reading *reading, uint32_t rgba);

/* An image for the model. NULL, after a warning, if it cannot be had. */
const struct bitmap *reading_load_image(struct mesh_reading *reading, const char *path,
                                        bool heeds_alpha);
const struct bitmap *reading_decode_image(struct mesh_reading *reading, const char *name,
                                          const char *bytes, size_t length, bool heeds_alpha);

/* Gives a triangle an image, and returns its decal for the coordinates to be filled in. */
struct decal *reading_add_decal(struct mesh_reading *reading, size_t triangle,
                                const struct bitmap *bitmap);

/* 0 if any of them is. */
uint32_t mean_of_colours(const uint32_t *colours, uint32_t count);

/* Gives each triangle and segment its rgba: its own, the mean of its points', or 0. If the colour
 * varies over any triangle, the mesh gets decals. */
void reading_finish(struct mesh_reading *reading);

/* The three numbers that come next on the line. They need not be finite. */
bool scan_vector(struct scanner *scanner, struct vec3 *vector);

/* From `bytes` bytes. */
static inline uint64_t bits_at(const char *at, size_t bytes, bool big_endian)
{
    uint64_t bits = 0;
    memcpy(&bits, at, bytes);
    const bool is_host_big = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    if (big_endian != is_host_big)
        bits = __builtin_bswap64(bits);
    return big_endian ? bits >> (64 - 8 * bytes) : bits;
}

/* Of the low 32. */
static inline float float_of_bits(uint64_t bits)
{
    const union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};
    return narrow.number;
}

static inline double float_at(const char *at, size_t bytes, bool big_endian)
{
    const union {
        uint64_t bits;
        double number;
    } wide = {bits_at(at, bytes, big_endian)};
    return bytes == sizeof(float) ? float_of_bits(wide.bits) : wide.number;
}

#endif
