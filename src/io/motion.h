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

/* What a cache was baked from, as src/scene/provenance.h works it out. 0 is not known. */
struct provenance {
    double first_frame;
    double last_frame;
    uint64_t placing;
    uint64_t sizing;
};

struct motions {
    struct map by_name;
    ARRAY(struct motion *) all;
    struct provenance provenance;
    bool keeps_mirrors; /* as our own simulation does, and Blender's does not */
    bool is_plain; /* it has a heading with the nine columns and no other, even after an error */
    const char *error; /* with its place, or NULL */
};

/* The content is terminated. The result is in the arena. */
struct motions motions_read(struct arena *arena, const char *path, const struct text *content);

/* A name that a spreadsheet would take for a formula gets an apostrophe before it. */
const char *motions_name_in_file(struct arena *arena, const char *name);

void motions_write_heading(struct text *out);
void motions_write_sample(struct text *out, const char *name, const struct motion_sample *sample);
void motions_write_provenance(struct text *out, const struct provenance *provenance);

#endif
