/* Writing a model as a mesh file, in a stream, and whole or not at all. */
#ifndef CORBEL_IO_EXPORT_H
#define CORBEL_IO_EXPORT_H

#include "src/io/export_request.h"

/* Returns 0 or an errno value: ECANCELED if it was stopped, EFBIG if the format cannot hold it. */
int export_mesh(const struct export *export);

/* Whether the file would lose detail (src/model/precision.h) because the shifted model lies away
 * from the origin, so that centring it would help. Only STL has no way to keep it. */
bool export_loses_detail(const struct export *export);

/* The path of the other file that would be written, which is an OBJ's MTL; or NULL. Only the path
 * and the format are looked at. */
const char *export_companion_path(struct arena *arena, const struct export *export);

#endif
