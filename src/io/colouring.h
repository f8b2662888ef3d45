/* Colouring a mesh file by one of its own properties, as it is read. */
#ifndef CORBEL_IO_COLOURING_H
#define CORBEL_IO_COLOURING_H

#include "src/base/hash.h"

/* The colours that a range runs through unless others are given: dark blue, green and yellow. */
#define USUAL_RANGE_COLOURS "#30287c, #2878b4, #28b08c, #98d048, #fce828"

struct colouring {
    const char *property;
    const uint32_t *colours; /* evenly over the range; at least one */
    size_t colour_count;
    bool has_range; /* otherwise it is that of the values */
    double range[2];
};

/* Zero for NULL. */
struct hash colouring_key(const struct colouring *colouring);

/* Opaque. A value that is no number is grey. */
uint32_t colouring_colour(const struct colouring *colouring, const double range[2], double value);

#endif
