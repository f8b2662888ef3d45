/* The readers of mesh files, and what they fill in. Each is false after an error in its scanner. */
#ifndef CORBEL_IO_READ_H
#define CORBEL_IO_READ_H

#include "src/io/scanner.h"
#include "src/mesh/mesh.h"

struct segment {
    uint32_t ends[2];
    uint32_t rgba;
};

/* A colour of 0 is none. */
struct mesh_reading {
    struct scanner scanner;
    struct mesh mesh;
    ARRAY(uint32_t) point_colours; /* by point, as far as any has one */
    ARRAY(struct segment) segments;
    ARRAY(uint32_t) corners;        /* of the face being read */
    ARRAY(const char *) companions; /* other files that were looked for */
    ARRAY(const char *) warnings;
};

bool read_stl(struct mesh_reading *reading);
bool read_obj(struct mesh_reading *reading);
bool read_ply(struct mesh_reading *reading);

/* False after an error. */
bool reading_add_point(struct mesh_reading *reading, struct vec3 point, uint32_t rgba);

/* These take the corners and empty them. Without a colour they have the mean of their points'. */
void reading_add_face(struct mesh_reading *reading, uint32_t rgba);
void reading_add_line(struct mesh_reading *reading, uint32_t rgba);

/* The three numbers that come next on the line. */
bool scan_vector(struct scanner *scanner, struct vec3 *vector);

/* From `bytes` bytes. */
uint64_t bits_at(const char *at, size_t bytes, bool big_endian);
double float_at(const char *at, size_t bytes, bool big_endian);

#endif
