/* The mesh formats. */
#ifndef CORBEL_IO_FORMAT_H
#define CORBEL_IO_FORMAT_H

#include "src/base/common.h"

enum mesh_format { MESH_STL, MESH_OBJ, MESH_PLY, MESH_GLB, MESH_UNKNOWN };

/* By the ending, in either case. */
enum mesh_format mesh_format_of(const char *path);

static inline bool mesh_format_is_read(enum mesh_format format)
{
    return format < MESH_GLB;
}

/* Such as "STL". */
const char *mesh_format_name(enum mesh_format format);

#endif
