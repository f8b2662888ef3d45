/* Finding the parts of a model that deserve a node of their own: those with names, and those that
 * appear more than once, each time in a place of its own.
 *
 * Repeats are told by their content: two calls of a procedure give equal models but not the same
 * one.
 */
#ifndef CORBEL_IO_REPEATS_H
#define CORBEL_IO_REPEATS_H

#include "src/base/hash_map.h"
#include "src/io/write.h"

struct repeated {
    struct placed_part content; /* as it is before it is placed; further names are still on */
    struct hash key;            /* equal for equal content */
    uint64_t uses;
    size_t mesh; /* for the finder's caller: the first of its meshes, from 1 */
    size_t mesh_count;
};

struct appearance {
    struct placed_part placed;
    struct repeated *repeated;
    const char *name; /* or NULL */
    bool is_in_run;   /* it is one primitive of a longer run */
};

typedef ARRAY(struct appearance) appearances;

/* Set the first. The writer serves for walks, and its arena for results. */
struct repeat_search {
    struct writer *writer;
    struct hash_map keys; /* of content, by its part and look */
};

/* In the model's order, and none inside another. Their maps do not shear. `whole` may still have
 * its wrappers on. Without `heeds_names`, names count for nothing. */
appearances find_repeats(struct repeat_search *search, const struct placed_part *whole,
                         bool heeds_names);

/* Adds the boxes outside those that have the size and look of another, unless there are more than
 * `most` boxes. `whole` is unwrapped. */
void add_repeated_boxes(struct writer *writer, const struct placed_part *whole, uint64_t most,
                        appearances *found);

/* Goes on with the writer's walk, to the next primitive that is in none of the appearances.
 * `*passed` starts at 0. */
bool next_unshared(struct writer *writer, appearances left_out, size_t *passed,
                   struct placed_primitive *placed);

#endif
