/* A welded mesh as flat convex faces, each of one triangle or more. */
#ifndef CORBEL_MESH_FACES_H
#define CORBEL_MESH_FACES_H

#include "src/base/hash_map.h"
#include "src/mesh/mesh.h"

typedef ARRAY(uint32_t) face_loop; /* points, anticlockwise from outside */

struct faces {
    struct mesh mesh;
    ARRAY(face_loop) loops;
    struct hash_map triangles; /* by each of their edges */
};

/* In the mesh's arena. They share its points and triangles. */
struct faces faces_of(const struct mesh *mesh);

/* A triangle that has an edge from the one point to the other, or NULL. */
const struct triangle *faces_triangle_at(const struct faces *faces, uint32_t from, uint32_t to);

/* The third corner of such a triangle. */
static inline uint32_t triangle_tip(const struct triangle *triangle, uint32_t from, uint32_t to)
{
    return triangle->corners[0] ^ triangle->corners[1] ^ triangle->corners[2] ^ from ^ to;
}

#endif
