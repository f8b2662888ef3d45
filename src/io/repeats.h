/* Finding the models that appear more than once, each time in a place of its own.
 *
 * They are told by their content: two calls of a procedure give equal models but not the same one.
 */
#ifndef CORBEL_IO_REPEATS_H
#define CORBEL_IO_REPEATS_H

#include "src/io/write.h"

struct repeated {
    struct placed_part content; /* as it is before it is placed */
    uint64_t uses;
    size_t mesh; /* for the writer: the first of its meshes, from 1 */
    size_t mesh_count;
};

struct appearance {
    struct placed_part placed;
    struct repeated *repeated;
};

typedef ARRAY(struct appearance) appearances;

/* In the model's order, and none inside another. Their maps do not shear. It uses the writer for
 * walks of its own, and its arena for the result. */
appearances find_repeats(struct writer *writer, const struct placed_part *whole);

#endif
