/* Making a model again with every solid changed, on the task pool. */
#ifndef CORBEL_MESH_REMAKE_H
#define CORBEL_MESH_REMAKE_H

#include "src/base/stop.h"
#include "src/mesh/deform.h"
#include "src/mesh/unwrap.h"
#include "src/model/model.h"
#include "src/model/visit.h"
#include "src/os/pool.h"

enum recipe_kind { RECIPE_DEFORM, RECIPE_CREASE, RECIPE_WIREFRAME, RECIPE_TEXTURE };

struct recipe {
    enum recipe_kind kind;
    double degrees; /* between faces, from which an edge is sharp or drawn */
    struct deformation deformation;
    struct texturing texturing;
};

/* A suspended detail cannot be changed yet, so it is given the recipe for later. */
struct remaking {
    struct placed_part source;
    struct recipe recipe;
};

/* Where any thread of a pool can make geometry. */
struct geometry_pool {
    struct pool *pool;
    struct geometry *geometries; /* by thread */
    struct budget *budget;
    struct stop *stop;
};

/* Names are kept, so `source` should still have its wrappers on. False if it was stopped, or if
 * some point went out of reach. */
bool model_remake(const struct geometry_pool *geometry_pool, const struct placed_part *source,
                  const struct recipe *recipe, struct model *model);

#endif
