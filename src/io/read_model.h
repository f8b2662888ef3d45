/* From what a reader found in a mesh file to a model. */
#ifndef CORBEL_IO_READ_MODEL_H
#define CORBEL_IO_READ_MODEL_H

#include "src/io/read.h"

/* The reading must have succeeded, and is used up. NULL if no triangle or line has any size. */
struct part *part_of_reading(struct geometry *geometry, struct mesh_reading *reading);

#endif
