/* Writing a matrix as the moves and turns that it came from. */
#ifndef CORBEL_IMPORT_OPENSCAD_PLACING_H
#define CORBEL_IMPORT_OPENSCAD_PLACING_H

#include "src/import/openscad/node.h"

/* NULL if the shape is, or the matrix flattens it. */
struct shape *shape_transformed(struct shapes *shapes, struct shape *shape,
                                const struct affine *map);
struct shape *shape_moved(struct shapes *shapes, struct shape *shape, struct vec3 by);

#endif
