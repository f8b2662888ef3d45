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

#endif
