/* The mesh formats. */
#ifndef CORBEL_IO_FORMAT_H
#define CORBEL_IO_FORMAT_H

#include "src/io/unit.h"

enum mesh_format { MESH_STL, MESH_OBJ, MESH_PLY, MESH_GLB, MESH_3MF, MESH_GLTF, MESH_UNKNOWN };

/* By the ending, in either case. */
enum mesh_format mesh_format_of(const char *path);

static inline bool mesh_format_is_written(enum mesh_format format)
{
    return format < MESH_GLTF;
}

/* Otherwise its numbers mean whatever the user says. */
static inline bool mesh_format_has_unit(enum mesh_format format)
{
    return format >= MESH_GLB;
}

/* The unit that it is written in, when this one is asked for. */
static inline enum unit mesh_format_unit(enum mesh_format format, enum unit asked)
{
    if (!mesh_format_has_unit(format))
        return asked;
    return format == MESH_3MF ? UNIT_MILLIMETRE : UNIT_METRE;
}

/* Such as "STL". */
const char *mesh_format_name(enum mesh_format format);

#endif
