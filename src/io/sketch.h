/* A coarse likeness of a large mesh file, to show while it is read: boxes where a sample of its
 * points lie. Its cost does not grow with the file. */
#ifndef CORBEL_IO_SKETCH_H
#define CORBEL_IO_SKETCH_H

#include "src/io/read.h"

/* Where a file keeps its points: in records of one size, or on lines of text. */
struct point_layout {
    size_t first;     /* in bytes */
    size_t count;     /* of records */
    size_t stride;    /* their size; 0 for text */
    size_t places[3]; /* of the coordinates: bytes into a record, or numbers into a line */
    size_t bytes[3];  /* of each in a record, as a float */
    bool big_endian;
    const char *label; /* that such a line starts with */
    size_t numbers;    /* on a line without a label */
};

/* These read the start of the file. False if its points cannot be sampled. */
bool locate_stl_points(struct mesh_reading *reading, struct point_layout *layout);
bool locate_obj_points(struct mesh_reading *reading, struct point_layout *layout);
bool locate_ply_points(struct mesh_reading *reading, struct point_layout *layout);

/* Adds the boxes to what is placed. On a slow disk it makes do with a smaller sample. */
void sketch_points(struct mesh_reading *reading, const struct point_layout *layout);

#endif
