/* Where a ray first meets a model. */
#ifndef CORBEL_MESH_RAY_H
#define CORBEL_MESH_RAY_H

#include "src/base/arena.h"
#include "src/base/stop.h"
#include "src/model/part.h"

struct ray_cast {
    struct vec3 from;
    struct vec3 direction; /* of length 1 */
    /* The results. */
    double distance;    /* infinite if it meets nothing */
    struct vec3 normal; /* out of a solid; on a sheet, towards the ray */
    uint64_t tried;     /* triangles */
};

/* A ray that starts on a solid meets it there only if it points inward. Lines are never met. The
 * model may be NULL. False if it was stopped. */
bool ray_cast(struct ray_cast *cast, const struct part *model, struct arena *scratch,
              struct stop *stop);

#endif
