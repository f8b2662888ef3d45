/* Writing a model as a mesh file, in a stream, and whole or not at all. */
#ifndef CORBEL_IO_EXPORT_H
#define CORBEL_IO_EXPORT_H

#include "src/base/stop.h"
#include "src/geom/model.h"
#include "src/io/format.h"

struct export
{
    const char *path; /* "-" is standard output. An OBJ has its MTL only if it is a regular file */
    enum mesh_format format;
    const struct part *model;  /* may be NULL */
    const struct linear *turn; /* from our axes to the file's, or NULL. glTF has its own */
    struct stop *stop;
    /* Called now and then with the share that is done, unless it is NULL. */
    void (*progress)(void *context, double share);
    void *context;
};

/* Returns 0 or an errno value: ECANCELED if it was stopped, EFBIG if the format cannot hold it. */
int export_mesh(const struct export *export);

#endif
