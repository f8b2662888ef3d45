/* Writing a model as a mesh file, in a stream, and whole or not at all. */
#ifndef CORBEL_IO_EXPORT_H
#define CORBEL_IO_EXPORT_H

#include "src/io/export_request.h"

/* Returns 0 or an errno value: ECANCELED if it was stopped, EFBIG if the format cannot hold it. */
int export_mesh(const struct export *export);

#endif
