/* Random places on the faces of a model. Users' models depend on exactly which. */
#ifndef CORBEL_MESH_SCATTER_H
#define CORBEL_MESH_SCATTER_H

#include "src/base/array.h"
#include "src/base/stop.h"
#include "src/model/part.h"

struct spot {
    struct vec3 point;
    struct vec3 normal;
};

typedef ARRAY(struct spot) spot_list;

/* Set all but the area. */
struct scattering {
    struct arena *arena;
    struct stop *stop;
    const struct part *model; /* may be NULL */
    double steepest;          /* degrees from level; steeper faces get nothing */
    double spacing;           /* the least distance between two spots */
    uint64_t seed;
    double area; /* of the faces that count */
};

/* Sets the area. These are false if they were stopped. */
bool scatter_measure(struct scattering *scattering);

/* The most spots that could be so far apart, by a wide margin. */
double scatter_room(const struct scattering *scattering);

/* Fills an empty list with so many in random order, or fewer if they are too crowded. */
bool scatter_spots(const struct scattering *scattering, size_t count, spot_list *spots);

#endif
