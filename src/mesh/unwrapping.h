/* What the ways of laying out a sheet have in common. Only for unwrap.c and unwrap_grid.c. */
#ifndef CORBEL_MESH_UNWRAPPING_H
#define CORBEL_MESH_UNWRAPPING_H

#include "src/mesh/mesh.h"

#define NO_SIDE UINT32_MAX

/* Side 3 t + i runs from corner i of triangle t to the next. */
struct unwrapping {
    const struct mesh *mesh;
    uint32_t *twins;     /* by side: the one that runs against it in the same sheet */
    struct vec3 *places; /* by corner: metres to the right and upward */
    bool *is_taken;      /* by triangle */
    /* The sheet: for each triangle, its side towards an earlier one. */
    ARRAY(uint32_t) entries;
    uint32_t *walks; /* by triangle: the number of the last walk over a grid that met it */
    uint32_t walk;
    struct linear axes;
    const struct mesh *rounded; /* with the first two axes as long as each other, once needed */
};

static inline uint32_t after(uint32_t side)
{
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline uint32_t point_of(const struct mesh *mesh, uint32_t corner)
{
    return mesh->triangles.items[corner / 3].corners[corner % 3];
}

static inline struct vec3 corner_at(const struct mesh *mesh, uint32_t corner)
{
    return mesh->points.items[point_of(mesh, corner)];
}

static inline struct vec3 face_of(const struct mesh *mesh, uint32_t corner)
{
    return vec3_unit(mesh_face_normal(mesh, &mesh->triangles.items[corner / 3]));
}

/* Lays the sheet out along its rows and columns, if it is a grid of quads as a sweep makes. */
bool unwrap_grid(struct unwrapping *job);

#endif
