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
    bool names_library;
    const char *missing_library; /* the first that could not be read; or NULL */
    int missing_error;
};

/* The number of its colour, from 1. It may be defined later, or never. */
uint32_t materials_use(struct materials *materials, struct word name);

/* Reads the files that the rest of the OBJ's line names. */
void materials_read_libraries(struct materials *materials);

/* At the end of the OBJ: fills in the reading's face colours. */
void materials_finish(struct materials *materials);

#endif
