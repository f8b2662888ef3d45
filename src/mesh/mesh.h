/* Triangle meshes while they are being made or changed. patches.h turns one into a model. */
#ifndef CORBEL_MESH_MESH_H
#define CORBEL_MESH_MESH_H

#include "src/mesh/facets.h"
#include "src/model/model.h"
#include "src/os/pool.h"

/* Faces that meet at less than this many degrees are shaded as one, as a cylinder's are. */
#define USUAL_CREASE 35

typedef ARRAY(struct vec3) point_list;

struct triangle {
    uint32_t corners[3]; /* anticlockwise from outside */
    uint32_t rgba;       /* if the mesh has colours; but if it has decals, the number of its own */
};

/* Set the arena and zero the rest. */
struct mesh {
    struct arena *arena;
    ARRAY(struct vec3) points;
    ARRAY(struct vec3) normals; /* by point; none if each triangle is flat */
    ARRAY(struct triangle) triangles;
    struct decal *decals; /* or NULL */
    struct pool *pool;    /* to share the work on a large one; may be NULL */
    bool two_sided;
    bool has_colours;
    bool is_resolved; /* as for a patch */
    bool is_in_order; /* triangles that follow each other are close together already */
};

/* Makes room for so many more at once, so that a mesh that is too large fails before any work. */
void mesh_reserve(struct mesh *mesh, double points, double triangles);

uint32_t mesh_add_point(struct mesh *mesh, struct vec3 point);
void mesh_add_triangle(struct mesh *mesh, uint32_t a, uint32_t b, uint32_t c);
void mesh_add_quad(struct mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/* Adds a solid in world space. All that a mesh gets must have normals, or none. */
void mesh_add_primitive(struct mesh *mesh, const struct placed_primitive *placed);

/* Gives a mesh that is made of just these primitives their decals, or plain ones. */
void mesh_take_decals(struct mesh *mesh, const struct placed_primitive *primitives, size_t count);

static inline uint32_t *mesh_colour(const struct mesh *mesh, struct triangle *triangle)
{
    return mesh->decals ? &mesh->decals[triangle->rgba].rgba : &triangle->rgba;
}

/* Twice the triangle's area long. */
static inline struct vec3 mesh_face_normal(const struct mesh *mesh, const struct triangle *triangle)
{
    const struct vec3 *points = mesh->points.items;
    const struct vec3 first = points[triangle->corners[0]];
    return vec3_cross(vec3_subtract(points[triangle->corners[1]], first),
                      vec3_subtract(points[triangle->corners[2]], first));
}

/* Of the tetrahedron between a triangle and a point; negative if it faces that. */
static inline double mesh_volume_under(const struct mesh *mesh, const struct triangle *triangle,
                                       uint32_t apex)
{
    const struct vec3 reach =
        vec3_subtract(mesh->points.items[triangle->corners[0]], mesh->points.items[apex]);
    return vec3_dot(reach, mesh_face_normal(mesh, triangle)) / 6;
}

/* What a closed mesh encloses; negative if it is inside out. */
double mesh_volume(const struct mesh *mesh);

void mesh_turn_inside_out(struct mesh *mesh);

#endif
