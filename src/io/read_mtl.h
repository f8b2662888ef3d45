/* The materials of an OBJ file, and finding and reading the MTL files that define them. */
#ifndef CORBEL_IO_READ_MTL_H
#define CORBEL_IO_READ_MTL_H

#include "src/base/map.h"
#include "src/io/read.h"

/* Set the reading and zero the rest. */
struct materials {
    struct mesh_reading *reading;
    struct map by_name;
    ARRAY(struct material *) all;
    struct map libraries; /* by path: the errno value from reading each, or 0 */
    struct map images;    /* by path: where its bitmap, or NULL, is kept */
    bool names_library;
    const char *missing_library; /* the first that could not be read; or NULL */
    int missing_error;
};

/* The number of its colour, from 1. It may be defined later, or never. */
uint32_t materials_use(struct materials *materials, struct word name);

/* Reads the files that the rest of the OBJ's line names. */
void materials_read_libraries(struct materials *materials);

/* At the end of the OBJ: makes up for libraries that are missing. */
void materials_find_missing(struct materials *materials);

/* Then: the image of the material with a number, which may be 0; or NULL. The map
 * is for its coordinates. */
const struct bitmap *materials_image(struct materials *materials, uint32_t number,
                                     const struct affine **map);

/* After that: fills in the reading's face colours. */
void materials_finish(struct materials *materials);

#endif
