#include "src/io/format.h"

#include "src/os/file.h"

static const char *const endings[MESH_UNKNOWN] = {".STL", ".OBJ", ".PLY", ".GLB", ".3MF", ".GLTF"};

enum mesh_format mesh_format_of(const char *path)
{
    enum mesh_format format = MESH_STL;
    while (format < MESH_UNKNOWN && !path_has_ending(path, endings[format]))
        format++;
    return format;
}

const char *mesh_format_name(enum mesh_format format)
{
    return endings[format] + 1;
}
