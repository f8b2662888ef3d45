/* A glTF mesh's vertices and indices: measured first, since the JSON that describes them comes
 * first. */
#ifndef CORBEL_IO_GLTF_MESH_H
#define CORBEL_IO_GLTF_MESH_H

#include "src/io/repeats.h"

/* Each is two more walks. With more, a mesh has colours in its vertices instead. */
enum { GLTF_MOST_GROUPS = 32 };

/* What a material is made from. */
struct gltf_material {
    struct look look; /* white, opaque or not, if the vertices have colours */
    bool is_line;     /* or a dot */
    bool is_dot;
    bool two_sided;
    const struct bitmap *bitmap; /* or NULL */
};

/* What glTF calls a primitive. */
struct gltf_group {
    struct gltf_material material;
    uint32_t maker; /* of its first primitive */
    uint64_t vertex_count;
    uint64_t index_count;
    struct bounds bounds; /* in glTF's axes, and rounded as its floats are */
};

/* Positions are floats. So content that is far away or very wide becomes a mesh for each cube of a
 * grid that it occupies, counted from a place in that cube. Each costs further walks. */
enum { GLTF_MOST_CELLS = 64 };

struct gltf_cell {
    struct vec3 middle; /* of the grid */
    double side;        /* 0 if there is no grid, and the one cell holds everything */
    struct vec3 number; /* it holds the primitives whose origins lie in this cube */
    struct vec3 origin; /* of the mesh's positions */
};

/* Set the first four and zero the rest. */
struct gltf_mesh {
    struct placed_part content;
    appearances left_out;
    struct gltf_cell cell;
    const char *name; /* NULL for that of its procedure */
    bool has_vertex_colours;
    size_t group_count;
    struct gltf_group *groups; /* in the writer's arena */
};

/* Y is up there. */
static inline struct vec3 gltf_vector(struct vec3 ours)
{
    return vec3(ours.x, ours.z, 0 - ours.y);
}

/* A vertex is its position, a normal unless it is a line's, any place in an image, and any colour.
 */
static inline uint32_t gltf_vertex_bytes(const struct gltf_mesh *mesh,
                                         const struct gltf_group *group)
{
    return (group->material.is_line ? 12U : 24U) + (group->material.bitmap ? 8U : 0U) +
           (mesh->has_vertex_colours ? 8U : 0U);
}

/* The cells that the content needs, less what is left out. Returns their number. */
size_t gltf_find_cells(struct writer *writer, const struct placed_part *content,
                       appearances left_out, struct gltf_cell cells[GLTF_MOST_CELLS]);

/* Goes on with a walk over the mesh's content, to its next own primitive. `*passed` starts at 0. */
bool gltf_mesh_next(struct writer *writer, const struct gltf_mesh *mesh, size_t *passed,
                    struct placed_primitive *placed);

void gltf_mesh_measure(struct writer *writer, struct gltf_mesh *mesh);

/* For each group, its vertices and then its indices, of four bytes each. */
void gltf_mesh_write(struct writer *writer, const struct gltf_mesh *mesh);

#endif
