/* Binary STL, in metres with Z up. It holds neither colours nor lines. */
#ifndef CORBEL_IO_STL_H
#define CORBEL_IO_STL_H

#include "src/base/stop.h"
#include "src/geom/model.h"

#define STL_MAX_TRIANGLES UINT32_MAX

/* Streams a model of at most STL_MAX_TRIANGLES to a file, whole or not at all; NULL is an empty
 * model. Returns 0 or an errno value, which is ECANCELED if it was stopped. */
int stl_save(const char *path, const struct part *model, struct stop *stop);

#endif
