/* Decals: how the colour varies over one triangle. It is that of an image, if there is one, times a
 * blend of the corners' colours. */
#ifndef CORBEL_MODEL_DECAL_H
#define CORBEL_MODEL_DECAL_H

#include "src/model/bitmap.h"

#include <math.h>

#define WHITE_RGBA 0xffffffffU

/* Floats hold no part of an image beyond this. */
#define MOST_COORDINATE 1e7

struct decal {
    const struct bitmap *bitmap; /* or NULL */
    /* Across and down the image, which repeats at each whole number. NaN if there are none; a mesh
     * may have them before it has an image. */
    float coordinates[3][2];
    uint32_t colours[3];
    uint32_t rgba; /* stands for all of it, where a triangle can have only one colour */
};

static inline struct decal decal_plain(uint32_t rgba)
{
    return (struct decal){NULL, {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}}, {rgba, rgba, rgba}, rgba};
}

static inline bool decal_has_coordinates(const struct decal *decal)
{
    return !isnan(decal->coordinates[0][0]);
}

static inline bool decal_varies(const struct decal *decal)
{
    return decal->bitmap || decal->colours[0] != decal->colours[1] ||
           decal->colours[0] != decal->colours[2];
}

/* NaN counts as 0. */
static inline void decal_set_coordinates(struct decal *decal, int corner, double across,
                                         double down)
{
    const double given[2] = {across, down};
    for (int i = 0; i < 2; i++)
        decal->coordinates[corner][i] =
            isnan(given[i]) ? 0 : (float)CLAMP(given[i], -MOST_COORDINATE, MOST_COORDINATE);
}

/* Opaque. */
static inline uint32_t rgba_tinted(uint32_t rgba, uint32_t tint)
{
    uint32_t product = rgba_pack(0, 0, 0, RGBA_OPAQUE);
    for (int i = 0; i < 3; i++)
        product |= (rgba_channel(rgba, i) * (rgba_channel(tint, i) + 1) >> 8) << 8 * i;
    return product;
}

/* For the triangle with its last two corners changed round. */
struct decal decal_turned(struct decal decal);

/* For another triangle in its plane, by each new corner's shares of the old ones. */
struct decal decal_within(const struct decal *decal, double shares[3][3]);

bool decals_are_same(const struct decal *a, const struct decal *b);

#endif
