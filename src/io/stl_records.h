/* Reading the triangles of a binary STL file, a few thousand at a time on each thread, and welding
 * them as they come. The file is never in memory as a whole. */
#ifndef CORBEL_IO_STL_RECORDS_H
#define CORBEL_IO_STL_RECORDS_H

#include "src/io/read.h"

/* The reading's mesh is still empty. False after an error, or if it was stopped. */
bool read_stl_records(struct mesh_reading *reading, size_t count);

#endif
