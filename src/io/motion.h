/* The rigid-body cache: a CSV file of objects' places and rotations, by frame. */
#ifndef CORBEL_IO_MOTION_H
#define CORBEL_IO_MOTION_H

#include "src/base/array.h"
#include "src/base/map.h"
#include "src/base/text.h"
#include "src/maths/quaternion.h"

struct motion_sample {
    double frame;
    struct vec3 place;
    struct quaternion rotation; /* of length 1 */
};

/* One object's samples, in rising order of frames. There is at least one. */
struct motion {
    const char *name;
    ARRAY(struct motion_sample) samples;
};

struct motions {
    struct map by_name;
    ARRAY(struct motion *) all;
    const char *error; /* with its place, or NULL */
};

/* The content is terminated. The result is in the arena. */
struct motions motions_read(struct arena *arena, const char *path, const struct text *content);

/* A name that a spreadsheet would take for a formula gets an apostrophe before it. */
const char *motions_name_in_file(struct arena *arena, const char *name);

void motions_write_heading(struct text *out);
void motions_write_sample(struct text *out, const char *name, const struct motion_sample *sample);

#endif
