/* How values lie in memory. They carry no tag: the checker knows each wire's type.
 *
 * Int and Bool are int64_t, Float is double, and a list or String is a pointer to a block. */
#ifndef CORBEL_OPS_VALUE_H
#define CORBEL_OPS_VALUE_H

#include "src/maths/euler.h"
#include "src/model/model.h"
#include "src/model/rgba.h"
#include "src/ops/block.h"
#include "src/ops/type.h"

#include <string.h>

enum { WORD = 8 };

/* sRGB and opacity, each in 0..1. */
struct colour {
    double channels[4];
};

struct matrix {
    double rows[4][4];
};

struct axis {
    int32_t index;
    int32_t negative;
};

struct length {
    double metres;
    double percent; /* of the frame's size */
    double shares;  /* of what is left, written `fr` */
};

struct rotation {
    struct linear map;
    int64_t order; /* an enum euler_order, in which constraints see its angles */
};

static inline struct rotation rotation_of_angles(struct vec3 angles, enum euler_order order)
{
    return (struct rotation){euler_rotation(angles, order), order};
}

struct any {
    const struct block *boxed; /* one item */
    struct type type;          /* never Any itself */
    uint16_t nesting;          /* of lists, counted through every Any inside */
};

/* Room for a value of any type. */
union value {
    int64_t integer;
    double number;
    const struct block *block;
    struct colour colour;
    struct vec3 vector;
    struct matrix matrix;
    struct frame frame;
    struct model model;
    struct axis axis;
    struct length length;
    struct any any;
};

/* The size of a value: a multiple of WORD, and never 0. */
uint32_t type_bytes(struct type type);

/* The usual sizes are spelt out so that the compiler copies them inline. */
static inline void value_copy(void *to, const void *from, size_t bytes)
{
    if (bytes == WORD)
        memcpy(to, from, WORD);
    else if (bytes == sizeof(struct vec3))
        copy_words(to, from, sizeof(struct vec3));
    else if (bytes == sizeof(struct model))
        copy_words(to, from, sizeof(struct model));
    else if (bytes == sizeof(struct frame))
        frame_copy(to, from);
    else
        memcpy(to, from, bytes);
}

static inline const struct block *value_block(const void *value)
{
    return *(const struct block *const *)value;
}

static inline const struct bitmap *value_bitmap(const void *value)
{
    return *(const struct bitmap *const *)value;
}

/* Every Matrix has the last row 0, 0, 0, 1. */
static inline struct affine matrix_affine(const struct matrix *matrix)
{
    struct affine map;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            map.linear.columns[column].at[row] = matrix->rows[row][column];
        map.move.at[row] = matrix->rows[row][3];
    }
    return map;
}

static inline struct matrix matrix_of(const struct affine *map)
{
    struct matrix matrix = {.rows[3][3] = 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] = map->linear.columns[column].at[row];
        matrix.rows[row][3] = map->move.at[row];
    }
    return matrix;
}

/* In the world, or in a frame's own coordinates. */
static inline struct vec3 axis_vector(struct axis axis)
{
    struct vec3 vector = vec3(0, 0, 0);
    vector.at[axis.index] = axis.negative ? -1 : 1;
    return vector;
}

static inline struct colour colour_from_rgba(uint32_t rgba)
{
    struct colour colour;
    for (int i = 0; i < 4; i++)
        colour.channels[i] = rgba_channel(rgba, i) / 255.0;
    return colour;
}

static inline uint32_t colour_to_rgba(const struct colour *colour)
{
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++)
        rgba |= rgba_byte(colour->channels[i]) << (8 * i);
    return rgba;
}

#endif
