/* Making models of what has been read of a mesh file. */
#ifndef CORBEL_IO_READ_MODEL_H
#define CORBEL_IO_READ_MODEL_H

#include "src/io/read.h"

/* Of the faces and lines so far, after which the reading starts a new mesh. */
struct model reading_take_model(struct mesh_reading *reading);

/* Adds a model under a map. One that this flattens is left out, with a warning. False after an
 * error. */
bool reading_place(struct mesh_reading *reading, struct model_joiner *joiner, struct model model,
                   const struct affine *map);

#endif
